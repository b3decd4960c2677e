#include "support/support.h"

#include <jitlens/model/method_names.h>
#include <jitlens/model/totals.h>

#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Run& textRun(const std::string& name) {
    return sampleRun("text/" + name + ".txt.zst");
}

const Compilation& rowOf(const Run& run, std::int32_t compileId) {
    return run.compilations[compilationOf(run, compileId)];
}

std::vector<std::string> treeOf(const Run& run, std::int32_t compileId) {
    std::vector<std::string> lines;
    for (const CallSiteId id : rowOf(run, compileId).callSites) {
        const CallSite& site = run.callSites[id];
        lines.push_back(absl::StrFormat("%d %d %s %s", site.depth, site.bci.valueOr(-1),
                                        run.index<MethodNames>().brief(site.callee), nameOf(site.verdict)));
    }
    return lines;
}

/// A line of a tree, as a JVM with tiered compilation indents it.
std::string call(std::size_t depth, const std::string& text) {
    return std::string(28 + 2 * depth, ' ') + text + '\n';
}

TEST(PrintInlining, TreesStoredInSeveralBatchesStayWithTheirCompilations) {
    constexpr int count = 12'000;
    std::string text;
    for (int id = 1; id <= count; ++id) {
        text += absl::StrFormat("%7d %4d       3       p.A::m%d (40 bytes)\n", id, id, id) +
                call(1, absl::StrFormat("@ 1   p.B::outer%d (9 bytes)   inline", id)) +
                call(2, "@ 2   p.B::inner (99 bytes)   callee is too large") +
                call(1, "@ 7   p.B::last (5 bytes)   inline");
    }
    const RunPtr run = runOf(text);
    ASSERT_EQ(run->callSites.size(), 3U * count);
    for (int id = 1; id <= count; id += 13) {
        ASSERT_THAT(treeOf(*run, id),
                    ElementsAre(testing::AllOf(testing::StartsWith("1 1 "), HasSubstr(absl::StrFormat("outer%d", id))),
                                testing::StartsWith("2 2 B.inner"), testing::StartsWith("1 7 B.last")));
    }
}

TEST(PrintCompilation, CountsEachCompilationOnce) {
    const std::tuple<const char*, int, int> known[] = {{"printcompilation-jdk17", 109, 50},
                                                       {"printcompilation-jdk25", 111, 48},
                                                       {"printcompilation-jdk8", 101, 43},
                                                       {"printcompilation-notiered-jdk17", 6, 3},
                                                       {"printcompilation2-jdk21", 13, 7},
                                                       {"xlog-jdk17", 109, 48},
                                                       {"xlog-jdk25", 112, 48}};
    for (const auto& [name, compilations, invalidations] : known) {
        const jitlens::Run& run = textRun(name);
        EXPECT_EQ(totalOf(run, "compilations"), compilations) << name;
        EXPECT_EQ(totalOf(run, "invalidations"), invalidations) << name;
        EXPECT_FALSE(totalOf(run, "traps")) << name;
        EXPECT_THAT(diagnosticsOf(run), testing::IsEmpty()) << name;
    }
    EXPECT_FALSE(totalOf(textRun("printcompilation-jdk17"), "compile_ms"));
    EXPECT_FALSE(totalOf(textRun("printcompilation-jdk17"), "inlined_calls"));
}

TEST(PrintCompilation, ReadsTheColumns) {
    const jitlens::Run& run = textRun("printcompilation-jdk25");
    const Compilation& osr = rowOf(run, 106);
    EXPECT_EQ(run.index<MethodNames>().full(osr.method), "Tour.run");
    EXPECT_EQ(osr.tier, Tier::Optimised);
    EXPECT_EQ(osr.osrBci, 50);
    EXPECT_EQ(osr.start, Millis(1149));
    EXPECT_EQ(run.invalidations[osr.invalidation].cause, RetireCause::Trap);
    EXPECT_EQ(run.invalidations[rowOf(run, 92).invalidation].cause, RetireCause::Replaced);
    EXPECT_EQ(rowOf(run, 8).outcome, Outcome::Wrapper);
}

