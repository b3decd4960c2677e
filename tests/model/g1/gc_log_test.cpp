#include "support/support.h"

#include <jitlens/model/error.h>
#include <jitlens/model/gc_views.h>

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct KnownGcLog {
    std::string name;
    std::size_t pauses;
    double pauseMs;
    RefinementStats mutator;
    RefinementStats concurrent;
};

const KnownGcLog knownGcLogs[] = {
    {"compare/refine-default.log.zst",
     20,
     1801.547,
     {Millis(503.19), 92160, 0, 620437},
     {Millis(2706.2), 524602, 26, 0}},
    {"compare/refine-on-mutator.log.zst", 20, 1765.477, {Millis(2174.42), 637919, 240, 649821}, {Millis(0.0), 0, 0, 0}},
    {"dec-all.log.zst", 7, 213.048, {Millis(162.22), 120163, 0, 272842}, {Millis(332.06), 132758, 232, 0}},
    {"dec-none.log.zst", 7, 392.581, {Millis(423.1), 132834, 1, 283916}, {Millis(583.87), 145147, 231, 0}},
    {"dec-pid-tid.log.zst", 7, 273.843, {Millis(313.53), 78235, 1520, 298924}, {Millis(432.89), 249872, 3259, 0}},
    {"dec-time.log.zst", 7, 381.142, {Millis(437.84), 98564, 2665, 297932}, {Millis(711.45), 234577, 2107, 0}},
    {"dec-uptime.log.zst", 7, 232.654, {Millis(492.25), 202218, 161, 282115}, {Millis(228.55), 88120, 81, 0}},
    {"dec-uptimemillis.log.zst", 7, 375.079, {Millis(675.85), 169517, 111, 283652}, {Millis(703.73), 117629, 129, 0}},
    {"jdk17-marking.log.zst", 58, 4392.97, {Millis(945.55), 74904, 410, 820457}, {Millis(5745.46), 923068, 28295, 0}},
    {"jdk25-marking.log.zst", 43, 2609.891, {Millis(241.85), 40811, 0, 780531}, {Millis(429.6), 75890, 0, 0}},
    {"locale-de.log.zst", 7, 523.574, {Millis(459.97), 97508, 1, 275176}, {Millis(1209.48), 179265, 224, 0}},
    {"restarted/gc.log.zst", 6, 510.721, {Millis(602.94), 90368, 28, 223102}, {Millis(1099.41), 149686, 212, 0}},
    {"restarted/gc.log.0.zst", 4, 436.677, {Millis(313.92), 65024, 0, 122906}, {Millis(216.49), 34207, 213, 0}},
    {"stats-only.log.zst", 0, 0, {Millis(183.72), 74146, 1747, 298904}, {Millis(739.12), 280393, 2958, 0}},
    {"stdout-mixed.log.zst", 11, 784.813, {Millis(901.34), 185088, 1, 460815}, {Millis(2234.63), 399460, 185, 0}},
    {"rotated", 24, 2535.931, {Millis(882.55), 86775, 2182, 828209}, {Millis(6230.61), 973023, 19917, 0}},
    {"rotated-wrapped", 17, 1451.36, {Millis(1401.86), 203437, 3, 712639}, {Millis(6573.13), 960807, 28, 0}},
};

void expectStats(RefinementStats actual, const RefinementStats& expected) {
    EXPECT_NEAR(actual.time.count(), expected.time.count(), 1e-6);
    actual.time = expected.time;
    EXPECT_EQ(actual, expected);
}

std::string mutatorLine(std::string_view prefix, int gcId = 0) {
    return std::string(prefix) + "GC(" + std::to_string(gcId) +
           ") Mutator refinement: 1.50ms, refined: 30, precleaned: 2, dirtied: 45\n";
}

TEST(GcLog, RealLogsGiveTheirKnownSums) {
    for (const KnownGcLog& known : knownGcLogs) {
        SCOPED_TRACE(known.name);
        const jitlens::Run& run = sampleRun("g1/" + known.name);
        const GcTotals totals = gcTotals(run, std::nullopt);
        EXPECT_EQ(run.pauses.size(), known.pauses);
        EXPECT_NEAR(totals.pauseTime.valueOr({}).count(), known.pauseMs, 1e-6);
        expectStats(totals.mutator.value(), known.mutator);
        expectStats(totals.concurrent.value(), known.concurrent);
        EXPECT_EQ(diagnosticsOf(run).size(), known.name == "rotated-wrapped" ? 1 : 0);
    }
}

