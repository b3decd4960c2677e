#include "ui/support/window_test.h"

#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/widgets.h>

#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QDir>
#include <QListWidget>
#include <QTest>
#include <QTreeView>

namespace jitlens {
namespace {

using namespace test;
using testing::HasSubstr;

class OverviewTest : public WindowTest {
protected:
    void openExample(const char* name) { open(sourceFolder() / "resources/examples" / name); }

    /// The names of the charts and tables on show. Only the findings may be empty.
    QStringList filledPanes() {
        QStringList names;
        const auto& page = find<QWidget>("overview");
        for (const ChartPane* pane : page.findChildren<ChartPane*>()) {
            EXPECT_TRUE(!pane->isVisible() || !pane->chart().panels.empty());
            names += pane->isVisible() ? QStringList{pane->objectName()} : QStringList();
        }
        for (const TablePane* pane : page.findChildren<TablePane*>()) {
            EXPECT_TRUE(!pane->isVisible() || pane->table().rowCount > 0 || pane->objectName() == "findings");
            names += pane->isVisible() ? QStringList{pane->objectName()} : QStringList();
        }
        return names;
    }
};

TEST_F(OverviewTest, ShowsWhatEachKindOfRunHas) {
    openSample("hotspot/deopt-jdk17.log.zst");
    EXPECT_THAT(filledPanes(), testing::IsSupersetOf({"findings", "compile-time", "costliest", "mostRecompiled"}));
    openExample("systemds-series");
    EXPECT_THAT(filledPanes(), testing::UnorderedElementsAre("findings", "recompile-time", "heavy-hitters"));
    EXPECT_THAT(labelText(), HasSubstr("Nothing in this run stands out."));
    openSample("g1/jdk25-marking.log.zst");
    EXPECT_THAT(filledPanes(), testing::Contains("refinement"));
    EXPECT_THROW(find<QAbstractButton>("Compilations"), std::runtime_error);
    openExample("graal-23");
    EXPECT_THAT(filledPanes(), testing::Contains("findings"));
    EXPECT_THAT(labelText(), HasSubstr("inlining decisions were not recorded"));
    openExample("graal-9-scopes.csv.zst");
    EXPECT_THAT(filledPanes(), testing::IsSupersetOf({"inlining", "scopes"}));
}

TEST_F(OverviewTest, EveryFigureThatCanBeClickedLeadsToAPageOnOffer) {
    for (const QFileInfo& example :
         QDir(pathToQt(sourceFolder() / "resources/examples")).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot)) {
        restart();
        open(pathFromQt(example.filePath()));
        showPage("overview");
        // A second workspace notes where each click leads, so that no page has to be built.
        auto& tiles = find<FigureTiles>();
        QObject::disconnect(&tiles, nullptr, &workspace(), nullptr);
        Workspace other;
        other.addRuns(workspace().runs());
        QObject::connect(&tiles, &FigureTiles::placeClicked, &other, &Workspace::goTo);
        for (QAbstractButton* tile : tiles.findChildren<QAbstractButton*>()) {
            tile->click();
            EXPECT_TRUE(window().offers(other.page()))
                << example.fileName().toStdString() << ": " << tile->objectName().toStdString();
        }
    }
}

TEST_F(OverviewTest, AFindingIsExplainedUnderTheMouseAndLeadsToItsMethod) {
    openSample("hotspot/compare/compare-changed-1-jdk25.log.zst");
    EXPECT_THAT(labelText(), HasSubstr("FreqInlineSize"));
    QTreeView& view = viewOf("findings");
    const QPoint second = view.visualRect(view.model()->index(1, 0)).center();
    QTest::mouseMove(window().windowHandle(), view.viewport()->mapTo(&window(), second));
    settle();
    EXPECT_THAT(labelText(), HasSubstr("Orders$Coupon"));
    clickRow("findings", "megamorphic");
    EXPECT_THAT(labelText(), HasSubstr("Orders.checkout("));
}

TEST_F(OverviewTest, ATopListShowsTheRestOnRequest) {
    openSample("hotspot/tour-jdk21.log.zst");
    const auto first = shownRows("costliest");
    ASSERT_EQ(first.size(), 10U);
    click(find<QAbstractButton>("costliestMore"));
    auto all = shownRows("costliest");
    EXPECT_GT(all.size(), 10U);
    all.resize(10);
    EXPECT_EQ(all, first);
}

TEST_F(OverviewTest, AButtonLeadsToTheDiagnosticsOfADamagedLog) {
    const TempFolder folder;
    open(folder.write("cut.log", sampleText("hotspot/deopt-jdk17.log.zst").substr(0, 150000)));
    EXPECT_TRUE(viewOf("diagnostics").viewport()->visibleRegion().isEmpty());
    click(find<QAbstractButton>("showDiagnostics"));
    EXPECT_FALSE(viewOf("diagnostics").viewport()->visibleRegion().isEmpty());
}

TEST_F(OverviewTest, TwoHundredRunsLeaveRoomForTheMethods) {
    std::vector<LabelledRun> runs(200);
    const auto& sample = sampleRun("hotspot/osr-jdk8.log.zst");
    for (int i = 0; i < 200; ++i) {
        runs[i] = {std::make_shared<jitlens::Run>(sample), "run " + std::to_string(i)};
    }
    workspace().addRuns(std::move(runs));
    QTest::keyClick(&window(), Qt::Key_PageUp, Qt::ControlModifier);
    settle();
    const auto& list = find<QListWidget>("runs");
    EXPECT_EQ(list.currentItem()->text(), "run 199");
    EXPECT_TRUE(list.viewport()->rect().contains(list.visualItemRect(list.currentItem()).center()));
    EXPECT_GT(viewOf("methodTree").height(), list.height());
}

TEST_F(OverviewTest, AMetricOfACompilationIsFollowedThroughTheMethodsHistory) {
    openExample("graal-23");
    clickRow("costliest", "Shapes.total");
    showPage("method-metrics");
    clickRow("compilationMetrics", "BytecodesParsed");
    const Chart& chart = find<ChartPane>("metric-history").chart();
    ASSERT_EQ(chart.panels.size(), 1U);
    EXPECT_THAT(chart.title + chart.panels[0].title, HasSubstr("BytecodesParsed"));
}

} // namespace
} // namespace jitlens
