#include "log_text.h"

namespace jitlens::test {
namespace {

using testing::Contains;
using testing::ElementsAre;

std::vector<std::string> treeOf(std::string_view body) {
    return tableRows("inlining", *runOf(logWith("", taskWith(body))), {},
                     {"depth", "caller", "bci", "callee", "verdict", "reason"});
}

} // namespace

TEST(HotSpotInlining, C1TreeIsAsTheLogHasIt) {
    EXPECT_THAT(
        tableRows("inlining", sampleRun("hotspot/tour-jdk17.log.zst"), 2,
                  {"depth", "caller", "bci", "callee", "verdict", "reason", "callee_bytes", "count"}),
        ElementsAre(
            "1|java.lang.String.hashCode()|17|java.lang.String.isLatin1()|inlined|inline|19|-",
            "1|java.lang.String.hashCode()|27|java.lang.StringLatin1.hashCode(byte[])|refused|callee is too large|42|-",
            "1|java.lang.String.hashCode()|37|java.lang.StringUTF16.hashCode(byte[])|refused|not inlineable|-|-"));
}

TEST(HotSpotInlining, BimorphicBodiesComeInReverseAndKeepTheirNodes) {
    EXPECT_THAT(
        tableRows("inlining", sampleRun("hotspot/tour-jdk8.log.zst"), 77,
                  {"bci", "callee", "verdict", "count", "nodes_added", "receiver", "receiver_count", "receiver2"}),
        ElementsAre("1|Tour$Square.area()|inlined|67865|11|Tour$Square|33933|Tour$Circle",
                    "1|Tour$Circle.area()|inlined|67865|79|Tour$Square|33933|Tour$Circle"));
}

TEST(HotSpotInlining, AMegamorphicCallIsVirtualWithOrWithoutAVerdict) {
    const std::vector<std::string_view> keys = {"callee", "verdict", "reason"};
    EXPECT_THAT(tableRows("inlining", sampleRun("hotspot/tour-jdk8.log.zst"), 78, keys),
                ElementsAre("Tour$Shape.area()|virtual|-"));
    EXPECT_THAT(tableRows("inlining", sampleRun("hotspot/tour-jdk17.log.zst"), 82, keys),
                ElementsAre("Tour$Shape.area()|virtual|virtual call"));
}

TEST(HotSpotInlining, EveryBodyOfTheLastAttemptIsOneRowUnderItsCaller) {
    for (const char* name :
         {"hotspot/excerpt-late-retry-jdk21.log.zst", "hotspot/tour-jdk8.log.zst", "hotspot/lambdas-jdk25.log.zst"}) {
        const jitlens::Run& run = sampleRun(name);
        const std::string text = sampleText(name);
        for (const Compilation& compilation : run.compilations) {
            if (compilation.outcome != Outcome::Installed) {
                continue;
            }
            std::string_view task = std::string_view(text).substr(compilation.log.offset, compilation.log.length);
            task.remove_prefix(task.rfind("<failure") + 1);
            std::size_t bodies = 1;
            for (const CallSiteId id : compilation.callSites) {
                const CallSite& site = run.callSites[id];
                bodies += site.verdict == Verdict::Inlined ? 1 : 0;
                ASSERT_EQ(site.caller, site.parent ? run.callSites[site.parent].callee : compilation.method)
                    << *compilation.compileId;
                ASSERT_EQ(site.depth, site.parent ? run.callSites[site.parent].depth + 1 : 1);
            }
            EXPECT_EQ(bodies, occurrences(task, "<parse ")) << name << ' ' << *compilation.compileId;
        }
    }
}

TEST(HotSpotInlining, TheCallForOtherReceiversIsAFurtherTargetWhenItComesLate) {
    const auto rows = tableRows("inlining", sampleRun("hotspot/excerpt-late-retry-jdk21.log.zst"), 5684,
                                {"depth", "bci", "callee", "verdict", "late"});
    const auto predicted = std::ranges::find(rows, "5|295|java.util.HashMap.afterNodeInsertion(boolean)|inlined|false");
    ASSERT_NE(predicted, rows.end());
    EXPECT_EQ(predicted[1], "5|295|java.util.LinkedHashMap.afterNodeInsertion(boolean)|refused|true");
}

TEST(HotSpotInlining, IntrinsicsAndPostponedCallsAreNotInlined) {
    EXPECT_THAT(
        treeOf("<parse method='10'>\n<bc bci='1'/>\n<call method='11' count='5'/>\n<intrinsic id='_max' nodes='4'/>\n"
               "<bc bci='2'/>\n<call method='12' instr='invokestatic'/>\n<inline_success reason='intrinsic'/>\n"
               "<bc bci='3'/>\n<call method='13' count='5'/>\n<inline_success reason='inline (hot)'/>\n<inline_id "
               "id='77'/>\n"
               "<direct_call bci='3'/>\n</parse>\n"),
        ElementsAre("1|A.root()|1|A.a()|intrinsic|_max", "1|A.root()|2|A.b()|intrinsic|intrinsic",
                    "1|A.root()|3|A.c()|postponed|inline (hot)"));
}

TEST(HotSpotInlining, ALateBodyGoesUnderItsSiteByIdOrByChain) {
    const std::string early =
        "<parse method='10'>\n<bc bci='1'/>\n<call method='11' count='5'/>\n<inline_success reason='hot'/>\n"
        "<parse method='11'>\n<bc bci='4'/>\n<call method='12' count='5'/>\n<inline_success reason='hot'/>\n"
        "<inline_id id='24189255813067'/>\n<direct_call bci='4'/>\n</parse>\n"
        "<bc bci='9'/>\n<call method='14' count='5'/>\n<inline_fail reason='too big'/>\n</parse>\n";
    const std::string body =
        "<parse method='12'>\n<bc bci='6'/>\n<call method='13' count='5'/>\n<inline_fail reason='cold'/>\n</parse>\n";
    const auto tree = ElementsAre("1|A.root()|1|A.a()|inlined|hot", "2|A.a()|4|A.b()|inlined|hot",
                                  "3|A.b()|6|A.c()|refused|cold", "1|A.root()|9|A.d()|refused|too big");
    EXPECT_THAT(treeOf(early + "<late_inline method='12'  inline_id='24189255813067'>\n</late_inline>\n" + body), tree);
    EXPECT_THAT(
        treeOf(early +
               "<late_inline method='12'>\n<jvms bci='4' method='11'/>\n<jvms bci='1' method='10'/>\n</late_inline>\n" +
               body),
        tree);
}

TEST(HotSpotInlining, ACallDuringTheOptimiserIsUnplaced) {
    EXPECT_THAT(
        treeOf("<parse method='10'>\n<bc bci='9'/>\n<call method='11' count='5'/>\n<inline_fail reason='too "
               "big'/>\n</parse>\n"
               "<phase name='optimizer' nodes='9'>\n<call method='12' count='5'/>\n<inline_fail reason='cold'/>\n"
               "<call method='13' count='5'/>\n<inline_fail reason='colder'/>\n</phase>\n"),
        ElementsAre("1|A.root()|9|A.a()|refused|too big", "1|-|-|A.b()|refused|cold", "1|-|-|A.c()|refused|colder"));
}

TEST(HotSpotInlining, ARetryDropsTheAttemptAndItsLateSites) {
    EXPECT_THAT(treeOf("<parse method='10'>\n<bc bci='1'/>\n<call method='11' count='5'/>\n<inline_success "
                       "reason='hot'/>\n<inline_id id='5'/>\n</parse>\n"
                       "<late_inline method='11' inline_id='5'>\n<jvms bci='1' method='10'/>\n</late_inline>\n"
                       "<failure reason='retry without escape analysis' phase='compile'/>\n"
                       "<parse method='10'>\n<bc bci='2'/>\n<call method='12' count='1,21666e+06'/>\n<inline_fail "
                       "reason='cold'/>\n</parse>\n"),
                ElementsAre("1|A.root()|2|A.b()|refused|cold"));
}

TEST(HotSpotInlining, EliminationsKeepTheirPlace) {
    const jitlens::Run& run = sampleRun("hotspot/escape-jdk21.log.zst");
    const std::string text = sampleText("hotspot/escape-jdk21.log.zst");
    EXPECT_EQ(std::ranges::count(run.annotations, AnnotationKind::EliminatedLock, &Annotation::kind),
              occurrences(text, "<eliminate_lock"));
    std::size_t allocations = 0;
    for (const Annotation& each : run.annotations) {
        if (each.kind == AnnotationKind::EliminatedAllocation) {
            ++allocations;
            EXPECT_TRUE(each.text && each.bci);
            EXPECT_EQ(each.method,
                      each.frame ? run.callSites[each.frame].callee : run.compilations[each.compilation].method);
        }
    }
    EXPECT_GT(allocations, 0U);
    EXPECT_EQ(allocations, occurrences(text, "<eliminate_allocation"));
}

TEST(HotSpotInlining, ATrapInACalleesAnalysisIsNotTheCallers) {
    const RunPtr run = runOf(logWith(
        "", taskWith("<parse method='10'>\n<bc bci='2'/>\n<uncommon_trap method='11' bci='27' reason='unloaded'/>\n"
                     "<uncommon_trap bci='2' reason='null_check'/>\n</parse>\n")));
    ASSERT_EQ(run->annotations.size(), 1U);
    EXPECT_EQ(run->annotations[0].bci, 2);
}

TEST(HotSpotInlining, Jdk7sC1MarksNoBodies) {
    const auto inlined = [](int bci, int method) {
        return "<bc code='183' bci='" + std::to_string(bci) + "'/>\n<call method='" + std::to_string(method) +
               "' instr='invokespecial'/>\n<inline_success reason='known'/>\n";
    };
    const RunPtr run = runOf(logWith("", replaced(taskWith("<parse method='10'>\n" + inlined(16, 11) + inlined(3, 12) +
                                                           inlined(20, 13) + "</parse>\n"),
                                                  "flags='1' bytes='50'", "flags='1' bytes='7'")));
    EXPECT_THAT(tableRows("inlining", *run, {}, {"depth", "caller", "bci", "callee", "verdict"}),
                ElementsAre("1|A.root()|16|A.a()|inlined", "2|A.a()|3|A.b()|inlined", "1|A.root()|20|A.c()|inlined"));
    EXPECT_THAT(diagnosticsOf(*run), ElementsAre(testing::HasSubstr("inferred")));
    EXPECT_THAT(tableRows("inlining", sampleRun("hotspot/tour-jdk7.log.zst"), {}, {"verdict", "reason"}),
                testing::AllOf(Contains("inlined|receiver is statically known"),
                               testing::Not(Contains("postponed|receiver is statically known"))));
}

TEST(HotSpotInlining, ACallCutOffBeforeItsVerdictIsNotRefused) {
    const std::string log =
        logWith("", taskWith("<parse method='10'>\n<bc bci='2'/>\n<call method='12' count='5'/>\n"));
    EXPECT_THAT(tableRows("inlining", *runOf(log.substr(0, log.find("<task_done"))), {}, {"verdict", "reason"}),
                ElementsAre("postponed|the log ends before the verdict"));
}

TEST(HotSpotInlining, ARealCountIsANumber) {
    const RunPtr run = runOf(logWith(
        "", taskWith("<parse method='10'>\n<bc bci='2'/>\n<call method='12' count='1,21666e+06'/>\n</parse>\n")));
    EXPECT_THAT(tableRows("inlining", *run, {}, {"count"}), Contains("1216660"));
}

} // namespace jitlens::test
