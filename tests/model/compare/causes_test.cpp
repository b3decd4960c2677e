#include "sketch.h"

#include <jitlens/model/error.h>

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

RunPtr calling(const Sketch::Call& call, std::string_view arguments = {}) {
    return Sketch(arguments).compiled().calls(call);
}

RunPtr refusing(std::string_view reason, std::int32_t bytes, std::string_view arguments = {}) {
    return calling({Verdict::Refused, reason, bytes}, arguments);
}

Sketch::Call virtualCall(std::vector<std::int32_t> profile, std::int32_t bci = 1) {
    return {.verdict = Verdict::Virtual, .reason = "virtual call", .bci = bci, .profile = std::move(profile)};
}

TEST(Causes, GrowthCountsOnlyWhereItExplainsTheRefusal) {
    const RunPtr small = calling({});
    EXPECT_THAT(verdictsOf(compared({small}, {refusing("hot method too big", 400)})),
                ElementsAre("worse no-longer-inlined"));
    EXPECT_THAT(verdictsOf(compared({refusing("hot method too big", 400)}, {small})),
                ElementsAre("better newly-inlined"));
    EXPECT_THAT(verdictsOf(compared({small}, {refusing("never executed", 400)})),
                ElementsAre("neutral no-longer-inlined"));
    // It was past the limit for cold calls already: the call is colder, not the callee too large.
    EXPECT_THAT(verdictsOf(compared({calling({.bytes = 100})}, {refusing("too big", 101)})),
                ElementsAre("neutral no-longer-inlined"));
}

TEST(Causes, AChangeMustHoldInEveryRun) {
    const RunPtr small = calling({});
    const RunPtr large = refusing("hot method too big", 400);
    EXPECT_THAT(verdictsOf(compared({small, small}, {large, small})), ElementsAre("unstable call"));
    EXPECT_THAT(verdictsOf(compared({small, small}, {large, Sketch().compiled()})), ElementsAre("unstable call"));
    EXPECT_THAT(verdictsOf(compared({small}, {Sketch().compiled()})), ElementsAre("unstable call"));
    EXPECT_THAT(verdictsOf(compared({small, small}, {small, Sketch().compiled()})), IsEmpty());
}

TEST(Causes, AFlagMustGovernThatDecisionAndMoveTheRightWay) {
    const RunPtr base = calling({.bytes = 200});
    const Comparison tightened = compared({base}, {refusing("hot method too big", 200, "-XX:FreqInlineSize=100")});
    EXPECT_THAT(verdictsOf(tightened), ElementsAre("worse no-longer-inlined", "neutral flag"));
    EXPECT_THAT(tightened.changes[0].explanation, HasSubstr("FreqInlineSize went from 325 to 100"));
    for (const RunPtr& next :
         {refusing("too big", 200, "-XX:FreqInlineSize=100"), refusing("too big", 200, "-XX:MaxInlineSize=30"),
          refusing("already compiled into a big method", 200, "-XX:InlineSmallCode=9000")}) {
        EXPECT_THAT(verdictsOf(compared({base}, {next})), ElementsAre("neutral flag", "neutral no-longer-inlined"));
    }
}

TEST(Causes, AFlagMustBeEqualWithinEachSide) {
    EXPECT_THAT(
        verdictsOf(compared({calling({.bytes = 200})}, {refusing("hot method too big", 200, "-XX:FreqInlineSize=100"),
                                                        refusing("hot method too big", 200, "-XX:FreqInlineSize=90")})),
        ElementsAre("neutral no-longer-inlined", "unstable flag"));
}

TEST(Causes, ACompileCommandIsACause) {
    const Comparison result = compared(
        {calling({})}, {refusing("disallowed by CompileCommand", 20, "-XX:CompileCommand=dontinline,B::callee")});
    EXPECT_THAT(verdictsOf(result), ElementsAre("worse no-longer-inlined", "neutral flag"));
    EXPECT_THAT(result.changes[0].explanation, HasSubstr("dontinline,B::callee"));
}

TEST(Causes, LoggingFlagsAreNoDifference) {
    EXPECT_THAT(verdictsOf(compared({calling({}, "-XX:LogFile=a.log")},
                                    {calling({}, "-XX:LogFile=b.log -XX:+PrintCompilation -Xlog:gc "
                                                 "-XX:CompileCommand=MemStat,*.*,print -Dgraal.MetricsFile=m.csv")})),
                IsEmpty());
}

TEST(Causes, MegamorphicNeedsOneReceiverBeforeAndAHotSpreadAfter) {
    const RunPtr single = calling({.profile = {9000, 9000, 0}});
    const RunPtr many = calling(virtualCall({6000, 2000, 2000}));
    EXPECT_THAT(verdictsOf(compared({single}, {many})), ElementsAre("worse megamorphic"));
    EXPECT_THAT(verdictsOf(compared({many}, {single})), ElementsAre("better monomorphic"));
    const auto unexplained = ElementsAre("neutral no-longer-inlined");
    EXPECT_THAT(verdictsOf(compared({single}, {calling(virtualCall({4999, 1000, 1000}))})), unexplained);
    EXPECT_THAT(verdictsOf(compared({single}, {calling(virtualCall({9000, 4100, 4000}))})), unexplained);
    EXPECT_THAT(verdictsOf(compared({calling({.profile = {9000, 8500, 500}})}, {many})), unexplained);
}