TEST(PrintCompilation, TellsAnIdFromATier) {
    EXPECT_EQ(rowOf(textRun("printcompilation-notiered-jdk17"), 3).tier, Tier::Optimised);
    const RunPtr undecorated = runOf("  13       3       Tour::sum (40 bytes)\n");
    EXPECT_EQ(rowOf(*undecorated, 13).tier, Tier::C1Profiled);
    EXPECT_FALSE(rowOf(*undecorated, 13).start);
}

TEST(PrintCompilation, ReadsSizesAndTimes) {
    const Compilation& row = rowOf(textRun("printcompilation2-jdk21"), 9);
    EXPECT_EQ(row.duration, Millis(38));
    EXPECT_EQ(row.codeBytes, 800);
}

TEST(PrintCompilation, ReadsFailuresAndOddNames) {
    const RunPtr run = runOf("477   67  s!b  4       Odd::a::b (3 bytes) (40 bytes)\n"
                             "479   67  s!b  4       Odd::a::b (3 bytes) (40 bytes)   COMPILE SKIPPED: out of nodes "
                             "(retry at different tier)\n"
                             "made not compilable on level 4  Odd::a::b (3 bytes) (40 bytes)   out of nodes\n"
                             "480   68       3       Names::l\\u00e4nge (4 bytes)\n");
    const Compilation& failed = rowOf(*run, 67);
    EXPECT_EQ(run->strings[run->methods[failed.method].name], "a::b (3 bytes)");
    EXPECT_EQ(failed.outcome, Outcome::Failed);
    EXPECT_TRUE(failed.blocking);
    EXPECT_EQ(run->strings[failed.failure], "out of nodes");
    ASSERT_EQ(run->barredMethods.size(), 1U);
    EXPECT_EQ(run->barredMethods[0].method, failed.method);
    EXPECT_EQ(run->index<MethodNames>().full(rowOf(*run, 68).method), "Names.länge");
}

TEST(PrintCompilation, TellsOverloadsApartBySize) {
    const RunPtr run = runOf("1    1       4       A::a (5 bytes)\n2    2       3       A::a (9 bytes)\n"
                             "3    3       3       A::a (5 bytes)\n");
    EXPECT_FALSE(rowOf(*run, 2).recompile);
    EXPECT_TRUE(rowOf(*run, 3).recompile);
}

TEST(PrintCompilation, FindsALineBehindTheProgramsOutput) {
    const RunPtr run = runOf("143    1       3       A::a (1 bytes)\n"
                             "std::vector 12 3 (5 bytes) user@host\n"
                             "step 17150    2       3       A::b (6 bytes)\n"
                             "151    3       3       A::c (6 bytes)\n");
    EXPECT_EQ(run->compilations.size(), 3U);
    EXPECT_EQ(rowOf(*run, 2).start, Millis(150));
}

TEST(PrintCompilation, ProcessesInOneFileAreSeparateRuns) {
    const std::string fork = sampleText("text/printinlining-jdk17.txt.zst");
    const std::vector<LabelledRun> runs = loadText(fork + "# Fork: 2 of 2\n" + fork);
    ASSERT_EQ(runs.size(), 2U);
    EXPECT_EQ(dumpOf(*runs[0].run), dumpOf(*runs[1].run));
}

TEST(PrintCompilation, RotatedFilesAreOneRun) {
    const std::string whole = sampleText("text/xlog-jdk25.txt.zst");
    const std::size_t middle = whole.find('\n', whole.size() / 4) + 1;
    const TempFolder folder;
    folder.write("jit.log.0.gz", whole.substr(0, middle));
    folder.write("jit.log", whole.substr(middle));
    const std::vector<LabelledRun> runs = loadRuns(folder.path());
    ASSERT_EQ(runs.size(), 1U);
    EXPECT_EQ(totalOf(*runs[0].run, "compilations"), totalOf(textRun("xlog-jdk25"), "compilations"));
}

