#include "sketch.h"
#include "support/support.h"

#include <jitlens/model/error.h>
#include <jitlens/model/method_keys.h>
#include <jitlens/model/method_names.h>

#include <gmock/gmock.h>

#include <set>

namespace jitlens::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::UnorderedElementsAre;

RunPtr recorded(const std::string& name) {
    return {RunPtr(), &sampleRun(name)};
}

std::vector<RunPtr> threeRuns(const std::string& prefix, const std::string& suffix) {
    return {recorded(prefix + "1" + suffix), recorded(prefix + "2" + suffix), recorded(prefix + "3" + suffix)};
}

std::vector<RunPtr> orders(const std::string& side) {
    return threeRuns("hotspot/compare/compare-" + side + "-", "-jdk25.log.zst");
}

std::vector<RunPtr> shop(const std::string& side) {
    return threeRuns("compare/" + side + "-", ".log.zst");
}

std::vector<std::string> changesThatAre(Direction direction, const Comparison& comparison) {
    std::vector<std::string> rows = rowsOf(changesTable(comparison), {"direction", "kind", "method", "callee"});
    std::erase_if(rows, [direction](const std::string& row) { return !row.starts_with(nameOf(direction)); });
    return rows;
}

TEST(Compare, BothPlantedChangesLeadTheList) {
    const Comparison result = compared(orders("base"), orders("changed"));
    EXPECT_THAT(
        changesThatAre(Direction::Worse, result),
        UnorderedElementsAre("worse|no-longer-inlined|Orders.price(int, int)|Orders.tax(int)",
                             "worse|megamorphic|Orders.checkout(Orders$Discount, int)|Orders$Discount.apply(int)"));
    EXPECT_EQ(result.changes[1].direction, Direction::Worse);
    EXPECT_GE(result.changes[0].heat, result.changes[1].heat);
    EXPECT_THAT(rowsOf(changesTable(result), {"explanation"}),
                Contains("Orders.tax grew from 10 to 419 bytes, past FreqInlineSize (325)."));
    EXPECT_TRUE(result.notes.empty());
    EXPECT_TRUE(applyGate(result, {.failOnRegression = true}).failed);
}

TEST(Compare, BetterIsTheMirrorImage) {
    const Comparison result = compared(shop("new"), shop("base"));
    EXPECT_EQ(result.count(Direction::Worse), 0);
    EXPECT_EQ(result.count(Direction::Better), compared(shop("base"), shop("new")).count(Direction::Worse));
    EXPECT_FALSE(applyGate(result, {.failOnRegression = true}).failed);
}

TEST(Compare, FindsEachKindOfRegressionInEditedCallers) {
    EXPECT_THAT(changesThatAre(Direction::Worse, compared(shop("base"), shop("new"))),
                UnorderedElementsAre("worse|no-longer-inlined|Shop.quote(int)|Shop.duty(int)",
                                     "worse|megamorphic|Shop.ship(int)|Shop$Carrier.cost(int)",
                                     "worse|megamorphic|Shop.pack(int)|Shop$Wrap.extra(int)",
                                     "worse|repeated-deopts|Shop.route(int, int)|-",
                                     "worse|no-longer-inlined|Shop.quote(int)|Shop.points(int)",
                                     "worse|compile-failure|Shop.forecast(int)|-",
                                     // These two follow from the growth of forecast.
                                     "worse|no-longer-inlined|Shop.main(String[])|Shop.forecast(int)",
                                     "worse|compile-failure|Shop.main(String[])|-"));
}

TEST(Compare, NoSplitOfIdenticalRunsHasACause) {
    for (const std::vector<RunPtr>& runs : {orders("base"), orders("changed"), shop("base"), shop("new")}) {
        for (std::size_t alone = 0; alone < runs.size(); ++alone) {
            const Comparison result = compared({runs[alone]}, {runs[(alone + 1) % 3], runs[(alone + 2) % 3]});
            EXPECT_EQ(result.count(Direction::Worse) + result.count(Direction::Better), 0);
            EXPECT_THAT(result.notes, ElementsAre(HasSubstr("noise cannot be judged")));
            EXPECT_FALSE(applyGate(result, {.failOnRegression = true}).failed);
        }
    }
}

TEST(Compare, TotalsHaveTheirRange) {
    const Comparison result = compared(orders("base"), orders("changed"));
    std::vector<double> counts;
    for (const RunPtr& run : orders("base")) {
        counts.push_back(*totalOf(*run, "inlined_calls"));
    }
    std::ranges::sort(counts);
    const Spread spread = std::ranges::find(result.totals, "inlined_calls", &ComparedTotal::key)->base;
    EXPECT_THAT(counts, ElementsAre(*spread.low, *spread.median, *spread.high));
    EXPECT_THAT(rowsOf(totalsTable(result), {"total"}), Not(Contains("refinement_ms")));
}

