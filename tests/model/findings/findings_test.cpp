#include "core/run_builder.h"
#include "model/findings/views_of.h"

namespace jitlens::test {
namespace {

std::vector<std::string> findingsOf(const Run& run, const Query& query = {}) {
    return viewRows("findings", run, {"kind", "method", "bci", "callee"}, query);
}

std::vector<std::string> wordsOf(const Run& run) {
    return viewRows("findings", run, {"title", "evidence", "advice"});
}

std::string changedOrders() {
    return sampleText("hotspot/compare/compare-changed-1-jdk25.log.zst");
}

/// A run for the causes that no small program shows on demand.
class MadeRun : public RunBuilder {
public:
    MadeRun() { setRecorded({Recorded::Compilations, Recorded::Traps, Recorded::Invalidations, Recorded::Inlining}); }

    CompilationId compile(std::string_view holder = "app.Main") {
        const MethodId compiled = method(holder, "work", "()V");
        const CompilationId id = compilation(static_cast<std::int32_t>(run().compilations.size()) + 1);
        Compilation& row = run().compilations[id];
        row.method = compiled;
        row.compiler = Compiler::C2;
        row.tier = Tier::Optimised;
        return id;
    }

    void phase(CompilationId id, std::string_view name, std::int32_t before, std::int32_t after) {
        run().compilations[id].phaseSource = PhaseSource::Nodes;
        run().phases.add({.compilation = id, .name = string(name), .startLive = before, .endLive = after});
    }

