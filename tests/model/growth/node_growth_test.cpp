#include "analysis/growth/growth.h"
#include "support/charts.h"

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

/// "parse 969": each bar of the waterfall with its change, from left to right.
std::vector<std::string> waterfallOf(const Chart& chart) {
    const Panel& panel = chart.panels.back();
    std::vector<std::string> bars = panel.domain.categories;
    for (const Series& series : panel.series) {
        for (const Mark& mark : series.marks) {
            bars[static_cast<std::size_t>(mark.at)] +=
                series.shape == Shape::Bars ? " " + std::to_string(std::lround(mark.value - mark.base)) : "";
        }
    }
    return bars;
}

} // namespace

TEST(NodeGrowth, GivesEachChangeOfTheLargestGraphToTheInnermostPhase) {
    const Chart chart = sampleChart("node-growth", "hotspot/tour-jdk8.log.zst");
    EXPECT_THAT(chart.subtitle, HasSubstr("Tour.run(int, int) · compilation 109"));
    EXPECT_THAT(waterfallOf(chart),
                ElementsAre("(start) 3", "parse 969", "optimizer -117", "idealLoop -62", "escapeAnalysis 1",
                            "connectionGraph 0", "escapeAnalysis 44", "optimizer -120", "idealLoop -9", "idealLoop 182",
                            "idealLoop 31", "ccp 0", "optimizer -2", "idealLoop -20", "idealLoop 73", "idealLoop -72",
                            "idealLoop -3", "optimizer 94", "matcher -113", "(between phases) 234", "regalloc 303",
                            "(between phases) 4", "output -5", "(end) 1415"));
    EXPECT_EQ(chart.panels.back().series.back().marks.back().value, 1748) << "all nodes, dead ones too";
    EXPECT_THAT(rowsOf(chartData(chart), {"label", "value"}), Contains("optimizer|0")) << "the strip of outer phases";
    EXPECT_FALSE(chart.notRecorded);
}

TEST(NodeGrowth, StepsOfEveryCompilationAddUpToItsLastSize) {
    for (const std::string_view sample : {"hotspot/tour-jdk8.log.zst", "hotspot/memstat-jdk25.log.zst"}) {
        const auto& run = sampleRun(sample);
        int checked = 0;
        for (const Compilation& compilation : run.compilations) {
            std::int32_t live = 0;
            const std::vector<GrowthStep> steps = growthSteps(run, compilation);
            for (const GrowthStep& step : steps) {
                live += step.change().valueOr(step.after);
                ASSERT_EQ(live, step.after) << sample;
            }
            checked += steps.empty() ? 0 : 1;
        }
        EXPECT_GT(checked, 20) << sample;
    }
}

TEST(NodeGrowth, LeavesOutTheIdlePhasesOfALongTimeline) {
    const Chart chart = sampleChart("node-growth", "hotspot/memstat-jdk25.log.zst");
    EXPECT_THAT(chart.note, HasSubstr("did not change"));
    EXPECT_THAT(waterfallOf(chart), testing::Each(testing::Not(testing::EndsWith(" 0"))));
    EXPECT_THAT(chart.panels.back().domain.categories, Contains("matcher"));
}

TEST(NodeGrowth, WithoutCountsShowsTimesAndTheFlags) {
    const Chart chart = sampleChart("node-growth", "hotspot/tour-jdk17.log.zst");
    ASSERT_EQ(chart.panels.size(), 1U);
    EXPECT_EQ(chart.panels[0].values.unit, Unit::Milliseconds);
    EXPECT_THAT(chart.panels[0].domain.categories, Contains("buildIR"));
    ASSERT_TRUE(chart.notRecorded);
    EXPECT_THAT(chart.notRecorded->sentence, HasSubstr("JDK 17"));
    EXPECT_THAT(chart.notRecorded->flags, HasSubstr("-XX:CompileCommand=MemStat,*.*,print"));
}

TEST(NodeGrowth, WithOnlyTheParsersCountShowsTheCallsThatAddedMost) {
    const Chart chart = sampleChart("node-growth", "hotspot/tour-jdk25.log.zst");
    const Panel& calls = panelTitled(chart, "Calls that added the most");
    EXPECT_TRUE(std::ranges::is_sorted(calls.series[0].marks, std::greater(), &Mark::value));
    EXPECT_TRUE(calls.series[0].place(0).bci);
    EXPECT_TRUE(chart.notRecorded);
}

TEST(NodeGrowth, OverlaysOneMethodWithPhasesLinedUpByName) {
    const std::array runs = {labelledSample("hotspot/tour-jdk17.log.zst"), labelledSample("hotspot/tour-jdk8.log.zst"),
                             labelledSample("hotspot/tour-notiered-jdk8.log.zst")};
    const Chart chart = chartView("node-growth").make(runs, {});
    EXPECT_EQ(chart.subtitle, "Tour.run(int, int) in 2 runs");
    EXPECT_EQ(chart.note, "1 run has no node counts for this method.");
    const Panel& panel = chart.panels.at(0);
    ASSERT_EQ(panel.series.size(), 2U);
    EXPECT_EQ(panel.series[0].marks.back().value, 1415);
    EXPECT_EQ(panel.series[0].marks.back().at, panel.series[1].marks.back().at);
    EXPECT_EQ(std::ranges::count(panel.domain.categories, "matcher"), 1);
}

TEST(PhaseTotals, CountNestedPhasesOnce) {
    const Table table = tableView("phase-totals").make(sampleRun("hotspot/tour-jdk8.log.zst"), {.compileId = 109});
    const std::vector<std::string> rows = rowsOf(table, {"phase", "count", "nodes_added", "nodes_removed"});
    EXPECT_THAT(rows, testing::IsSupersetOf({"idealLoop|8|286|166", "optimizer|1|94|239", "parse|1|969|0"}));
    const Chart chart = sampleChart("phase-totals", "hotspot/tour-jdk8.log.zst", {.compileId = 109});
    EXPECT_NEAR(barSum(panelTitled(chart, "Time")), 2921 - 2656, 1e-6);
}

TEST(ChartData, HasARowForEachMarkAndOutlivesItsChart) {
    const Panel panel{.title = "P",
                      .domain = {.categories = {"a", "  b"}},
                      .values = {.unit = Unit::Bytes},
                      .series = {{"S", Shape::Bars, {}, {{0, 5}, {1, 7, 3}}}, {"L", Shape::Line, {}, {{1, 2}}}}};
    const Table table = chartData({.panels = {panel}});
    EXPECT_THAT(rowsOf(table),
                ElementsAre("P|S|-|a|-|-|5|0|5|bytes", "P|S|-|b|-|-|4|3|7|bytes", "P|L|-|b|-|-|2|-|-|bytes"));
}

} // namespace jitlens::test