TEST(PrintCompilation, BothDialectsAtOnceCountOnce) {
    const RunPtr run = runOf("[0.143s][info][jit,compilation]    1       3       A::a (9 bytes)\n"
                             "    143    1       3       A::a (9 bytes)\n"
                             "[0.143s][debug][jit,inlining] " +
                             call(1, "@ 1   A::b (1 bytes)   inline") + call(1, "@ 1   A::b (1 bytes)   inline"));
    EXPECT_THAT(treeOf(*run, 1), ElementsAre("1 1 A.b inlined"));
}

// These logs hold the same decisions twice: as elements, which name their compilation, and as text.
TEST(PrintInlining, GivesTheTreesThatTheLogStates) {
    const std::string log = sampleText("hotspot/mixed-jdk17.log.zst");
    std::string text;
    for (const absl::string_view line : absl::StrSplit(log.substr(0, log.find("</tty>")), '\n')) {
        if (line.find('<') == absl::string_view::npos) {
            text += absl::StrReplaceAll(line, {{"&lt;", "<"}, {"&gt;", ">"}, {"&apos;", "'"}}) + '\n';
        }
    }
    const RunPtr printed = runOf(text);
    const jitlens::Run& stated = sampleRun("hotspot/mixed-jdk17.log.zst");
    int trees = 0;
    for (const Compilation& row : stated.compilations) {
        if (row.outcome == Outcome::Installed && !row.callSites.empty()) {
            EXPECT_THAT(treeOf(*printed, *row.compileId),
                        testing::UnorderedElementsAreArray(treeOf(stated, *row.compileId)))
                << *row.compileId;
            EXPECT_TRUE(rowOf(*printed, *row.compileId).treeOwnerGuessed);
            ++trees;
        }
    }
    EXPECT_GT(trees, 50);
}

TEST(PrintInlining, FindsTheOwnerAmongSeveralRunningCompilations) {
    const RunPtr run =
        runOf("     10    1       3       A::a (20 bytes)\n" + call(1, "@ 4   A::x (50 bytes)   callee is too large") +
              "     11    2       4       A::a (20 bytes)\n"
              "     12    3       4       B::b (30 bytes)\n"
              "     13    4       3       C::c (30 bytes)\n" +
              call(1, "@ 4   A::x (50 bytes)   inline (hot)") + call(1, "@ 2   C::y (5 bytes)   inline") +
              call(1, "@ 25   B::z (900 bytes)   hot method too big"));
    EXPECT_THAT(treeOf(*run, 2), ElementsAre("1 4 A.x inlined"));
    EXPECT_THAT(treeOf(*run, 3), ElementsAre("1 25 B.z refused"));
    EXPECT_THAT(treeOf(*run, 4), ElementsAre("1 2 C.y inlined"));
}

TEST(PrintInlining, ReadsBcisOfAnyLengthAndBothSpellingsOfAClass) {
    const RunPtr run =
        runOf("10    1       3       p.A::a (65535 bytes)\n" + call(1, "@ 0  p/B::b (not loaded)   not inlineable") +
              call(1, "@ 908   p.B::b (5 bytes)   inline") + call(1, "@ 65532   p.B::b (5 bytes)   inline") +
              call(1, "@ 65536   p.B::b (5 bytes)   inline"));
    EXPECT_THAT(treeOf(*run, 1), ElementsAre("1 0 B.b refused", "1 908 B.b inlined", "1 65532 B.b inlined"));
    EXPECT_EQ(run->methods.size(), 2U);
}

TEST(PrintInlining, AThreadIdLeavesNothingToGuess) {
    const auto by = [](int thread) { return absl::StrFormat("[0.1s][77][%d][debug][jit] ", thread); };
    const RunPtr run =
        runOf(by(80) + "   1       3       A::a (20 bytes)\n" + by(81) + "   2       3       B::b (20 bytes)\n" +
              by(80) + call(1, "@ 4   A::x (5 bytes)   inline"));
    EXPECT_THAT(treeOf(*run, 1), ElementsAre("1 4 A.x inlined"));
    EXPECT_FALSE(rowOf(*run, 1).treeOwnerGuessed);
    EXPECT_EQ(run->vm.processId, 77);
}