    const Run& finish() {
        finishRun(run());
        return run();
    }
};

TEST(Findings, LeadWithWhatWasPlantedAndFindNothingInTheBaseRuns) {
    for (const std::string number : {"1", "2", "3"}) {
        EXPECT_THAT(findingsOf(hotspotRun("compare/compare-base-" + number + "-jdk25")), IsEmpty());
        EXPECT_THAT(findingsOf(hotspotRun("compare/compare-changed-" + number + "-jdk25")),
                    testing::UnorderedElementsAre(
                        "hot-call-too-big|Orders.price(int, int)|2|Orders.tax(int)",
                        "megamorphic-call|Orders.checkout(Orders$Discount, int)|3|Orders$Discount.apply(int)"));
    }
}

TEST(Findings, GiveTheFiguresAndThePlaceOfARefusal) {
    const auto& run = hotspotRun("compare/compare-changed-1-jdk25");
    EXPECT_THAT(wordsOf(run),
                ElementsAre(AllOf(HasSubstr("199,489 calls in the profile at compile time"), HasSubstr("419 bytes"),
                                  HasSubstr("FreqInlineSize = 325 bytes (default)"), HasSubstr("at least 94 bytes"),
                                  HasSubstr("-XX:CompileCommand=inline,Orders.tax")),
                            HasSubstr("Orders$Percent 33%, Orders$Coupon 33%, other classes 33%")));
    const Place place = tableView("findings").make(run, {}).place(0);
    EXPECT_EQ(place.topic, Topic::Code);
    EXPECT_EQ(place.compilation, compilationOf(run, 46));
    EXPECT_EQ(place.bci, MaybeInt(2));
}

TEST(Findings, BlameAFlagThatLowersTheLimit) {
    const RunPtr run = runOf(replaced(replaced(changedOrders(), "-XX:+LogCompilation", "-XX:FreqInlineSize=100"),
                                      "bytes='419'", "bytes='219'"));
    EXPECT_THAT(wordsOf(*run).at(0), AllOf(HasSubstr("FreqInlineSize = 100 bytes (set; the default is 325)"),
                                           HasSubstr("This run lowers FreqInlineSize")));
}

TEST(Findings, KeepAnOddNameOutOfAFlag) {
    const RunPtr run = runOf(replaced(changedOrders(), "name='tax'", "name='t&apos;; rm x'"));
    EXPECT_THAT(viewRows("findings", *run, {"advice"}).at(0), HasSubstr("-XX:CompileCommand=inline shows"));
}

TEST(Findings, PutAMethodThatKeepsDeoptimisingFirst) {
    for (const std::string jdk : {"8", "17", "25"}) {
        EXPECT_THAT(findingsOf(hotspotRun("deopt-jdk" + jdk)),
                    ElementsAre(StartsWith("keeps-deoptimising|DeoptStorm.branches(int, int)|"),
                                StartsWith("megamorphic-call|DeoptStorm.dispatch"),
                                "hot-throw|DeoptStorm.lookup(int[], int)|2|-",
                                "hot-throw|DeoptStorm.lookup(int[], int)|2|-"));
    }
    EXPECT_THAT(wordsOf(hotspotRun("deopt-jdk17")).at(0),
                AllOf(HasSubstr("10 traps invalidated 10 compilations between 395 ms and 1.42 s"),
                      HasSubstr("took 357 ms (inferred"), HasSubstr("All by unstable_if")));
}

TEST(Findings, TakeTheJdksEarlyTrapsForStartUp) {
    const RunPtr run = runOf(replaced(sampleText("hotspot/deopt-jdk17.log.zst"), "DeoptStorm", "java.util.Storm"));
    EXPECT_THAT(findingsOf(*run), IsEmpty());
}

TEST(Findings, HonourTheFilter) {
    const auto& run = hotspotRun("deopt-jdk17");
    EXPECT_THAT(findingsOf(run, named("dispatch")), ElementsAre(StartsWith("megamorphic-call")));
    EXPECT_THAT(findingsOf(run, between(0, 600)), Not(Contains(StartsWith("keeps-deoptimising"))));
    EXPECT_THAT(findingsOf(run, {.filter = {.tier = Tier::C1Profiled}}), IsEmpty());
}

TEST(Findings, CoverDepthBudgetAndThrows) {
    const auto& run = sampleRun("findings/troubles-jdk25.log.zst");
    EXPECT_THAT(findingsOf(run), ElementsAre("hot-call-too-deep|Troubles.level6(int)|1|Troubles.level7(int)",
                                             "inlining-budget|Troubles.wide(int)|48|Troubles.sixteen(int)",
                                             "hot-throw|Troubles.divide(int, int)|2|-"));
    EXPECT_THAT(wordsOf(run),
                ElementsAre(AllOf(HasSubstr("under 5 inlined calls"), HasSubstr("MaxInlineLevel = 4 levels (set")),
                            HasSubstr("DesiredMethodLimit = 8,000 bytes (fixed)"), HasSubstr("ArithmeticException")));
}

TEST(Findings, JoinAFailureWithItsBar) {
    const auto& run = hotspotRun("bailout-jdk21");
    EXPECT_THAT(
        viewRows("findings", run, {"kind", "evidence", "advice"}, named("Tour.sum")),
        ElementsAre(AllOf(StartsWith("failed-compilation|1 compilation failed: \"out of nodes parsing method\""),
                          HasSubstr("barred it from tier 4 at 477 ms"), HasSubstr("MaxNodeLimit = 1,000 nodes"))));
    EXPECT_THAT(findingsOf(hotspotRun("excerpt-late-retry-jdk21")), Not(Contains(StartsWith("failed"))));
}

TEST(Findings, ReportAFullCodeCacheOnce) {
    const auto& run = sampleRun("findings/codecache-full-excerpt-jdk17.log.zst");
    EXPECT_THAT(wordsOf(run), ElementsAre(AllOf(HasSubstr("full at 32.9 s"), HasSubstr("ReservedCodeCacheSize = 2500k"),
                                                HasSubstr("Nothing was compiled afterwards"),
                                                HasSubstr("Remove -XX:-UseCodeCacheFlushing"))));
    EXPECT_THAT(findingsOf(run, between(0, 30'000)), IsEmpty());
}

TEST(Findings, CoverGraalSystemDsAndG1) {
    EXPECT_THAT(wordsOf(sampleRun("graal/graalvm23/log-decisions/stdout.txt.zst")),
                ElementsAre(AllOf(StartsWith("Shapes.tag is too big"), HasSubstr("LimitInlinedInvokes = 5"))));
    EXPECT_THAT(wordsOf(sampleRun("systemds/basic.txt.zst")),
                ElementsAre(HasSubstr("845 ms, against 3.11 s of execution (27%)")));
    EXPECT_THAT(wordsOf(sampleRun("systemds/zero-recompiles.txt.zst")), IsEmpty());
    EXPECT_THAT(wordsOf(sampleRun("g1/compare/refine-on-mutator.log.zst")),
                ElementsAre(HasSubstr("637,919 cards, 100% of all")));
    EXPECT_THAT(wordsOf(sampleRun("g1/compare/refine-default.log.zst")), IsEmpty());
}

TEST(Findings, DoNotCallARunCleanIfItsLogCannotShowThem) {
    EXPECT_TRUE(tableView("findings").make(sampleRun("text/printcompilation-jdk17.txt.zst"), {}).notRecorded);
    EXPECT_EQ(tableView("findings").make(hotspotRun("osr-jdk21"), {}).note, "Nothing in this run stands out.");
}

TEST(Findings, NameThePhaseThatBlowsUpAGraph) {
    MadeRun made;
    for (const auto& [holder, parsed] : {std::pair("app.Grows", 3000), std::pair("app.Large", 9000)}) {
        const CompilationId id = made.compile(holder);
        made.phase(id, "parse", 3, parsed);
        made.phase(id, "idealLoop", parsed, 20'000);
    }
    EXPECT_THAT(wordsOf(made.finish()),
                ElementsAre(AllOf(HasSubstr("Grows.work"), HasSubstr("20,000 live nodes, from 3,000 after parsing"),
                                  HasSubstr("idealLoop, with 17,000 more"))));
}

TEST(Findings, NeedManyLongWaitsToBlameTheQueue) {
    for (const int waits : {9, 10}) {
        MadeRun made;
        for (int index = 0; index < waits; ++index) {
            const CompilationId id = made.compile();
            made.run().compilations[id].queued = Millis(100);
            made.run().compilations[id].start = Millis(6100);
        }
        EXPECT_EQ(findingsOf(made.finish()), std::vector<std::string>(waits == 10 ? 1 : 0, "queue-wait|-|-|-"));
    }
}

TEST(Findings, ReportATrapThatFiresOnAndOn) {
    MadeRun made;
    const MethodId method = made.run().compilations[made.compile()].method;
    for (int index = 0; index < 300; ++index) {
        made.run().traps.add({.compileId = 1,
                              .at = Millis(index),
                              .reason = made.string("unstable_if"),
                              .action = made.string("none"),
                              .method = method,
                              .bci = 7});
    }
    EXPECT_THAT(findingsOf(made.finish()), ElementsAre("trap-storm|app.Main.work()|7|-"));
}

TEST(Findings, GoByATrapsActionWhereInvalidationsAreNotRecorded) {
    auto run = hotspotRun("deopt-jdk17");
    run.vm.recorded &= ~(1U << static_cast<unsigned>(Recorded::Invalidations));
    run.invalidations.clear();
    for (Trap& trap : run.traps) {
        trap.invalidation = {};
    }
    EXPECT_THAT(wordsOf(run).at(0),
                HasSubstr("10 compilations between 395 ms and 1.42 s (inferred from the traps' actions)"));
}

TEST(Findings, ReportABarOnTheProgramsOwnMethod) {
    MadeRun made;
    for (const char* holder : {"app.Main", "java.lang.Thread"}) {
        made.run().barredMethods.add({made.method(holder, "work", "()V"), made.string("excluded by CompileCommand")});
    }
    EXPECT_THAT(wordsOf(made.finish()), ElementsAre(AllOf(StartsWith("Main.work is barred"),
                                                          HasSubstr("from every tier"), HasSubstr("is still wanted"))));
    EXPECT_THAT(viewRows("findings", made.run(), {"kind"}, {.filter = {.tier = Tier::Optimised}}),
                ElementsAre("barred-method"));
}

TEST(Findings, RankBySamplesWhereThereAreAny) {
    auto run = hotspotRun("compare/compare-changed-1-jdk25");
    run.vm.recorded |= 1U << static_cast<unsigned>(Recorded::Samples);
    for (Method& method : run.methods) {
        method.samples = run.strings[method.name] == "checkout" ? 40 : 1;
    }
    EXPECT_THAT(viewRows("findings", run, {"rank", "kind", "samples"}),
                ElementsAre("1|megamorphic-call|40", "2|hot-call-too-big|2"));
}

} // namespace
} // namespace jitlens::test
