#include "analysis/timeline/timeline.h"
#include "support/charts.h"

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view stormSample = "hotspot/deopt-jdk17.log.zst";

Chart chartOfText(std::string_view chart, const std::string& text, std::vector<LabelledRun>& runs) {
    runs = loadText(text);
    return chartView(chart).make(runs, {});
}

} // namespace

TEST(Timeline, HasEveryCompilationAndTrapOnOneTimeAxis) {
    const Chart chart = sampleChart("timeline", stormSample);
    EXPECT_EQ(markCount(panelTitled(chart, "Compilations")), 59U);
    const Panel& lanes = panelTitled(chart, "Compiler threads");
    EXPECT_EQ(markCount(lanes), 59U);
    EXPECT_THAT(lanes.values.categories, ElementsAre("C1 CompilerThread0", "C2 CompilerThread0"));
    EXPECT_EQ(markCount(panelTitled(chart, "Traps")), 30U);
    EXPECT_EQ(panelTitled(chart, "Code cache").series.at(0).marks.back().value, 250613888 - 250465280);
    EXPECT_TRUE(std::ranges::all_of(chart.panels, [](const Panel& panel) { return panel.domain.isTime; }));
}

TEST(Timeline, FollowsTheFilter) {
    const Chart chart = sampleChart("timeline", stormSample, {.filter = {.tier = Tier::Optimised}});
    EXPECT_THAT(panelTitled(chart, "Compiler threads").values.categories, ElementsAre("C2 CompilerThread0"));
}

TEST(Timeline, QueueLengthCountsWhatWaitsAndNotWhatWasDropped) {
    jitlens::Run run;
    run.vm.uptime = Millis(20);
    run.compilations = {{.tier = Tier::C1Profiled, .queued = Millis(1), .start = Millis(5)},
                        {.tier = Tier::C1Plain, .queued = Millis(2), .start = Millis(5)},
                        {.tier = Tier::C1Profiled, .queued = Millis(3), .start = Millis(3)},
                        {.tier = Tier::C1Profiled, .outcome = Outcome::Stale, .queued = Millis(4)},
                        {.tier = Tier::C1Profiled, .outcome = Outcome::Queued, .queued = Millis(9)}};
    const std::vector<CompilationId> all(run.compilations.ids().begin(), run.compilations.ids().end());
    const std::vector<QueueLength> queues = queueLengths(run, all);
    ASSERT_EQ(queues.size(), 1U);
    std::vector<std::pair<double, double>> steps;
    for (const Mark& step : queues[0].steps) {
        steps.emplace_back(step.at, step.value);
    }
    using testing::Pair;
    EXPECT_THAT(steps, ElementsAre(Pair(1, 1), Pair(2, 2), Pair(5, 0), Pair(9, 1), Pair(20, 1)));
}

TEST(Timeline, OrdersLanesByTheirNumber) {
    EXPECT_TRUE(isLaneBefore("C2 CompilerThread2", "C2 CompilerThread10"));
    EXPECT_TRUE(isLaneBefore("C1 CompilerThread10", "C2 CompilerThread2"));
}

TEST(CodeCache, WithAKnownSizeShowsWhatIsUsedAndWhenItFilled) {
    std::string text = replaced(sampleText(stormSample), "-Xbatch", "-Xbatch -XX:ReservedCodeCacheSize=240m");
    text = replaced(text, "</tty>",
                    "<code_cache_full total_blobs='1151' nmethods='829' adapters='235' free_code_cache='16768' "
                    "stamp='32.868'/>\n</tty>");
    std::vector<LabelledRun> runs;
    const Chart chart = chartOfText("code-cache", text, runs);
    EXPECT_THAT(chart.subtitle, HasSubstr("it filled at 32.9 s"));
    const Panel& size = chart.panels.at(0);
    EXPECT_EQ(size.series.at(0).marks.back().value, (240 << 20) - 16768);
    EXPECT_EQ(size.series.at(1).name, "Reserved");
    EXPECT_NEAR(size.markers.at(0).marks.at(0).at, 32868, 1e-6);
}

TEST(CodeMap, HoldsEveryByteOfCodeOnceInFewRows) {
    const Chart chart = sampleChart("code-map", "hotspot/tour-jdk25.log.zst");
    double installed = 0;
    for (const Compilation& each : sampleRun("hotspot/tour-jdk25.log.zst").compilations) {
        installed += each.blobBytes.valueOr(0);
    }
    double mapped = 0;
    for (const Series& series : chart.panels.at(0).series) {
        for (const Mark& mark : series.marks) {
            mapped += *mark.until - mark.at;
        }
    }
    EXPECT_EQ(mapped, installed);
    EXPECT_LE(chart.panels[0].values.categories.size(), 24U);
}

TEST(Distributions, CountEachCompilationOnce) {
    for (const std::string_view name : {"compile-time-histogram", "code-size-histogram", "inlined-size-histogram"}) {
        EXPECT_EQ(barSum(sampleChart(name, stormSample).panels.at(0)), 59) << name;
    }
    EXPECT_THAT(sampleChart("compile-time-histogram", stormSample).panels[0].domain.categories,
                testing::IsSupersetOf({"< 1 ms", "1–2 ms", "2–5 ms"}));
    EXPECT_EQ(markCount(sampleChart("time-by-size", stormSample).panels.at(0)), 59U);
}

TEST(Threads, ShareTheRunsCompileTime) {
    const Table table = tableView("threads").make(sampleRun(stormSample), {});
    ASSERT_THAT(rowsOf(table, {"thread"}), ElementsAre("C1 CompilerThread0", "C2 CompilerThread0"));
    const Column& busy = *std::ranges::find(table.columns, "compile_ms", &Column::key);
    EXPECT_NEAR(busy.cell(0).number().value_or(0) + busy.cell(1).number().value_or(0), 968, 1e-6);
}

TEST(QueueWaits, ComeLongestFirst) {
    const auto& run = sampleRun("hotspot/tour-jdk8.log.zst");
    const Table table = tableView("queue-waits").make(run, {});
    ASSERT_EQ(table.rowCount, 111U);
    const auto waitAt = [&](std::size_t row) { return run.compilations[table.place(row).compilation].queueWait(); };
    EXPECT_GT(waitAt(0), waitAt(110));
    for (std::size_t row = 1; row < table.rowCount; ++row) {
        EXPECT_GE(waitAt(row - 1), waitAt(row));
    }
}

TEST(Timeline, EachViewOfAnEmptyRunNamesTheFlags) {
    const LabelledRun empty{std::make_shared<jitlens::Run>(), "empty"};
    for (const std::string_view name : {"timeline", "code-cache", "code-map", "time-by-size", "code-size-histogram",
                                        "phase-totals", "node-growth", "compile-time", "recompile-time"}) {
        const Chart chart = chartView(name).make({&empty, 1}, {});
        EXPECT_TRUE(chart.panels.empty()) << name;
        EXPECT_THAT(chart.notRecorded.value_or(NotRecorded()).flags, HasSubstr("LogCompilation")) << name;
    }
    for (const std::string_view name : {"threads", "queue-waits", "phase-totals"}) {
        EXPECT_TRUE(tableView(name).make(*empty.run, {}).notRecorded) << name;
    }
}

} // namespace jitlens::test