TEST(PrintInlining, MendsALineThatAnotherThreadTore) {
    const RunPtr run =
        runOf("     10    1       3       A::a (20 bytes)\n" + call(1, "@ 1   A::x (15 bytes)   inline") +
              std::string(32, ' ') + "@ 11      487   59       4       B::b (32 bytes)\n" +
              call(1, "@ 28   B::z (10 bytes)   inline (hot)") + " A::y (11 bytes)   inline\n");
    EXPECT_THAT(treeOf(*run, 1), ElementsAre("1 1 A.x inlined", "2 11 A.y inlined"));
    EXPECT_THAT(treeOf(*run, 59), ElementsAre("1 28 B.z inlined"));
}

TEST(PrintInlining, TheProgramsOutputIsNoReason) {
    const RunPtr run = runOf(
        "     40    1       3       Shop::buy (60 bytes)\n"
        "                              @ 1   Shop::tax (10 bytes)   inlinepassword=1\n"
        "                              @ 4   Shop::fee (10 bytes)   password 2\n"
        "                              @ 6   Shop::vat (10 bytes)   failed to inline: new words\n"
        "                              @ 8   Shop::sum (12 bytes)     41    2       3       Shop::pay (20 bytes)\n"
        "   password 3\n"
        "   inline\n");
    EXPECT_THAT(viewRows("inlining", *run, {"bci", "verdict", "reason"}),
                ElementsAre("1|inlined|inline", "4|postponed|other text stands in the place of the verdict",
                            "6|refused|new words", "8|inlined|inline"));
    EXPECT_THAT(dumpOf(*run), testing::Not(HasSubstr("password")));
}

TEST(PrintInlining, ATornIndentDoesNotMoveLaterLines) {
    const RunPtr run = runOf("10    1       3       A::a (20 bytes)\n" + call(1, "@ 1   A::x (15 bytes)   inline") +
                             "      11    2     n 0       B::b (native)\n" + std::string(26, ' ') +
                             "@ 2   A::y (9 bytes)   inline\n" + call(1, "@ 7   A::z (9 bytes)   inline"));
    EXPECT_THAT(treeOf(*run, 1), ElementsAre("1 1 A.x inlined", "2 2 A.y inlined", "1 7 A.z inlined"));
}

TEST(PrintInlining, CountsLinesBeyondRepair) {
    const RunPtr run = runOf("10    1       3       A::a (20 bytes)\n" + call(1, "@ 1   A::x (15 bytes)   inline") +
                             " A::y (9 bytes)   inline (hot)\n" + std::string(30, ' ') +
                             "@ 9   A::11    2       3       B::b (20 bytes)\n");
    ASSERT_THAT(diagnosticsOf(*run), ElementsAre(HasSubstr("mixed up")));
    EXPECT_EQ(run->diagnostics[0].count, 2);
}

TEST(PrintInlining, MendsTwoLinesThatAreTornIntoEachOther) {
    const RunPtr run =
        runOf("10    1       3       A::a (90 bytes)\n11    2       4       B::b (90 bytes)\n" +
              call(1, "@ 1   A::x (15 bytes)   inline") + call(1, "@ 2   B::y (50 bytes)   inline (hot)") +
              std::string(32, ' ') + "@ 15  " + std::string(30, ' ') + "@ 45   A::" + " B::z (18 bytes)   too big\n" +
              "w (20 bytes)   inline\n");
    EXPECT_THAT(treeOf(*run, 1), ElementsAre("1 1 A.x inlined", "1 45 A.w inlined"));
    EXPECT_THAT(treeOf(*run, 2), ElementsAre("1 2 B.y inlined", "2 15 B.z refused"));
    EXPECT_THAT(diagnosticsOf(*run), testing::IsEmpty());
}

/// C1's compilation of a method with two calls, which shows what it calls where.
std::string seenByC1(int id, const std::string& method, const std::string& first, const std::string& second) {
    return absl::StrFormat("1 %4d       3       %s (40 bytes)\n", id, method) +
           call(1, "@ 3   " + first + " (40 bytes)   callee is too large") +
           call(1, "@ 9   " + second + " (40 bytes)   callee is too large");
}