TEST(GcLog, TheRunsTimeIsTheSumOfTheJvmsOwnTotals) {
    EXPECT_NEAR(*totalOf(sampleRun("g1/rotated"), "refinement_ms"), 7113.12, 1e-6);
    EXPECT_NEAR(*totalOf(sampleRun("g1/rotated-wrapped"), "refinement_ms"), 7975.03, 1e-6);
}

TEST(GcLog, ReadsTheProcessFromTheDecorators) {
    const jitlens::Run& all = sampleRun("g1/dec-all.log.zst");
    EXPECT_EQ(all.vm.processId, MaybeLong(16816));
    EXPECT_EQ(all.vm.startUnixMs, MaybeLong(1798909687191 - 14));
    EXPECT_EQ(all.strings[all.vm.version], "25.0.2-internal-adhoc.rattler.src");
    EXPECT_EQ(sampleRun("g1/dec-pid-tid.log.zst").vm.processId, MaybeLong(16743));
}

TEST(GcLog, ALoneNumberIsAProcessIdOnlyIfTwoThreadsShareIt) {
    EXPECT_EQ(runOf("[7] Using G1\n" + mutatorLine("[7] "))->vm.processId, MaybeLong(7));
    EXPECT_FALSE(runOf("[7] Using G1\n" + mutatorLine("[9] "))->vm.processId);
}

TEST(GcLog, EveryClockGivesTheMomentInTheRun) {
    const auto moment = [](std::string_view start, std::string_view pause) {
        return runOf(std::string(start) + " Using G1\n" + mutatorLine(std::string(pause) + " "))->refinements[0].at;
    };
    const MaybeMillis expected = Millis(2250);
    EXPECT_EQ(moment("[0.010s]", "[2,250s ]"), expected);
    EXPECT_EQ(moment("[10ms]", "[2250ms]"), expected);
    EXPECT_EQ(moment("[10000000ns]", "[2250000000ns]"), expected);
    EXPECT_EQ(moment("[726000000000ns]", "[728250000000ns]"), expected);
    EXPECT_EQ(moment("[1798909687000ms]", "[1798909689250ms]"), expected);
    EXPECT_EQ(moment("[2027-03-28T01:59:59.000+0100]", "[2027-03-28T03:00:01.250+0200]"), expected);
    EXPECT_EQ(moment("[0.010s]", "step [3] took [9s][2.250s][info]"), expected);
    EXPECT_EQ(moment("[info][gc]", "[debug][gc,refine,stats]"), MaybeMillis());
}

TEST(GcLog, PausesKeepTheirKindCauseAndHeap) {
    const RunPtr run = runOf("[1.000s] GC(4) Pause Young (Prepare Mixed) (G1 Evacuation Pause)\n"
                             "[1.008s] GC(4) Pause Young (Prepare Mixed) (G1 Evacuation Pause) (Evacuation Failure: "
                             "Pinned) 2M->1M(8M) 8.000ms\n"
                             "[2.000s] GC(6) Pause Full (System.gc()) 3M->1M(8M) 20,500ms\n"
                             "[3.000s] GC(5) Pause Remark 1M->1M(8M) 1.000ms\n");
    EXPECT_THAT(rowsOf(pausesTable(*run, {}), {"gc_id", "start_ms", "kind", "cause", "heap_before_bytes"}),
                ElementsAre("4|1000|Young (Prepare Mixed)|G1 Evacuation Pause; Evacuation Failure: Pinned|2097152",
                            "6|1979.5|Full|System.gc()|3145728", "5|2999|Remark|-|1048576"));
}

TEST(GcLog, PausesOfEitherGenerationOfZgcCount) {
    const RunPtr run = runOf("[0.010s][info][gc       ] Using The Z Garbage Collector\n"
                             "[0.162s][info][gc,phases] GC(0) Y: Pause Mark Start (Major) 0.011ms\n"
                             "[0.190s][info][gc,phases] GC(1) y: Pause Mark End 0.008ms\n"
                             "[0.196s][info][gc,phases] GC(0) O: Pause Mark End 0.007ms\n"
                             "[0.344s][info][gc,stats ]   Old Pause: Pause Mark End   0.000 / 0.000   ms\n");
    EXPECT_THAT(rowsOf(pausesTable(*run, {}), {"gc_id", "kind", "ms"}),
                ElementsAre("0|Mark Start|0.011", "1|Mark End|0.008", "0|Mark End|0.007"));
}