TEST(Compare, ComparesGraalsCounters) {
    const Comparison result = compared({recorded("compare/graal-inline15")}, {recorded("compare/graal-inline60")});
    EXPECT_THAT(rowsOf(totalsTable(result), {"total", "base", "new"}), Contains("graal_inlining_performed|5|22"));
    EXPECT_EQ(result.changes.at(0).kind, ChangeKind::Counter);
    EXPECT_THAT(result.changes[0].method, Not(testing::IsEmpty()));
    EXPECT_THROW(applyGate(result, {.failOnRegression = true}), Error);
}

TEST(Compare, ComparesRuntimeFiguresButNotAcrossSystems) {
    const RunPtr gc = recorded("g1/compare/refine-default.log.zst");
    const Comparison result = compared({gc}, {recorded("g1/compare/refine-on-mutator.log.zst")});
    EXPECT_THAT(rowsOf(totalsTable(result), {"total", "base", "new"}), Contains("precleaned_cards|26|240"));
    EXPECT_TRUE(applyGate(result, {.limits = {parseLimit("precleaned_cards=+100%")}}).failed);
    EXPECT_THROW(applyGate(result, {.failOnRegression = true}), Error);
    const RunPtr script = recorded("systemds/basic.txt.zst");
    EXPECT_THAT(rowsOf(totalsTable(compared({script}, {recorded("systemds/codegen.txt.zst")})), {"total"}),
                Contains("hop_recompile_ms"));
    EXPECT_THROW(compared({gc}, {script}), Error);
    EXPECT_THROW(compared({gc}, orders("base")), Error);
}

TEST(Compare, AGateOverALogThatWasCutShortIsAnError) {
    const std::string log = sampleText("hotspot/compare/compare-changed-1-jdk25.log.zst");
    for (const char* cut : {"<task_queued", "<compilation_log"}) {
        const std::vector<RunPtr> next = {runOf(log.substr(0, log.find(cut)))};
        EXPECT_THROW(applyGate(compared(orders("base"), next), {.failOnRegression = true}), Error) << cut;
    }
}

TEST(Compare, NoGatePassesOnPartOfARun) {
    const auto cutRun = [](const std::string& name, std::size_t percent) {
        const std::string log = sampleText(name);
        return runOf(log.substr(0, log.size() * percent / 100));
    };
    for (const std::size_t percent : {20U, 50U, 95U}) {
        const Comparison result =
            compared(orders("base"), {cutRun("hotspot/compare/compare-base-1-jdk25.log.zst", percent)});
        EXPECT_THROW(applyGate(result, {.failOnRegression = true}), Error) << percent;
        EXPECT_THROW(applyGate(result, {.limits = {parseLimit("traps=+9")}}), Error) << percent;
    }
    const Comparison cut = compared({recorded("jfr/chunks-jdk17.jfr.zst")}, {cutRun("jfr/chunks-jdk17.jfr.zst", 95)});
    EXPECT_THROW(applyGate(cut, {.limits = {parseLimit("compile_ms=+10%")}}), Error);
}

TEST(Compare, AThresholdOnCompilationsLeavesOnlyOtherTotalsToGate) {
    // That recording's threshold let no compilation through, so its diagnostic goes on a run that has some.
    const jitlens::Run& sparse = sampleRun("jfr/default-jdk21.jfr.zst");
    const RunPtr run =
        Sketch().compiled().diagnosed({sparse.messageAbout(Gap::HiddenCompilations), Gap::HiddenCompilations});
    const Comparison result = compared({run}, {run});
    EXPECT_THROW(applyGate(result, {.failOnRegression = true}), Error);
    EXPECT_THROW(applyGate(result, {.limits = {parseLimit("compilations=+10%")}}), Error);
    EXPECT_FALSE(applyGate(result, {.limits = {parseLimit("traps=+0")}}).failed);
}

TEST(Compare, AGateNeedsInliningOrTraps) {
    const RunPtr run = recorded("text/printcompilation-jdk17.txt.zst");
    EXPECT_THAT(compared({run}, {run}).notes, Contains("Not compared: no run records inlining or traps."));
    EXPECT_THROW(applyGate(compared({run}, {run}), {.failOnRegression = true}), Error);
    EXPECT_FALSE(applyGate(compared({run}, {run}), {.limits = {parseLimit("failed=+0")}}).failed);
}

TEST(Compare, ASmallBaseDoesNotVouchForAnotherProgram) {
    const Comparison result =
        compared({recorded("hotspot/osr-jdk21.log.zst")}, {recorded("hotspot/tour-jdk21.log.zst")});
    EXPECT_THAT(result.blindSpot, HasSubstr("occur in every base run"));
}

