#include "core/run_builder.h"
#include "model/findings/views_of.h"

#include <jitlens/model/error.h>
#include <jitlens/model/inlining_reasons.h>

#include <numeric>
#include <set>

namespace jitlens::test {
namespace {

const Run& orders() {
    return hotspotRun("compare/compare-changed-1-jdk25");
}

std::string limitIn(std::string_view version, std::string_view arguments, std::string_view flag) {
    RunBuilder builder;
    builder.run().vm.version = builder.string(version);
    builder.run().vm.mainClass = builder.string("Main");
    builder.setJvmArguments(arguments);
    return vmLimit(builder.run(), flag).text();
}

Chart chartOf(std::string_view name, std::initializer_list<const Run*> runs, const Query& query = {}) {
    std::vector<LabelledRun> labelled;
    for (const Run* run : runs) {
        labelled.push_back({RunPtr(RunPtr(), run), "run " + std::to_string(labelled.size())});
    }
    return chartView(name).make(labelled, query);
}

double lengthOf(const Panel& panel, std::string_view name) {
    const auto series = std::ranges::find(panel.series, name, &Series::name);
    return series == panel.series.end()
               ? 0
               : std::accumulate(series->marks.begin(), series->marks.end(), 0.0,
                                 [](double sum, const Mark& mark) { return sum + mark.value - mark.base; });
}

std::vector<std::string> panelTitles(const Chart& chart) {
    std::vector<std::string> titles;
    std::ranges::transform(chart.panels, std::back_inserter(titles), &Panel::title);
    return titles;
}

TEST(InliningReasons, ExplainEveryReasonInTheSamples) {
    for (const char* name : {"hotspot/tour-jdk8.log.zst", "hotspot/tour-jdk17.log.zst", "hotspot/lambdas-jdk11.log.zst",
                             "hotspot/lambdas-jdk25.log.zst", "hotspot/excerpt-late-retry-jdk21.log.zst",
                             "text/printinlining-jdk25.txt.zst", "jfr/tour-jdk25.jfr.zst",
                             "graal/graalvm23/log-decisions/stdout.txt.zst", "graal/jdk11/trace/stdout.txt.zst"}) {
        const auto& run = sampleRun(name);
        EXPECT_FALSE(run.callSites.empty()) << name;
        std::set<std::string_view> unexplained;
        for (const CallSiteId id : run.callSites.ids()) {
            const InliningReason reason = inliningReason(run, id);
            if (run.callSites[id].verdict != Verdict::Intrinsic && !reason.text.empty() && reason.meaning.empty()) {
                unexplained.insert(reason.text);
            }
        }
        EXPECT_THAT(unexplained, IsEmpty()) << name;
    }
}

TEST(InliningReasons, TellTheCompilersApart) {
    EXPECT_EQ(inliningReason("inlining too deep", Compiler::C1).flag, "C1MaxInlineLevel");
    EXPECT_EQ(inliningReason("inlining too deep", Compiler::C2).flag, "MaxInlineLevel");
    EXPECT_TRUE(inliningReason("inlining too deep", Compiler::C2).isDepth());
    EXPECT_TRUE(inliningReason("relevance-based (relevance=1.0, nodes=400 > 300)", Compiler::Graal).isSize());
    EXPECT_EQ(inliningReason("new words (x)", Compiler::C2).text, "new words (x)");
}

TEST(InliningReasons, GiveTheLimitOfTheRunsJdkAndFlags) {
    EXPECT_EQ(limitIn("25.472-b08", "", "MaxInlineLevel"), "MaxInlineLevel = 9 levels (default)");
    EXPECT_EQ(limitIn("11.0.30+7", "", "C1MaxInlineLevel"), "MaxInlineLevel = 15 levels (default)");
    EXPECT_EQ(limitIn("17.0.15+6", "", "C1MaxInlineLevel"), "C1MaxInlineLevel = 9 levels (default)");
    EXPECT_EQ(limitIn("11.0.30+7", "", "InlineSmallCode"), "InlineSmallCode = 2,000 bytes (default)");
    EXPECT_EQ(limitIn("21.0.10+7", "-XX:-TieredCompilation", "InlineSmallCode"),
              "InlineSmallCode = 1,000 bytes (default)");
    EXPECT_EQ(limitIn("21.0.10+7", "-XX:InlineSmallCode=4k", "InlineSmallCode"),
              "InlineSmallCode = 4,096 bytes (set; the default is 2,500)");
    EXPECT_EQ(limitIn("21.0.10+7", "-XX:FreqInlineSize=0x100", "FreqInlineSize"),
              "FreqInlineSize = 256 bytes (set; the default is 325)");
    EXPECT_EQ(limitIn("23+37", "-Djdk.graal.MaximumInliningSize=15", "MaximumInliningSize"),
              "MaximumInliningSize = 15 nodes (set; the default is 300)");
    EXPECT_EQ(limitIn("", "", "MaxInlineLevel"), "MaxInlineLevel");
}

TEST(InliningReasons, CallMegamorphicWhatTwoReceiversCoverUnderNineTenths) {
    EXPECT_TRUE(isMegamorphic({.count = 1000, .firstCount = 800, .secondCount = 99}));
    EXPECT_FALSE(isMegamorphic({.count = 1000, .firstCount = 800, .secondCount = 100}));
    EXPECT_FALSE(isMegamorphic({.firstCount = 1, .secondCount = 1}));
}

TEST(Refusals, GroupByReasonCalleeAndSiteWithEachSiteCountedOnce) {
    const Table table = tableView("refusals").make(orders(), named("Orders.tax"));
    EXPECT_THAT(rowsOf(table, {"name", "compiler", "count", "sites", "refusals"}),
                ElementsAre("hot method too big|C2|199489|1|3", "Orders.tax(int)|C2|199489|1|3",
                            "in Orders.price @ 2|C2|199489|1|3", "callee is too large|C1|-|1|2",
                            "Orders.tax(int)|C1|-|1|2", "in Orders.price @ 2|C1|-|1|2"));
    EXPECT_EQ(table.depth(2), 2);
    EXPECT_EQ(table.place(2).topic, Topic::Code);
    EXPECT_THAT(viewRows("refusals", orders(), {"name"}, between(0, 1)), IsEmpty());
}

TEST(Refusals, NameAVirtualCallThatJdk8LeavesUnexplained) {
    EXPECT_THAT(viewRows("refusals", hotspotRun("tour-jdk8"), {"name", "level"}), Contains("virtual call|reason"));
}

TEST(Callers, ListEachDecisionAboutAMethod) {
    const auto& run = orders();
    const MethodId tax = tableView("callees").make(run, named("Orders.tax")).place(0).method;
    for (const Query& query : {named("Orders.tax"), Query{.method = tax}}) {
        EXPECT_THAT(viewRows("callers", run, {"compile_id", "reason", "count"}, query),
                    ElementsAre("45|hot method too big|199489", "46|hot method too big|199489",
                                "44|hot method too big|127892", "20|callee is too large|-",
                                "37|callee is too large|-"));
    }
    EXPECT_THAT(viewRows("callees", run, {"callee", "inlined", "refused", "callee_bytes"}),
                Contains("Orders.tax(int)|0|5|419"));
}

TEST(InliningTables, ShowReceiversIntrinsicsAndEliminations) {
    EXPECT_THAT(
        viewRows("receivers", hotspotRun("tour-jdk17"), {"caller", "shape"}, named("morphic")),
        AllOf(Contains("Tour.bimorphic(Tour$Shape)|bimorphic"), Contains("Tour.megamorphic(Tour$Shape)|megamorphic")));
    EXPECT_THAT(viewRows("receivers", hotspotRun("compare/compare-base-1-jdk25"),
                         {"shape", "receiver", "receiver_percent"}, named("checkout")),
                ElementsAre("monomorphic|Orders$None|100"));
    EXPECT_EQ(viewRows("intrinsics", orders(), {"callee", "intrinsic", "uses"}).at(0),
              "java.lang.Math.max(int, int)|_max|7");
    EXPECT_THAT(viewRows("eliminations", hotspotRun("escape-jdk21"), {"kind", "what", "method", "bci", "compilations"}),
                AllOf(Contains("allocation|Escape$Point|Escape.scalarReplaced(int)|9|2"),
                      Contains("lock|already held|Escape$Counter.get()|-1|2"), Each(Not(HasSubstr("|-|")))));
}

TEST(InliningTables, CountNoZeroForAVerdictThatTheLogLeavesOut) {
    const auto& recording = sampleRun("jfr/tour-jdk25.jfr.zst");
    const Query square = {.filter = {.methodText = "Square.area", .tier = Tier::Optimised}};
    EXPECT_THAT(viewRows("callees", recording, {"inlined", "refused", "virtual", "intrinsic"}, square),
                ElementsAre("9|0|-|-"));
    EXPECT_THAT(tableView("intrinsics").make(recording, {}).notRecorded.value().sentence, HasSubstr("C2's"));
    EXPECT_THAT(viewRows("callees", hotspotRun("tour-jdk25"), {"virtual", "intrinsic"}, square), ElementsAre("0|0"));
}

TEST(InliningTables, SayWhatWouldRecordThem) {
    for (const char* name :
         {"refusals", "callees", "callers", "receivers", "intrinsics", "eliminations", "inlining-counters"}) {
        const Table table = tableView(name).make(sampleRun("text/printcompilation-jdk17.txt.zst"), {});
        EXPECT_THAT(table.notRecorded.value_or(NotRecorded()).flags, Not(IsEmpty())) << name;
    }
    EXPECT_THAT(
        tableView("refusals").make(sampleRun("graal/graalvm23/full"), {}).notRecorded.value_or(NotRecorded()).flags,
        HasSubstr("TraceInlining"));
}

TEST(InliningChart, AgreesWithTheTotalAndAccountsForEveryRefusal) {
    const auto& run = hotspotRun("tour-jdk25");
    const Chart chart = chartOf("inlining", {&run});
    ASSERT_EQ(chart.panels.size(), 3);
    EXPECT_EQ(Maybe<double>(lengthOf(chart.panels[0], "inlined")), totalOf(run, "inlined_calls"));
    for (const char* verdict : {"refused", "virtual"}) {
        EXPECT_GT(lengthOf(chart.panels[0], verdict), 0);
        EXPECT_EQ(lengthOf(chart.panels[1], verdict) + lengthOf(chart.panels[2], verdict),
                  lengthOf(chart.panels[0], verdict));
    }
}

TEST(InliningChart, SetsRunsSideBySide) {
    const Chart chart = chartOf("inlining", {&hotspotRun("compare/compare-base-1-jdk25"), &orders()});
    EXPECT_THAT(chart.panels.at(0).domain.categories, ElementsAre("run 0", "run 1"));
    const Panel& reasons = chart.panels.at(1);
    EXPECT_EQ(reasons.domain.categories.at(0), "C2: hot method too big");
    EXPECT_EQ(reasons.series.at(0).marks.at(0).value, 0);
    EXPECT_EQ(reasons.series.at(1).marks.at(0).value, 3);
}

TEST(InliningChart, ShowsGraalsCountersAtEachLevelThatWasRecorded) {
    const auto& full = sampleRun("graal/graalvm23/full");
    const auto& scopes = sampleRun("graal/jdk9/scopes-csv");
    EXPECT_THAT(panelTitles(chartOf("inlining", {&full})), Contains("Graal's counters by method"));
    EXPECT_THAT(panelTitles(chartOf("inlining", {&full}, named("Shapes.total"))),
                Contains("Graal's counters by compilation"));
    EXPECT_THAT(panelTitles(chartOf("inlining", {&scopes})),
                ElementsAre("Graal's counters", "Graal's counters by scope"));
    const Chart both = chartOf("inlining", {&full, &scopes});
    EXPECT_EQ(lengthOf(both.panels.back(), "InliningConsidered"), 29 + 26);
    EXPECT_THAT(both.note, HasSubstr("no success rate"));
    EXPECT_THAT(viewRows("inlining-counters", full, {"level", "name", "considered", "runs", "performed"}),
                AllOf(Contains("run|Whole run|29|26|26"), Contains("method|Shapes.total|24|21|21")));
    EXPECT_EQ(viewRows("inlining-counters", sampleRun("graal/jdk11/scoped"), {"considered"}).at(0), "-");
}

TEST(InliningTree, NestsEachBodyInItsCaller) {
    const auto& run = sampleRun("findings/troubles-jdk25.log.zst");
    const Chart chart = chartOf("inlining-tree", {&run}, {.compileId = 16});
    const Series& bodies = chart.panels.at(0).series.at(1);
    ASSERT_EQ(bodies.marks.size(), 5);
    EXPECT_EQ(*chart.panels[0].series[0].marks.at(0).until, 7 + 7 + 7 + 7 + 7 + 8);
    EXPECT_EQ(*bodies.marks[0].until, 7 + 7 + 7 + 7 + 8);
    EXPECT_EQ(bodies.marks[4].value, 5);
    EXPECT_EQ(*bodies.marks[4].until, 8);
    EXPECT_THAT(bodies.label(4), StartsWith("Troubles.level6"));
}

TEST(InliningTree, DrawsNodesOnlyWhereTheyWereRecorded) {
    EXPECT_EQ(chartOf("inlining-tree", {&hotspotRun("tour-jdk25")}, {.metric = "nodes"}).panels.size(), 1);
    const Chart without = chartOf("inlining-tree", {&hotspotRun("tour-jdk17")}, {.metric = "nodes"});
    EXPECT_TRUE(without.panels.empty() && without.notRecorded);
    EXPECT_THROW(chartOf("inlining-tree", {&orders()}, {.metric = "time"}), UsageError);
}

} // namespace
} // namespace jitlens::test