TEST(GcLog, ALogWithoutStatisticsNamesTheFlags) {
    for (const char* name : {"jdk11-debug", "no-refine-lines", "refine-no-star"}) {
        const jitlens::Run& run = sampleRun("g1/" + std::string(name) + ".log.zst");
        EXPECT_FALSE(totalOf(run, "refined_cards")) << name;
        EXPECT_FALSE(run.pauses.empty()) << name;
        ASSERT_EQ(run.diagnostics.size(), 1) << name;
        EXPECT_EQ(run.strings[run.diagnostics[0].flags], refinementFlags);
    }
    EXPECT_THAT(diagnosticsOf(*runOf("[0.2s][debug][gc,refine] Activated worker 0, on threshold: 9, current: 12\n")),
                ElementsAre(HasSubstr("No refinement statistics")));
    EXPECT_THAT(diagnosticsOf(*runOf("[0.004s][info][gc] Using Serial\n")), ElementsAre(HasSubstr("not G1")));
    EXPECT_THAT(diagnosticsOf(*runOf("0.2: [GC pause (G1 Evacuation Pause) (young) 24M->3M(256M), 0.004 secs]\n")),
                testing::Contains(HasSubstr("JDK 8")));
}

TEST(GcLog, AProgramThatMentionsItsWordsIsNoGcLog) {
    EXPECT_THROW(loadText("Using Serial\nVersion: 3 (release)\nWe are Using G1\n(a) Pause here\n"), Error);
}

TEST(GcLog, DamagedAndCutLinesAreLeftOutAndReported) {
    const std::string whole = mutatorLine("", 0);
    const RunPtr damaged = runOf(whole + replaced(mutatorLine("", 1), "30", "99999999999999999999"));
    EXPECT_EQ(damaged->refinements.size(), 1);
    EXPECT_THAT(diagnosticsOf(*damaged), ElementsAre(HasSubstr("damaged")));

    const RunPtr cut = runOf(whole + replaced(mutatorLine("", 1), "45\n", "4"));
    EXPECT_EQ(totalOf(*cut, "dirtied_cards"), Maybe<double>(45));
    EXPECT_THAT(diagnosticsOf(*cut), ElementsAre(HasSubstr("middle of a line")));
}

TEST(GcLog, SweepsAreMetricsOfTheirOwn) {
    const std::string sweep = "[1.0s][debug][gc,refine] Refinement took 1.25ms (pre-sweep 0.25ms card refine 1.00) "
                              "(scanned 900 clean 800 (88.89%) not_clean 100 (11.11%) not_parsable 1 refers_to_cset 2 "
                              "(2.00%) still_refers_to_cset 3 (3.00%) no_cross_region 4 pending 5)\n";
    const RunPtr run = runOf(sweep + sweep);
    std::vector<double> values;
    for (const MetricValue& value : run->metricValues) {
        values.push_back(*value.value);
    }
    EXPECT_THAT(values, ElementsAre(2, 2.5, 0.5, 2, 1800, 1600, 200, 2, 4, 6, 8, 10));
    EXPECT_FALSE(totalOf(*run, "refined_cards"));
    EXPECT_THAT(diagnosticsOf(*run), IsEmpty());
}

TEST(GcLog, LinesPrintedTwiceCountOnce) {
    const std::string start = "[0.1s] Using G1\n";
    EXPECT_EQ(runOf(start + start + mutatorLine("[1.0s] ") + mutatorLine("[1.0s] "))->refinements.size(), 1);
}

TEST(GcLog, ProcessesThatShareAnOutputAreToldApartByTheirIds) {
    const auto runs = loadText("[0.1s][7] Using G1\n[0.1s][8] Using G1\n" + mutatorLine("[1.0s][7] ", 0) +
                               mutatorLine("[0.5s][8] ", 0) + mutatorLine("[2.0s][7] ", 1));
    ASSERT_EQ(runs.size(), 2);
    EXPECT_EQ(runs[0].run->refinements.size(), 2);
    EXPECT_EQ(runs[1].run->refinements.size(), 1);
}

} // namespace
} // namespace jitlens::test