TEST(Causes, AProfileThatOnlyGrewLongerIsNoCause) {
    const RunPtr early = calling({.profile = {5000, 5000, 0}});
    EXPECT_THAT(verdictsOf(compared({early}, {calling(virtualCall({13451, 11970, 20}))})),
                ElementsAre("neutral no-longer-inlined"));
}

TEST(Causes, TwoCallsOfOneMethodArePairedInOrderAfterAnEdit) {
    const RunPtr base =
        Sketch({}, 50).compiled().calls({.bci = 5, .profile = {9000, 9000, 0}}).calls(virtualCall({6000, 10, 10}, 20));
    const RunPtr moved =
        Sketch({}, 65).compiled().calls({.bci = 20, .profile = {9000, 9000, 0}}).calls(virtualCall({6000, 10, 10}, 35));
    const RunPtr spread =
        Sketch({}, 65).compiled().calls(virtualCall({6000, 10, 10}, 20)).calls(virtualCall({6000, 10, 10}, 35));
    EXPECT_THAT(verdictsOf(compared({base}, {moved})), IsEmpty());
    const Comparison result = compared({base}, {spread});
    ASSERT_THAT(verdictsOf(result), ElementsAre("worse megamorphic"));
    EXPECT_EQ(result.changes[0].bci, 20);
}

TEST(Causes, RepeatedDeoptimisationNeedsSixAndThreeTimesTheBase) {
    const auto storm = [](int times) -> RunPtr { return Sketch().deoptimised(times); };
    EXPECT_THAT(verdictsOf(compared({storm(0), storm(2)}, {storm(6), storm(9)})), ElementsAre("worse repeated-deopts"));
    EXPECT_THAT(verdictsOf(compared({storm(6)}, {storm(0)})), ElementsAre("better repeated-deopts"));
    EXPECT_THAT(verdictsOf(compared({storm(0)}, {storm(5)})), IsEmpty());
    EXPECT_THAT(verdictsOf(compared({storm(2)}, {storm(6)})), ElementsAre("unstable repeated-deopts"));
    EXPECT_THAT(verdictsOf(compared({storm(3)}, {storm(8)})), IsEmpty());
    EXPECT_THAT(verdictsOf(compared({storm(0)}, {storm(9), storm(1)})), ElementsAre("unstable repeated-deopts"));
}

TEST(Causes, OnlyAFailureOnALimitIsWorse) {
    const auto failing = [](std::string_view why) -> RunPtr { return Sketch().compiled(Tier::C1Profiled).failed(why); };
    const RunPtr base = Sketch().compiled();
    EXPECT_THAT(verdictsOf(compared({base}, {failing("out of nodes during split")})),
                ElementsAre("worse compile-failure"));
    EXPECT_THAT(verdictsOf(compared({base}, {failing("concurrent class loading")})), ElementsAre("neutral top-tier"));
    EXPECT_THAT(verdictsOf(compared({Sketch().compiled(Tier::C1Profiled)}, {failing("out of nodes during split")})),
                ElementsAre("unstable compile-failure"));
}

TEST(Causes, TheTopTierIsLostToAFlagOrToSize) {
    const RunPtr base = Sketch().compiled();
    EXPECT_THAT(verdictsOf(compared({base}, {Sketch("-XX:TieredStopAtLevel=1").compiled(Tier::C1Plain)})),
                ElementsAre("worse top-tier", "neutral flag"));
    EXPECT_THAT(verdictsOf(compared({base}, {Sketch({}, 8001)})), ElementsAre("worse top-tier"));
    EXPECT_THAT(verdictsOf(compared({base}, {Sketch()})), ElementsAre("unstable top-tier"));
}

TEST(Causes, CodeGrowthIsNeutral) {
    const auto sized = [](std::int32_t bytes) -> RunPtr { return Sketch().compiled(Tier::Optimised, bytes); };
    EXPECT_THAT(verdictsOf(compared({sized(1000), sized(1100)}, {sized(1700)})), ElementsAre("neutral code-size"));
    EXPECT_THAT(verdictsOf(compared({sized(1000), sized(1500)}, {sized(1700)})), IsEmpty());
}

TEST(Limits, ApplyToTheMedian) {
    const auto storm = [](int times) -> RunPtr { return Sketch().deoptimised(times); };
    const Comparison result = compared({storm(2)}, {storm(1), storm(3), storm(9)});
    const auto fails = [&result](std::string_view limit) {
        return applyGate(result, {.limits = {parseLimit(limit)}}).failed;
    };
    EXPECT_FALSE(fails("traps=+50%"));
    EXPECT_TRUE(fails("traps=+49.5%"));
    EXPECT_FALSE(fails("traps=+1"));
    EXPECT_TRUE(fails("traps=+0"));
    EXPECT_TRUE(applyGate(compared({storm(0)}, {storm(1)}), {.limits = {parseLimit("traps=+900%")}}).failed);
    EXPECT_THROW(fails("refinement_ms=+1%"), Error);
}

TEST(Limits, AreParsedStrictly) {
    for (const char* text :
         {"traps", "traps=", "traps=5", "traps=+%", "traps=-5%", "traps=+5%x", "traps=+nan%", "x=+5%"}) {
        EXPECT_THROW(parseLimit(text), UsageError) << text;
    }
}

} // namespace
} // namespace jitlens::test
