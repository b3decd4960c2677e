#include "model/findings/views_of.h"

#include <jitlens/model/trap_reasons.h>
#include <jitlens/model/trap_sites.h>

namespace jitlens::test {
namespace {

const Run& storm() {
    return hotspotRun("deopt-jdk17");
}

double columnSum(const Table& table, std::string_view key) {
    double sum = 0;
    for (std::size_t row = 0; row < table.rowCount; ++row) {
        sum += std::ranges::find(table.columns, key, &Column::key)->cell(row).number().value_or(0);
    }
    return sum;
}

TEST(TrapReasons, ExplainEveryTrapInTheSamples) {
    for (const char* name : {"deopt-jdk8", "deopt-jdk17", "deopt-jdk25", "tour-jdk11"}) {
        const auto& run = hotspotRun(name);
        EXPECT_FALSE(run.traps.empty());
        for (const Trap& trap : run.traps) {
            EXPECT_NE(explainTrap(run.strings[trap.reason]), "") << run.strings[trap.reason];
            EXPECT_NE(explainTrapAction(run.strings[trap.action]), "") << run.strings[trap.action];
        }
    }
    EXPECT_EQ(explainTrap("no_such_reason"), "");
}

TEST(TrapSites, HoldEveryTrapCostliestFirst) {
    const Table table = tableView("trap-sites").make(storm(), {});
    EXPECT_EQ(columnSum(table, "traps"), 30);
    EXPECT_EQ(
        rowsOf(table, {"method", "bci", "reason", "action", "traps", "invalidated", "recompile_ms", "first_ms"}).at(0),
        "DeoptStorm.branches(int, int)|59|unstable_if|reinterpret|2|2|227|1412");
    EXPECT_THAT(viewRows("trap-sites", storm(), {"reason", "traps"}, between(530, 538)), ElementsAre("class_check|4"));
}

TEST(TrapSites, ListEachTrapWithItsFrames) {
    const Table table = trapsOfSite(storm(), {}, 0);
    EXPECT_THAT(rowsOf(table, {"frame", "compile_id", "effect", "recompile_ms"}),
                ElementsAre("DeoptStorm.phase|56|invalidated|114", StartsWith("via DeoptStorm.phase @ "),
                            "DeoptStorm.phase|55|invalidated|113", StartsWith("via DeoptStorm.phase @ ")));
    EXPECT_THAT(table.note, HasSubstr("inferred"));
    EXPECT_TRUE(table.place(0).frame);
}

TEST(Invalidations, NameTheLoadedClassAndCountPromotions) {
    const Table table = tableView("invalidations").make(storm(), {});
    EXPECT_THAT(rowsOf(table, {"compile_id", "cause", "detail", "inferred"}),
                AllOf(Contains("19|class loading|DeoptStorm$Late|true"),
                      Contains("18|trap|unstable_if at DeoptStorm.branches @ 2|true")));
    EXPECT_EQ(table.rowCount + 21, storm().invalidations.size());
    EXPECT_THAT(table.note, HasSubstr("21 ordinary promotions"));
    EXPECT_THAT(viewRows("invalidations", storm(), {"compile_id"}, named("hierarchy")), ElementsAre("19"));
}

TEST(Invalidations, ChargeNoRecompileTwice) {
    for (const char* name : {"deopt-jdk8", "deopt-jdk17", "deopt-jdk25"}) {
        const double charged = columnSum(tableView("invalidations").make(hotspotRun(name), {}), "recompile_ms");
        EXPECT_NEAR(charged, *totalOf(hotspotRun(name), "recompile_ms"), 0.001) << name;
    }
}

TEST(Invalidations, HaveNoRecompileTimeWhereTheLogHasNoTimes) {
    EXPECT_THAT(viewRows("invalidations", sampleRun("text/printcompilation-jdk25.txt.zst"), {"recompile_ms"}),
                AllOf(Not(IsEmpty()), Each("-")));
}

TEST(Failures, ListFailuresAndBars) {
    EXPECT_THAT(viewRows("failures", hotspotRun("bailout-jdk21"), {"event", "compile_id", "tier", "compiled_later"},
                         named("Tour.sum")),
                ElementsAre("failed|67|4|false", "barred|-|4|false"));
}

TEST(HotThrows, CountTheTrapsThatLedToThem) {
    EXPECT_THAT(viewRows("hot-throws", storm(), {"bci", "reason", "preallocated", "traps", "compilations"}),
                ElementsAre("2|null_check|true|3|11", "2|range_check|true|1|7"));
}

TEST(TrapsChart, HasAPointForEachTrap) {
    const std::vector<LabelledRun> runs = {{RunPtr(RunPtr(), &storm()), "storm"}};
    const Chart chart = chartView("traps").make(runs, {});
    const Panel& panel = chart.panels.at(0);
    EXPECT_EQ(panel.values.categories.at(0), "unstable_if");
    EXPECT_EQ(panel.series.at(0).marks.size(), 12);
    EXPECT_EQ(panel.series.at(1).marks.size(), 18);
    EXPECT_EQ(chartView("traps").make(runs, named("nothing")).note, "No trap passes the filter.");
}

} // namespace
} // namespace jitlens::test
