#include "support/support.h"

#include <jitlens/model/metric_views.h>
#include <jitlens/model/totals.h>
#include <jitlens/model/views.h>

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<LabelledRun> twoMethods() {
    return loadText("A.f()int;1;0;HotSpotCompilation-1;FinalNodeCount;10;\n"
                    "A.f()int;1;0;HotSpotCompilation-1;PhaseTime_Loop_Flat;1000;us\n"
                    "A.f()int;1;0;HotSpotCompilation-1;PhaseTime_Loop_Accm;9000;us\n"
                    "A.f()int;1;0;HotSpotCompilation-1;PhaseCount_Loop;2;\n"
                    "null;0;0;NO_DESCRIPTION;FinalNodeCount;500;\n"
                    "A.g()int;2;0;HotSpotCompilation-2;FinalNodeCount;30;\n"
                    "A.g()int;2;0;HotSpotCompilation-2;LIRPhaseTime_Scan_Flat;3000000;ns\n"
                    "A.f()int;1;1;HotSpotCompilation-3;FinalNodeCount;25;\n"
                    "A.f()int;1;1;HotSpotCompilation-3;Spills;1;\n");
}

RunPtr smallScopeTree() {
    return runOf("Global;InliningRuns;1;\nGlobal.A;InliningRuns;2;\nGlobal.B.C;InliningRuns;4;\n"
                 "Global.B.D;InliningRuns;3;\nGlobal.E;Other;9;\n");
}

std::vector<std::string> spansOf(const ScopeChart& icicle) {
    std::vector<std::string> spans;
    for (const Series& series : icicle.chart.panels.at(0).series) {
        for (std::size_t mark = 0; mark < series.marks.size(); ++mark) {
            const Mark& span = series.marks[mark];
            spans.push_back(series.label(mark) + testing::PrintToString(std::vector{span.value, span.at, *span.until}));
        }
    }
    return spans;
}

TEST(MetricViews, CatalogueAgreesWithTheRunsTotals) {
    const jitlens::Run& run = sampleRun("graal/jdk9/full");
    const auto& catalogue = run.index<MetricCatalogue>();
    ASSERT_GT(catalogue.all().size(), 400U);
    for (const NamedMetric& metric : catalogue.all()) {
        EXPECT_NEAR(*metric.total, *metricTotal(run, metric.name), 1e-6) << metric.name;
    }
    EXPECT_EQ(catalogue.find("finalnodecount"), nullptr);
    EXPECT_EQ(catalogue.find("inliningruns")->name, "InliningRuns");
}

TEST(MetricViews, ScopeTreeHasOwnAndTotalValues) {
    const RunPtr run = smallScopeTree();
    EXPECT_THAT(rowsOf(scopeTree(*run, {.metric = "InliningRuns"}).table, {"scope", "depth", "own", "total"}),
                ElementsAre("Global|0|1|10", "Global.B|1|-|7", "Global.B.C|2|4|4", "Global.B.D|2|3|3", "Global.A|1|2|2",
                            "Global.E|1|-|-"));
}

TEST(MetricViews, IcicleLaysChildrenInsideTheirParent) {
    const RunPtr run = smallScopeTree();
    EXPECT_THAT(spansOf(scopeChart(*run, {})),
                testing::UnorderedElementsAre("Global{ 0, 0, 10 }", "B{ 1, 0, 7 }", "A{ 1, 7, 9 }", "C{ 2, 0, 4 }",
                                              "D{ 2, 4, 7 }"));
    const std::vector<ScopeId> rows = scopeTree(*run, {}).scopes;
    for (const ScopeId focus : {rows[1], rows[3]}) {
        EXPECT_THAT(spansOf(scopeChart(*run, {}, focus)),
                    testing::UnorderedElementsAre("B{ 0, 0, 7 }", "C{ 1, 0, 4 }", "D{ 1, 4, 7 }"));
    }
}

TEST(MetricViews, ScopesStartWithTheSumOfOwnTimers) {
    const jitlens::Run& run = sampleRun("graal/jdk9/scopes-csv/debug-values.csv.zst");
    const Chart chart = scopeChart(run, {}).chart;
    EXPECT_EQ(chart.title, "All _Flat timers by scope");
    EXPECT_NEAR(*chart.panels.at(0).series.at(0).marks.at(0).until, 3850, 10);
}