TEST(Compare, AGateNeedsTheTasksOfTheTopTier) {
    const std::string log = sampleText("hotspot/compare/compare-changed-1-jdk25.log.zst");
    const std::size_t from = log.find("<start_compile_thread name='C2");
    const RunPtr cut = runOf(log.substr(0, from) + log.substr(log.find("</compilation_log>", from)));
    EXPECT_THROW(applyGate(compared({cut}, {cut}), {.failOnRegression = true}), Error);
    // Its top-tier code has no calls, which is not the same as not knowing them.
    const RunPtr loop = recorded("hotspot/osr-jdk21.log.zst");
    EXPECT_FALSE(applyGate(compared({loop}, {loop}), {.failOnRegression = true}).failed);
}

TEST(Compare, MergesTheTwoInliningTrees) {
    const Comparison result = compared(orders("base"), orders("changed"));
    const Change& tax = *std::ranges::find(result.changes, "Orders.tax(int)", &Change::callee);
    EXPECT_THAT(rowsOf(mergedInlining(tax.basePlace, tax.nextPlace), {"callee", "difference", "base", "new"}),
                ElementsAre("Orders.tax(int)|≠ verdict, 10 → 419 bytes|inlined|refused",
                            "Orders.shipping(int)|-|inlined|inlined"));
    EXPECT_THAT(rowsOf(mergedInlining(tax.basePlace, {}), {"difference"}), ElementsAre("− base only", "− base only"));
}

TEST(Compare, MarkdownKeepsNamesAsText) {
    Comparison result = compared(orders("base"), orders("changed"));
    result.changes[0].method = "A.`<b>|x";
    result.changes[0].explanation = "<img> | [a](b) @team\n# c";
    std::string text;
    writeComparison(result, {}, ComparisonFormat::Markdown, false, [&text](std::string_view piece) { text += piece; });
    EXPECT_THAT(text, HasSubstr(R"(A.\`\<b\>\|x)"));
    EXPECT_THAT(text, HasSubstr(R"(\<img\> \| \[a\](b) \@&#8203;team)"));
    EXPECT_THAT(text, Not(HasSubstr("\n# c")));
}

TEST(MethodKeys, DropNumbersAndAddresses) {
    for (const char* name : {"a.B$$Lambda$4", "a.B$$Lambda$4/0x0000000800061040", "a.B$$Lambda$86/1445877619",
                             "a.B$$Lambda/0x000000002f041800", "a.B$$Lambda$7.0x0000000800061040"}) {
        EXPECT_EQ(stableClassName(name), "a.B$$Lambda");
    }
    EXPECT_EQ(stableClassName("com.sun.proxy.$Proxy12"), "com.sun.proxy.$Proxy");
    EXPECT_EQ(stableClassName("a.B$1"), "a.B$1");
}

TEST(MethodKeys, TellLambdasApartAndMatchThemAcrossJdks) {
    const jitlens::Run& older = sampleRun("hotspot/lambdas-jdk11.log.zst");
    const jitlens::Run& newer = sampleRun("hotspot/lambdas-jdk25.log.zst");
    std::set<MethodId> lambdas;
    std::set<MethodId> counterparts;
    for (const Compilation& code : newer.compilations) {
        if (newer.index<MethodNames>().full(code.method).starts_with("Lambdas$$Lambda")) {
            const std::string_view key = newer.index<MethodKeys>().of(code.method);
            EXPECT_THAT(key, Not(HasSubstr("0x")));
            EXPECT_EQ(newer.index<MethodKeys>().find(key), code.method);
            const MethodId counterpart = older.index<MethodKeys>().match(newer, code.method);
            EXPECT_EQ(older.index<MethodKeys>().of(counterpart), key);
            lambdas.insert(code.method);
            counterparts.insert(counterpart);
        }
    }
    EXPECT_GE(lambdas.size(), 3);
    EXPECT_EQ(counterparts.size(), lambdas.size());
}

TEST(MethodKeys, MatchALogWithoutParametersUnlessOverloadsMakeThatAGuess) {
    RunBuilder exact;
    const MethodId only = exact.method("A", "only", "(I)V");
    const MethodId overload = exact.method("A", "twice", "(I)V");
    exact.method("A", "twice", "(J)V");
    RunBuilder bare;
    const MethodId bareOnly = bare.method("A", "only", "");
    const MethodId bareTwice = bare.method("A", "twice", "");
    EXPECT_EQ(exact.run().index<MethodKeys>().match(bare.run(), bareOnly), only);
    EXPECT_FALSE(exact.run().index<MethodKeys>().match(bare.run(), bareTwice));
    EXPECT_EQ(bare.run().index<MethodKeys>().match(exact.run(), overload), bareTwice);
}

} // namespace
} // namespace jitlens::test
