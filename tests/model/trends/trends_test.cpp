#include "support/support.h"

#include <jitlens/model/error.h>
#include <jitlens/model/trends.h>
#include <jitlens/model/views.h>

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

LabelledRun labelled(const std::string& name, RunGroup group = RunGroup::None) {
    return {RunPtr(RunPtr(), &sampleRun("hotspot/" + name + ".log.zst")), name, group};
}

std::vector<double> barsOf(const Chart& chart) {
    std::vector<double> bars(chart.panels.at(0).domain.categories.size(), -1);
    for (const Series& series : chart.panels[0].series) {
        for (const Mark& mark : series.marks) {
            bars.at(static_cast<std::size_t>(mark.at)) = mark.value;
        }
    }
    return bars;
}

TEST(Trend, ChartsATotalWithTheSpreadOfEachGroup) {
    const std::vector runs = {labelled("tour-jdk8", RunGroup::Base), labelled("tour-jdk17", RunGroup::Base),
                              labelled("tour-jdk25", RunGroup::New)};
    const auto total = [&runs](std::size_t i) { return *totalOf(*runs[i].run, "inlined_calls"); };
    const Chart chart = chartView("trend").make(runs, {.metric = "inlined_calls"});
    EXPECT_THAT(barsOf(chart), ElementsAre(total(0), total(1), total(2)));
    ASSERT_EQ(chart.panels.size(), 2);
    EXPECT_THAT(chart.panels[1].domain.categories, ElementsAre("base, 2 runs", "new, 1 run"));
    EXPECT_EQ(chart.panels[1].series[0].marks[0].base, std::min(total(0), total(1)));
    EXPECT_EQ(chart.panels[1].series[0].marks[0].value, std::max(total(0), total(1)));
}

TEST(Trend, FollowsTheMethodOfThatVeryClass) {
    const auto runs = loadText("a.ConcurrentHashMap.get()int;1;0;HotSpotCompilation-1;FinalNodeCount;90;\n"
                               "a.HashMap.getNode()int;2;0;HotSpotCompilation-2;FinalNodeCount;50;\n"
                               "a.HashMap.get()int;3;0;HotSpotCompilation-3;FinalNodeCount;10;\n");
    const Chart chart = chartView("trend").make(runs, {.filter = {"hashmap::get"}, .metric = "FinalNodeCount"});
    EXPECT_THAT(barsOf(chart), ElementsAre(10));
}

TEST(Trend, LeavesAGapWhereAFigureWasNotRecorded) {
    const std::vector runs = {labelled("osr-jdk8"), labelled("tour-jdk8"), labelled("tour-jdk17")};
    const Chart chart = chartView("trend").make(runs, {.filter = {"Tour::concatenate"}, .metric = "peak_nodes"});
    EXPECT_EQ(chart.subtitle, "Tour.concatenate(int)");
    EXPECT_THAT(barsOf(chart), ElementsAre(-1, testing::Gt(50), -1));
    EXPECT_THAT(chart.note, HasSubstr("2 runs of 3"));
    EXPECT_TRUE(chartView("trend").make(runs, {.metric = "refinement_ms"}).notRecorded);
    EXPECT_THROW(chartView("trend").make(runs, {.metric = "no_such"}), UsageError);
}

TEST(Trend, AMethodsInlinedCallsAddUpToTheTotal) {
    const jitlens::Run& run = *labelled("osr-jdk8").run;
    const Table table = tableView("trend").make(run, {.filter = {"."}, .metric = "inlined_calls"});
    double sum = 0;
    for (const std::string& value : rowsOf(table, {"value"})) {
        sum += std::stod(value);
    }
    EXPECT_GT(sum, 0);
    EXPECT_EQ(sum, *totalOf(run, "inlined_calls"));
}

TEST(Trend, OffersOnlyFiguresThatWereRecorded) {
    const auto peakNodes = Contains(testing::Field(&TrendFigure::key, "peak_nodes"));
    EXPECT_THAT(methodFigures(std::vector{labelled("tour-jdk8")}), peakNodes);
    EXPECT_THAT(methodFigures(std::vector{labelled("tour-jdk17")}), testing::Not(peakNodes));
}

TEST(Trend, AxisLabelsKeepWhatTellsRunsApart) {
    const auto shortened = [](const char* one, const char* other) {
        return shortLabels(std::vector<LabelledRun>{{.label = one}, {.label = other}});
    };
    EXPECT_THAT(shortened("compare-base-1-jdk25.log", "compare-changed-1-jdk25.log"), ElementsAre("base", "changed"));
    EXPECT_THAT(shortened("run-1.log", "run-2.log"), ElementsAre("run-1.log", "run-2.log"));
    EXPECT_THAT(shortened("averylongname1", "averylongname2"), ElementsAre("averylongname1", "averylongname2"));
}

TEST(Trend, ManyRunsAreOneSeries) {
    const Chart chart = trendChart(trendOf(std::vector(200, labelled("osr-jdk8")), "compilations"));
    ASSERT_EQ(chart.panels.at(0).series.size(), 1);
    EXPECT_EQ(chart.panels[0].series[0].marks.size(), 200);
}

TEST(Totals, TheJitsCompileTimeIsNoScripts) {
    EXPECT_FALSE(totalOf(sampleRun("text/citime-jdk17.txt.zst"), "script_compile_ms"));
    EXPECT_NEAR(totalOf(sampleRun("systemds/basic.txt.zst"), "script_compile_ms").valueOr(0), 4299, 1e-6);
}

TEST(Totals, RecompilesAreNotKnownWithoutTiersOrTimes) {
    const jitlens::Run& run = sampleRun("text/memstat-stdout-jdk25.txt.zst");
    EXPECT_EQ(totalOf(run, "compilations"), 29);
    EXPECT_FALSE(totalOf(run, "recompiles"));
    EXPECT_EQ(std::ranges::count(run.compilations, true, &Compilation::recompile), 0);
    for (const auto& [table, column] :
         {std::pair("methods", "recompiles"), {"method-tree", "recompiles"}, {"compilations", "recompile"}}) {
        EXPECT_THAT(rowsOf(tableView(table).make(run, {}), {column}), testing::Each("-")) << table;
    }
    EXPECT_TRUE(totalOf(sampleRun("text/printcompilation-notiered-jdk17.txt.zst"), "recompiles"));
}

} // namespace
} // namespace jitlens::test