TEST(MetricViews, HeavyHittersAreNeverAddedUp) {
    const RunPtr run = runOf("Heavy hitter instructions:\n # Instruction Time(s) Count\n"
                             " 1 m_lm 3.000 1\n 2 tsmm 2.000 7\n");
    EXPECT_THAT(rowsOf(metricTotalsTable(*run, {}), {"metric", "total"}),
                ElementsAre("Instruction count|-", "Instruction time (overlapping)|-"));
    EXPECT_THAT(rowsOf(scopeTree(*run, {}).table, {"name", "total"}),
                ElementsAre("Heavy hitters|-", "m_lm|3000", "tsmm|2000"));
    const Panel counts = scopeChart(*run, {.metric = "Instruction count"}).chart.panels.at(0);
    EXPECT_THAT(counts.domain.categories, ElementsAre("tsmm", "m_lm"));
    EXPECT_EQ(counts.series.at(0).marks.at(0).value, 7);
}

TEST(MetricViews, MethodsAreSummedWithoutStubs) {
    const std::vector<LabelledRun> runs = twoMethods();
    const jitlens::Run& run = *runs[0].run;
    EXPECT_THAT(rowsOf(methodMetricsTable(run, {.metric = "FinalNodeCount"}), {"method", "compilations", "total"}),
                ElementsAre("A.f()|2|35", "A.g()|1|30"));
    EXPECT_THAT(rowsOf(methodMetricMatrix(run, {.metric = "Spills"}, "nodecount")),
                ElementsAre("A.f()|1|35", "A.g()|-|30"));
    const Panel top = topMethodsChart(runs, {.metric = "Spills"}).panels.at(0);
    EXPECT_THAT(top.domain.categories, ElementsAre("A.f()"));
    EXPECT_EQ(top.series[0].place(0).method, run.compilations[0].method);
}

TEST(MetricViews, HistoryComparesWithTheCompilationBefore) {
    const std::vector<LabelledRun> runs = twoMethods();
    EXPECT_THAT(rowsOf(metricHistoryTable(*runs[0].run, {.compileId = 3}),
                       {"metric", "value", "previous_id", "previous", "change"}),
                ElementsAre("FinalNodeCount|25|1|10|15", "Spills|1|1|-|-"));
    const Chart chart = metricHistoryChart(runs, {.metric = "FinalNodeCount"});
    EXPECT_EQ(chart.subtitle, "A.f()");
    EXPECT_THAT(chart.panels.at(0).domain.categories, ElementsAre("id 1", "id 3"));
    EXPECT_EQ(chart.panels[0].series.at(0).label(1), "id 3: +15 on the one before");
}

TEST(MetricViews, PhaseTimesComeFromFlatTimersOnly) {
    const std::vector<LabelledRun> runs = twoMethods();
    EXPECT_THAT(rowsOf(phaseTimersTable(*runs[0].run, {}), {"phase", "ms", "percent", "runs"}),
                ElementsAre("LIR Scan|3|75|-", "Loop|1|25|2"));
    EXPECT_THAT(phaseTimersChart(runs, {.compileId = 1}).panels.at(0).domain.categories, ElementsAre("Loop"));
}

TEST(MetricViews, AChartOfOneRunAmongSeveralNamesIt) {
    const std::vector<LabelledRun> runs = {{twoMethods()[0].run, "monday"}, {twoMethods()[0].run, "tuesday"}};
    for (const char* chart : {"top-methods", "metric-history", "phase-timers", "scopes"}) {
        EXPECT_THAT(chartView(chart).make(runs, {}).subtitle, HasSubstr("monday (the first of 2 runs)")) << chart;
    }
}

TEST(MetricViews, AdviseFlagsThatTheRunsJdkTakes) {
    const jitlens::Run& run = sampleRun("hotspot/tour-jdk25.log.zst");
    EXPECT_EQ(phaseTimersTable(run, {}).notRecorded->flags, "-Djdk.graal.Timers= -Djdk.graal.MetricsFile=metrics.csv");
}

TEST(MetricViews, SayWhyTheyAreEmpty) {
    const std::vector<LabelledRun> runs = twoMethods();
    EXPECT_THAT(topMethodsChart(runs, {.metric = "Nope"}).note, HasSubstr("no metric named Nope"));
    EXPECT_THAT(metricsTable(*runs[0].run, {.metric = "Nope"}).note, HasSubstr("no metric named Nope"));
    EXPECT_THAT(scopeChart(*runs[0].run, {}).chart.notRecorded->flags, testing::StrEq("-Dgraal.Log=InliningPhase:3"));
    const std::vector<LabelledRun> totalsOnly = loadText("InliningRuns;3;\n");
    EXPECT_THAT(metricHistoryChart(totalsOnly, {}).notRecorded->flags, HasSubstr("MetricsFile"));
    EXPECT_THAT(phaseTimersChart(totalsOnly, {}).notRecorded->flags, HasSubstr("Timers="));
}

} // namespace
} // namespace jitlens::test
