#include "ui/support/window_test.h"

#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/widgets.h>

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QMenu>
#include <QScrollArea>
#include <QTest>
#include <QToolTip>

#include <gmock/gmock.h>

namespace jitlens::test {

class TimelinePageTest : public WindowTest {
protected:
    static constexpr std::size_t lanes = 1;

    TimelinePageTest() {
        openSample("hotspot/deopt-jdk17.log.zst");
        showPage("timeline");
    }

    ChartPane& pane() { return find<ChartPane>("timeline"); }
    std::size_t topTier() { return pane().chart().panels[lanes].series.size() - 1; }
    const Series& optimised() { return pane().chart().panels[lanes].series.back(); }
    double middleOf(std::size_t mark) { return (optimised().marks[mark].at + *optimised().marks[mark].until) / 2; }
    std::size_t longest() {
        const std::vector<Mark>& marks = optimised().marks;
        return std::ranges::max_element(marks, {}, [](const Mark& mark) { return *mark.until - mark.at; }) -
               marks.begin();
    }

    /// Through the window, as the system would send it.
    void send(QTest::MouseAction what, std::size_t mark) {
        const QPoint position = pane().mapTo(&window(), pane().positionOf(lanes, topTier(), mark));
        QTest::mouseEvent(what, window().windowHandle(), what == QTest::MouseMove ? Qt::NoButton : Qt::LeftButton, {},
                          position);
    }

    void dragAndChoose(std::size_t from, std::size_t to, int choice) {
        send(QTest::MousePress, from);
        send(QTest::MouseMove, to);
        send(QTest::MouseRelease, to);
        auto& menu = find<QMenu>("rangeMenu");
        QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(menu.actions().at(choice)).center());
        settle();
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(QApplication::activePopupWidget() != nullptr ? QApplication::activePopupWidget()
                                                                     : window().focusWidget(),
                        key, modifiers);
        settle();
    }
    /// By keys alone, to the first compilation of the first compiler thread.
    void stepIntoLanes() {
        pane().findChild<QScrollArea*>()->setFocus();
        press(Qt::Key_Right);
        press(Qt::Key_Down);
        press(Qt::Key_Home);
    }
    std::vector<std::pair<Mark, Place>> firstLane() {
        std::vector<std::pair<Mark, Place>> lane;
        for (const Series& series : pane().chart().panels[lanes].series) {
            for (std::size_t mark = 0; mark < series.marks.size(); ++mark) {
                if (series.marks[mark].value == 0) {
                    lane.emplace_back(series.marks[mark], series.place(mark));
                }
            }
        }
        std::ranges::stable_sort(lane, {}, [](const auto& each) { return each.first.at; });
        return lane;
    }
};

TEST_F(TimelinePageTest, AMarkNamesItsCompilationAndLeadsToIt) {
    const Place place = optimised().place(longest());
    send(QTest::MouseMove, longest());
    const std::string id = std::to_string(*currentRun().compilations[place.compilation].compileId);
    EXPECT_THAT(QToolTip::text().toStdString(), testing::HasSubstr("compilation " + id + ", C2"));
    send(QTest::MouseClick, longest());
    settle();
    EXPECT_EQ(workspace().selection().compilation, place.compilation);
    EXPECT_EQ(workspace().page(), "method");
}

TEST_F(TimelinePageTest, ADragZoomsUntilItIsReset) {
    dragAndChoose(2, 15, 0);
    const TimeRange zoom = pane().zoom().value_or(TimeRange());
    EXPECT_NEAR(zoom.from.count(), middleOf(2), 10);
    EXPECT_NEAR(zoom.to.count(), middleOf(15), 10);
    EXPECT_FALSE(workspace().filter().time);

    QTest::keyClick(window().focusWidget(), Qt::Key_Plus);
    const TimeRange closer = pane().zoom().value_or(TimeRange());
    EXPECT_NEAR((closer.to - closer.from) / (zoom.to - zoom.from), 0.5, 1e-6);

    click(find<QAbstractButton>("resetZoom"));
    EXPECT_FALSE(pane().zoom());
}

TEST_F(TimelinePageTest, ADragFiltersTheOtherViewsButNotTheTimeline) {
    const std::size_t all = optimised().marks.size();
    dragAndChoose(2, 15, 1);
    EXPECT_NEAR(workspace().filter().time.value_or(TimeRange()).to.count(), middleOf(15), 10);
    EXPECT_EQ(optimised().marks.size(), all);
    showPage("threads");
    EXPECT_THAT(find<TablePane>("queue-waits").table().rowCount, testing::AllOf(testing::Ge(14U), testing::Lt(59U)));
}

