#include "ui/support/window_test.h"

#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/widgets.h>

#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QApplication>
#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>
#include <QTest>
#include <QToolTip>
#include <QTreeView>

namespace jitlens::test {
namespace {

class SmallScreenTest : public WindowTest {
protected:
    SmallScreenTest() { window().resize(1280, 720); }

    /// Whether each of the outermost rows has room for its text under this heading.
    bool showsWhole(const QString& pane, const QString& heading) {
        const QTreeView& view = viewOf(pane);
        const QAbstractItemModel& model = *view.model();
        int column = 0;
        while (column < model.columnCount() && model.headerData(column, Qt::Horizontal) != heading) {
            ++column;
        }
        int widest = 0;
        for (int row = 0; row < model.rowCount(); ++row) {
            widest = std::max(widest, view.fontMetrics().horizontalAdvance(model.index(row, column).data().toString()));
        }
        constexpr int padding = 14;
        return widest > 0 && widest + padding <= view.columnWidth(column);
    }
};

TEST_F(SmallScreenTest, ShortTextsStayWholeBesideLongOnes) {
    openSample("hotspot/tour-jdk25.log.zst");
    showPage("deoptimisations");
    EXPECT_TRUE(showsWhole("trap-sites", "Action"));
    showPage("inlining");
    EXPECT_TRUE(showsWhole("refusals", "Limit"));
}

TEST_F(SmallScreenTest, TheKindOfAChangeStaysWhole) {
    open(sourceFolder() / "resources/examples/orders-comparison.jitlens");
    EXPECT_TRUE(showsWhole("changes", "Change"));
}

TEST(Sentences, NeverWrapWithinAFlag) {
    const QFontMetrics metrics(QApplication::font());
    const QString text = "Try raising it with -XX:FreqInlineSize=500 first.";
    EXPECT_EQ(withWholeFlags(text, metrics, metrics.horizontalAdvance("Try raising it with -XX:FreqInlineS")),
              "Try raising it with\n-XX:FreqInlineSize=500 first.");
    EXPECT_EQ(withWholeFlags(text, metrics, metrics.horizontalAdvance(text) - 5), text);
}

TEST_F(SmallScreenTest, TheTimelineWithPausesShowsItsAxisWithoutScrolling) {
    open(sourceFolder() / "resources/examples/g1-jdk21");
    showPage("timeline");
    const auto& pane = find<ChartPane>("timeline");
    ASSERT_GE(pane.chart().panels.size(), 7U);
    EXPECT_EQ(pane.findChild<QScrollArea*>()->verticalScrollBar()->maximum(), 0);
}

TEST_F(SmallScreenTest, ACodePaneWithOnlyASentenceShowsAllOfIt) {
    openSample("hotspot/tour-jdk17.log.zst");
    clickRow("costliest", "HashMap");
    workspace().showPage("code");
    settle();
    const QLabel& sentence = *find<QWidget>("machineCodeRemedy").parentWidget()->findChildren<QLabel*>().back();
    ASSERT_TRUE(sentence.text().contains("PrintAssembly"));
    EXPECT_GE(sentence.height(), sentence.heightForWidth(sentence.width()));
}

TEST_F(SmallScreenTest, F6GoesFromPaneToPaneAndAKeyExplainsTheRow) {
    openSample("hotspot/deopt-jdk17.log.zst");
    showPage("deoptimisations");
    viewOf("methodTree").setFocus();
    for (const char* pane : {"trap-sites", "siteTraps", "trapsChart"}) {
        QTest::keyClick(window().focusWidget(), Qt::Key_F6);
        EXPECT_TRUE(find<QWidget>(pane).isAncestorOf(window().focusWidget())) << pane;
    }
    viewOf("trap-sites").setFocus();
    QTest::keyClick(window().focusWidget(), Qt::Key_F1, Qt::ShiftModifier);
    EXPECT_THAT(QToolTip::text().toStdString(), testing::HasSubstr("bci: 59\nBytecode index"));
}

TEST_F(SmallScreenTest, TabGoesThroughTheOverviewFromTheTop) {
    openSample("hotspot/deopt-jdk17.log.zst");
    QWidget& first = find<QAbstractButton>("Compilations");
    first.setFocus();
    std::vector<QWidget*> visited;
    while (window().focusWidget() != &viewOf("costliest") && visited.size() < 40) {
        QTest::keyClick(window().focusWidget(), Qt::Key_Tab);
        visited.push_back(window().focusWidget());
    }
    EXPECT_EQ(visited.front()->objectName(), "Compile time");
    EXPECT_THAT(visited, testing::IsSupersetOf(std::vector<QWidget*>{
                             &viewOf("findings"), find<ChartPane>("compile-time").findChild<QWidget*>("exportChart")}));
    EXPECT_FALSE(viewOf("costliest").viewport()->visibleRegion().isEmpty());
    for (std::size_t step = 0; step < visited.size(); ++step) {
        QTest::keyClick(window().focusWidget(), Qt::Key_Backtab);
    }
    EXPECT_EQ(window().focusWidget(), &first);
}

} // namespace
} // namespace jitlens::test
