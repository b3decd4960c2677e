#include "support/charts.h"

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

constexpr std::string_view scriptStatistics = "SystemDS Statistics:\n"
                                              "Total elapsed time:\t\t4.000 sec.\n"
                                              "Total compilation time:\t\t0.890 sec.\n"
                                              "Total execution time:\t\t3.110 sec.\n"
                                              "HOP DAGs recompiled (PRED, SB):\t20/31.\n"
                                              "HOP DAGs recompile time:\t0.845 sec.\n";

} // namespace

TEST(RecompileTime, ByMethodAddsUpToTheRunsTotal) {
    const Chart chart = sampleChart("recompile-time", "hotspot/deopt-jdk17.log.zst");
    EXPECT_THAT(chart.subtitle, testing::EndsWith("33 recompiles took 889 ms"));
    EXPECT_NEAR(barSum(chart.panels.at(0)), 889, 1e-6);
    EXPECT_TRUE(chart.panels[0].series[0].place(0).compilation);
}

TEST(RecompileTime, SaysSoWhenNothingWasRecompiled) {
    const Chart chart = sampleChart("recompile-time", "hotspot/tour-c1only-jdk21.log.zst");
    EXPECT_TRUE(chart.panels.empty());
    EXPECT_FALSE(chart.notRecorded);
    EXPECT_EQ(chart.note, "No method was recompiled.");
}

TEST(RecompileTime, ByRunTellsNoneFromNotRecorded) {
    const std::array<LabelledRun, 3> runs = {LabelledRun{labelledSample("hotspot/deopt-jdk17.log.zst").run, "storm"},
                                             {labelledSample("hotspot/tour-c1only-jdk21.log.zst").run, "calm"},
                                             {runOf(scriptStatistics), "script"}};
    const Chart chart = chartView("recompile-time").make(runs, {});
    const Panel& jit = chart.panels.at(0);
    EXPECT_THAT(jit.domain.categories, testing::ElementsAre("storm", "calm", "script (not recorded)"));
    EXPECT_NEAR(barSum(jit), 889, 1e-6);
    EXPECT_THAT(rowsOf(chartData(chart), {"at", "value"}), testing::Contains("calm|0"));
    EXPECT_EQ(markCount(panelTitled(chart, "HOP DAG recompile time")), 1U);
}

TEST(RecompileTime, OfOneScriptShowsItsTimeAndBothCounts) {
    const LabelledRun run{runOf(scriptStatistics), "script"};
    const Chart chart = chartView("recompile-time").make({&run, 1}, {});
    EXPECT_THAT(rowsOf(chartData(chart), {"at", "value"}),
                testing::ElementsAre("Recompilation|845", "Whole execution|3110", "Predicates (PRED)|20",
                                     "Statement blocks (SB)|31"));
    EXPECT_THAT(chart.subtitle, testing::HasSubstr("27.2%"));
}

TEST(CompileTime, NamesTheTotalAndWhatItsBarsLeaveOut) {
    const Chart chart = sampleChart("compile-time", "hotspot/tour-jdk8.log.zst");
    EXPECT_THAT(chart.subtitle, testing::EndsWith("111 compilations took 2.35 s"));
    EXPECT_NEAR(barSum(chart.panels.at(0)), 2350, 1e-6);
    EXPECT_EQ(chart.note, "");

    const Chart ofOnePackage = sampleChart("compile-time", "hotspot/tour-jdk8.log.zst", {.filter = {.hideJdk = true}});
    EXPECT_EQ(ofOnePackage.title, "Compile time by method");
    EXPECT_EQ(ofOnePackage.panels.at(0).domain.categories.size(), 10U);
    EXPECT_THAT(ofOnePackage.note, testing::HasSubstr("other methods"));
}

} // namespace jitlens::test