TEST_F(TimelinePageTest, KeysStepAlongALaneAndEnterLeadsToTheMark) {
    const Place third = firstLane().at(2).second;
    stepIntoLanes();
    for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Right, Qt::Key_Left}) {
        press(key);
    }
    const std::string id = std::to_string(*currentRun().compilations[third.compilation].compileId);
    EXPECT_THAT(QToolTip::text().toStdString(), testing::HasSubstr("compilation " + id + ","));
    press(Qt::Key_Return);
    EXPECT_EQ(workspace().selection().compilation, third.compilation);
    EXPECT_EQ(workspace().page(), "method");
}

TEST_F(TimelinePageTest, KeysKeepTheirMarkWhenItsToolTipCoversThePointer) {
    const Place second = firstLane().at(1).second;
    stepIntoLanes();
    QEvent covered(QEvent::Leave);
    QApplication::sendEvent(window().focusWidget(), &covered);
    press(Qt::Key_Right);
    press(Qt::Key_Return);
    EXPECT_EQ(workspace().selection().compilation, second.compilation);
}

TEST_F(TimelinePageTest, KeysChooseARangeToFilterBy) {
    const auto lane = firstLane();
    stepIntoLanes();
    press(Qt::Key_Right);
    press(Qt::Key_End, Qt::ShiftModifier);
    press(Qt::Key_Return);
    press(Qt::Key_Down);
    press(Qt::Key_Return);
    EXPECT_EQ(workspace().filter().time, (TimeRange{Millis(lane[1].first.at), Millis(*lane.back().first.until)}));
}

TEST_F(TimelinePageTest, KeysZoomAboutTheMarkAndTheViewFollowsIt) {
    const auto lane = firstLane();
    const auto shows = [this](const Mark& mark) {
        return pane().zoom().value_or(TimeRange()).contains(Millis(mark.at));
    };
    stepIntoLanes();
    for (int times = 0; times < 5; ++times) {
        press(Qt::Key_Plus);
    }
    EXPECT_TRUE(shows(lane.front().first));
    EXPECT_FALSE(shows(lane.back().first));
    press(Qt::Key_End);
    EXPECT_TRUE(shows(lane.back().first));
    const Millis from = pane().zoom().value_or(TimeRange()).from;
    press(Qt::Key_Left, Qt::ControlModifier);
    EXPECT_LT(pane().zoom().value_or(TimeRange{from}).from, from);
    press(Qt::Key_Escape);
    EXPECT_FALSE(pane().zoom());
}

TEST_F(TimelinePageTest, AReportIsFinishedEvenIfTheWindowCloses) {
    const TempFolder folder;
    action("Export Report").trigger();
    emit find<QFileDialog>().fileSelected(pathToQt(folder / "r.html"));
    restart();
    EXPECT_THAT(readFile(folder / "r.html"), testing::HasSubstr("<title>Timeline</title>"));
}

TEST_F(TimelinePageTest, EachTabFillsItsCharts) {
    for (const auto& [tab, name] :
         {std::pair("distributions", "time-by-size"), {"phase-totals", "phase-totals"}, {"code-cache", "code-map"}}) {
        showPage(tab);
        EXPECT_FALSE(find<ChartPane>(name).chart().panels.empty()) << name;
    }
}

TEST_F(TimelinePageTest, ExportsEveryFormatAndCopies) {
    const TempFolder folder;
    const QList<QAction*> actions = pane().findChild<QMenu*>("exportMenu")->actions();
    int index = 0;
    for (const auto& [name, start] :
         {std::pair("t.png", "\x89PNG"), {"t.svg", "<svg"}, {"t.pdf", "%PDF"}, {"t.csv", "panel,series"}}) {
        chooseFile(*actions.at(index++), folder / name);
        EXPECT_TRUE(readFile(folder / name).starts_with(start)) << name;
    }
    actions.back()->trigger();
    EXPECT_GE(QApplication::clipboard()->image().width(), 900);
}

TEST_F(TimelinePageTest, TheFileMenuExportsAReportAndATrace) {
    const TempFolder folder;
    chooseFile(action("Export Report"), folder / "r.html");
    EXPECT_THAT(readFile(folder / "r.html"), testing::HasSubstr("<title>Timeline</title>"));
    chooseFile(action("Export Trace"), folder / "t.json");
    EXPECT_THAT(readFile(folder / "t.json"), testing::HasSubstr("C2 CompilerThread0"));
}

} // namespace jitlens::test
