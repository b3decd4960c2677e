#include "ui/support/window_test.h"

#include <jitlens/ui/chart_pane.h>

#include <QLineEdit>
#include <QTabBar>
#include <QTabWidget>
#include <QTest>

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class MetricsPageTest : public WindowTest {
protected:
    void openMetrics(std::string_view sample) {
        openSample(sample);
        showPage("metrics");
    }
    void type(const QString& box, const QString& text) {
        QTest::keyClicks(&find<QLineEdit>(box), text);
        settle();
    }
    void pickMetric(const QString& name) {
        type("metricListSearch", name);
        clickRow("metricList", name);
    }
    void showTab(int index) {
        QTabBar* bar = find<QTabWidget>("metricTabs").tabBar();
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(index).center());
        settle();
    }
    std::string topOfIcicle() { return find<ChartPane>("scopeChart").chart().panels.at(0).series.at(0).label(0); }
};

TEST_F(MetricsPageTest, ShowsThePickedMetricByScope) {
    openMetrics("graal/jdk9/scopes-csv/debug-values.csv.zst");
    pickMetric("InliningConsidered");
    EXPECT_EQ(find<ChartPane>("scopeChart").chart().title, "InliningConsidered by scope");
    EXPECT_THAT(shownRows("scopeTree").at(0), StartsWith("Global|26"));
}

TEST_F(MetricsPageTest, IcicleFollowsTheTreeAndLeadsBackUp) {
    openMetrics("graal/jdk9/scopes-csv/debug-values.csv.zst");
    clickRow("scopeTree", "HighTier");
    EXPECT_EQ(topOfIcicle(), "HighTier");
    auto& icicle = find<ChartPane>("scopeChart");
    const QPoint top = icicle.positionOf(0, 0, 0);
    QWidget* canvas = icicle.childAt(top);
    QTest::mouseClick(canvas, Qt::LeftButton, {}, canvas->mapFrom(&icicle, top));
    settle();
    EXPECT_EQ(topOfIcicle(), "FrontEnd");
}

TEST_F(MetricsPageTest, ListsTheMessagesOfTheSelectedScope) {
    openMetrics("graal/graalvm23/log/stdout.txt.zst");
    clickRow("scopeTree", "InliningDecisions");
    EXPECT_THAT(shownRows("scopeMessages"), testing::ElementsAre(HasSubstr("Shapes.spin@"), HasSubstr("Shapes.spin@")));
}

TEST_F(MetricsPageTest, RanksMethodsAndLeadsToThem) {
    openMetrics("graal/graalvm23/full/metrics.csv.zst");
    pickMetric("InliningRuns");
    EXPECT_EQ(find<ChartPane>("topMethodsChart").chart().title, "Top methods by InliningRuns");
    type("matrixColumns", "inliningcons");
    EXPECT_THAT(shownRows("methodMatrix").at(0), testing::EndsWith("String)|21|24"));
    clickRow("methodMatrix", "spin");
    EXPECT_EQ(workspace().page(), "method");
    EXPECT_EQ(workspace().selection().compilation, compilationOf(currentRun(), 41));
}

TEST_F(MetricsPageTest, TurnsToATabThatHasThePickedMetricAndBack) {
    openMetrics("systemds/basic.txt.zst");
    clickRow("metricList", "Total compilation time");
    EXPECT_THAT(shownRows("metricValues"), testing::ElementsAre(HasSubstr("4.3")));
    clickRow("metricList", "Instruction count");
    EXPECT_EQ(find<ChartPane>("scopeChart").chart().title, "Instruction count");
}

TEST_F(MetricsPageTest, ListsPlainTotalsOnlyOnce) {
    openMetrics("jfr/tour-jdk25.jfr.zst");
    EXPECT_THAT(shownRows("metricList"), testing::Contains(StartsWith("Compilations since JVM start|902")));
    EXPECT_THROW(find<QTabWidget>("metricTabs"), std::runtime_error);
}

TEST_F(MetricsPageTest, FollowsTheCurrentRun) {
    openMetrics("graal/jdk9/scopes-csv/debug-values.csv.zst");
    clickRow("scopeTree", "HighTier");
    openMetrics("graal/graalvm23/named/metrics.csv.zst");
    EXPECT_FALSE(find<QTabWidget>("metricTabs").isTabVisible(0));
    showTab(2);
    EXPECT_THAT(shownRows("phaseTimers"), testing::ElementsAre(StartsWith("FrontEnd|")));
    showTab(3);
    pickMetric("InliningConsidered");
    EXPECT_THAT(shownRows("metricValues").at(0), HasSubstr("InliningConsidered|8"));
}

} // namespace
} // namespace jitlens::test