TEST(PrintInlining, ALineWithHalfItsIndentGoesToTheBodyThatMakesItsCall) {
    const RunPtr run =
        runOf(seenByC1(1, "A::a", "A::b", "A::c") + seenByC1(2, "A::b", "A::d", "A::e") +
              "2    3       4       A::a (40 bytes)\n" + call(1, "@ 3   A::b (40 bytes)   inline (hot)") +
              call(2, "@ 3   A::d (40 bytes)   inline (hot)") + "     @ 9   A::e (40 bytes)   too big\n");
    EXPECT_THAT(treeOf(*run, 3), ElementsAre("1 3 A.b inlined", "2 3 A.d inlined", "2 9 A.e refused"));
}

TEST(PrintInlining, PartsTwoTreesThatC2PrintsAtOnce) {
    const RunPtr run =
        runOf(seenByC1(1, "A::a", "A::b", "A::c") + seenByC1(2, "B::a", "B::d", "B::e") +
              seenByC1(3, "A::b", "A::f", "A::g") + "2    4       4       A::a (40 bytes)\n" +
              "2    5       4       B::a (40 bytes)\n" + call(1, "@ 3   A::b (40 bytes)   inline (hot)") +
              call(1, "@ 3   B::d (40 bytes)   inline (hot)") + call(2, "@ 9   A::g (40 bytes)   too big") +
              call(1, "@ 9   B::e (40 bytes)   too big") + call(1, "@ 9   A::c (40 bytes)   too big"));
    EXPECT_THAT(treeOf(*run, 4), ElementsAre("1 3 A.b inlined", "2 9 A.g refused", "1 9 A.c refused"));
    EXPECT_THAT(treeOf(*run, 5), ElementsAre("1 3 B.d inlined", "1 9 B.e refused"));
    EXPECT_TRUE(rowOf(*run, 4).treeOwnerGuessed);
}

TEST(PrintInlining, ASlowCompilationStillGetsItsTree) {
    std::string text = seenByC1(1, "A::a", "A::b", "A::c") + "2    2       4       A::a (40 bytes)\n";
    for (int id = 3; id < 100; ++id) {
        text += absl::StrFormat("2 %4d       4       B::m%d (40 bytes)\n", id, id);
    }
    EXPECT_THAT(treeOf(*runOf(text + call(1, "@ 3   A::b (40 bytes)   too big")), 2), ElementsAre("1 3 A.b refused"));
}

TEST(PrintInlining, TheCallerThatJdk25NamesBeforeAProfileIsNoTarget) {
    const RunPtr run = runOf("10    1       4       A::a (20 bytes)\n" +
                             call(1, "@ 7   B::b (16 bytes)   inline (hot)   callee changed to  A::a (20 bytes)    "
                                     "\\-> TypeProfile (72/72 counts) = B   inline (hot)"));
    EXPECT_THAT(treeOf(*run, 1), ElementsAre("1 7 B.b inlined"));
}

TEST(PrintInlining, AnyNumberOfThreadsGivesTheSameRun) {
    std::string text;
    for (const char* name : {"printinlining-jdk25", "memstat-stdout-jdk25", "xlog-jdk25", "printinlining-jdk8"}) {
        text += sampleText(std::string("text/") + name + ".txt.zst");
    }
    const auto dumps = [](const std::string& content, const LoadOptions& options) {
        std::vector<std::string> result;
        for (const LabelledRun& each : loadText(content, options)) {
            result.push_back(dumpOf(*each.run));
        }
        return result;
    };
    const std::vector<std::string> expected = dumps(text, {.threads = 1});
    EXPECT_TRUE(dumps(text, {.threads = 4, .blockBytes = 1000}) == expected);
    // Lines with colour codes are not taken apart ahead.
    EXPECT_TRUE(dumps(replaced(text, "\n", "\x1b[0m\n"), {}) == expected);
}

TEST(PrintInlining, ReadsBothTargetsOfOneLine) {
    const jitlens::Run& run = textRun("printinlining-jdk25");
    EXPECT_THAT(treeOf(run, 116), ElementsAre("1 1 Tour$Square.area inlined", "1 1 Tour$Circle.area inlined"));
    const ReceiverProfile& profile = run.profiles[run.callSites[rowOf(run, 116).callSites.first].profile];
    EXPECT_EQ(profile.count, 321028);
    EXPECT_EQ(run.strings[profile.first], "Tour$Square");
    EXPECT_EQ(profile.secondCount, 43);
}

TEST(PrintInlining, SilenceMeansInlinedOnJdk8) {
    EXPECT_THAT(
        treeOf(textRun("printinlining-jdk8"), 12),
        testing::IsSupersetOf({"1 17 AbstractStringBuilder.newCapacity refused", "1 20 Arrays.copyOf inlined"}));
}

TEST(PrintInlining, AloneItNamesTheMissingFlag) {
    const RunPtr run = runOf(call(1, "@ 1   A::x (15 bytes)   inline"));
    EXPECT_THAT(diagnosticsOf(*run), ElementsAre(HasSubstr("follows no compilation")));
    EXPECT_FALSE(totalOf(*run, "inlined_calls"));
}

double subtreeTime(const Run& run, std::string_view scope) {
    double sum = 0;
    for (const MetricValue& value : run.metricValues) {
        bool inside = false;
        for (ScopeId id = value.scope; id; id = run.scopes[id].parent) {
            inside = inside || run.strings[run.scopes[id].name] == scope;
        }
        sum += inside && run.strings[run.metrics[value.metric].name] == "Compiler time" ? *value.value : 0;
    }
    return sum;
}

TEST(CiTime, AScopeAddsUpToItsPrintedTime) {
    EXPECT_NEAR(subtreeTime(textRun("citime-jdk25"), "C2"), 2029, 1e-6);
    EXPECT_NEAR(subtreeTime(textRun("citime-jdk25"), "Regalloc"), 534, 2);
    EXPECT_NEAR(subtreeTime(textRun("citime-jdk17"), "Optimize"), 723, 2);
    EXPECT_NEAR(subtreeTime(textRun("citime-jdk8"), "Emit LIR"), 14, 1e-9);
}

TEST(CiTime, ReadsTheTotals) {
    EXPECT_EQ(metricTotal(textRun("citime-jdk8"), "Total JIT compilation time"), 1217);
    EXPECT_EQ(metricTotal(textRun("citime-jdk17"), "C2 Compile Time"), 1696);
    EXPECT_EQ(metricTotal(textRun("citime-jdk17"), "Total compiled methods: On stack replacement"), 4);
    EXPECT_EQ(metricTotal(textRun("citime-jdk25"), "C2 osr time"), 743);
    EXPECT_EQ(metricTotal(textRun("citime-jdk25"), "nmethod total size"), 172288);
    EXPECT_FALSE(totalOf(textRun("citime-jdk25"), "compilations"));
}

TEST(CiTime, LeavesAScriptItsOwnCompilationTime) {
    const RunPtr run = runOf(sampleText("systemds/basic.txt.zst") + sampleText("text/citime-jdk17.txt.zst"));
    EXPECT_EQ(totalOf(*run, "script_compile_ms"), 4299);
    EXPECT_EQ(metricTotal(*run, "Total JIT compilation time"), 1738);
}

TEST(CiTime, TakesAMarginBeforeEachLine) {
    const std::string text = sampleText("text/citime-jdk17.txt.zst");
    EXPECT_EQ(dumpOf(*runOf(replaced("\n" + text, "\n", "\napp-1  | "))), dumpOf(*runOf(text)));
}

TEST(CiTime, TakesADecimalComma) {
    const std::string text = sampleText("text/citime-jdk17.txt.zst");
    EXPECT_EQ(dumpOf(*runOf(replaced(text, ".", ","))), dumpOf(*runOf(text)));
}

} // namespace
} // namespace jitlens::test
