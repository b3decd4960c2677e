#include "graal_support.h"

namespace jitlens::test {
namespace {

/// Each call as "depth|bci|callee|verdict".
std::vector<std::string> callsOf(const Run& run, CompilationId compilation) {
    return viewRows("inlining", run, {"depth", "bci", "callee", "verdict"}, {.compilation = compilation});
}

std::string withoutPrintedCompilations(std::string_view sample) {
    return replaced(sampleText(sample), "Compilation-", "");
}

std::string loggedIn(std::string_view method, std::initializer_list<std::string_view> messages) {
    std::string text =
        "    [thread:1] scope: T.Compiling.GraalCompiler\n    Context: StructuredGraph:5{HotSpotMethod<" +
        std::string(method) + ">}\n      [thread:1] scope: T.Compiling.GraalCompiler.Inlining\n";
    for (const std::string_view message : messages) {
        text.append("      ").append(message).append("\n");
    }
    return text;
}

TEST(GraalPrintCompilation, ReadsEachVersion) {
    const std::vector<std::string_view> keys{"method", "compiler", "osr_bci", "compile_ms", "code_bytes"};
    EXPECT_THAT(viewRows("compilations", sampleRun("graal/jdk9/full/stdout.txt.zst"), keys, {.compileId = 90}),
                testing::ElementsAre(testing::MatchesRegex(R"(Shapes.spin\(int\)\|.raal\|4\|295\|382)")));
    const jitlens::Run& eleven = sampleRun("graal/jdk11/trace/stdout.txt.zst");
    EXPECT_EQ(eleven.compilations[compilationOf(eleven, 90)].duration, Millis(1453));
    const jitlens::Run& native = sampleRun("graal/graalvm23/full/stdout.txt.zst");
    const Compilation& area = native.compilations[compilationOf(native, 24)];
    EXPECT_EQ(area.duration, Millis(17.924));
    EXPECT_EQ(area.codeBytes, 99);
    EXPECT_EQ(area.memoryBytes, 3075 * 1024);
    EXPECT_EQ(totalOf(native, "compilations"), 11.0);
}

TEST(GraalPrintCompilation, TellsFailedAndUnfinishedCompilations) {
    const RunPtr run = runOf("progress...HotSpotCompilation-3 Lp/A; a name ()V | 5ms 20B -1B\n"
                             "45 JVMCI Lp/A; g (I)I ...\n");
    EXPECT_THAT(viewRows("compilations", *run, {"method", "outcome", "code_bytes"}),
                testing::ElementsAre("p.A.a name()|failed|-", "p.A.g(int)|unfinished|-"));
}

TEST(GraalPrintCompilation, StartsARunWhereAnIdComesAgain) {
    std::string text = sampleText("graal/jdk11/trace/stdout.txt.zst");
    text.erase(0, text.find("compilation of"));
    const std::vector<LabelledRun> runs = loadText(text + text);
    ASSERT_EQ(runs.size(), 2U);
    EXPECT_EQ(dumpOf(*runs[0].run), dumpOf(*runs[1].run));
}

TEST(GraalTraceInlining, TiesEachTreeToTheLineAfterIt) {
    const jitlens::Run& run = sampleRun("graal/graalvm23/trace");
    EXPECT_EQ(totalOf(run, "compilations"), 11.0);
    EXPECT_EQ(totalOf(run, "inlined_calls"), 32.0);
    const CompilationId total = compilationOf(run, 34);
    EXPECT_FALSE(run.compilations[total].treeOwnerGuessed);
    EXPECT_THAT(callsOf(run, total),
                testing::ElementsAre("1|33|Shapes.mix(int, String)|inlined", "2|2|java.lang.String.length()|inlined",
                                     "3|6|java.lang.String.coder()|refused", "2|6|Shapes.mix(int)|inlined",
                                     "1|45|Shapes.digest(int)|inlined", "2|5|Shapes.mix(int)|inlined",
                                     "2|10|Shapes.mix(int)|inlined", "2|15|Shapes.mix(int)|inlined",
                                     "1|49|Shapes.tag(String)|refused", "1|27|Shapes$Square.area()|inlined",
                                     "1|27|Shapes$Rect.area()|inlined"));
}

TEST(GraalTraceInlining, DropsCallsWithoutADecisionAndKeepsUnknownBcisUnknown) {
    const jitlens::Run& run = sampleRun("graal/jdk11/trace/stdout.txt.zst");
    EXPECT_EQ(totalOf(run, "inlined_calls"), 29.0);
    const std::vector<std::string> calls = callsOf(run, compilationOf(run, 90));
    EXPECT_EQ(calls.size(), 9U);
    EXPECT_THAT(calls, testing::Contains("2|-|Shapes.mix(int)|inlined").Times(3));
}

TEST(GraalTraceInlining, SurvivesAConsoleThatCannotDrawBranches) {
    const std::string text = sampleText("graal/graalvm23/trace/stdout.txt.zst");
    EXPECT_EQ(dumpOf(*runOf(replaced(replaced(text, "├──", "???"), "└──", "???"))), dumpOf(*runOf(text)));
}

TEST(GraalTraceInlining, CountsNothingTwiceWithoutCompileIds) {
    TempFolder folder;
    folder.write("stdout.txt", withoutPrintedCompilations("graal/graalvm23/trace/stdout.txt.zst"));
    EXPECT_EQ(totalOf(*loadRuns(folder.path()).at(0).run, "compilations"), 6.0);

    folder.write("metrics.csv", sampleText("graal/graalvm23/trace/metrics.csv.zst"));
    const RunPtr run = loadRuns(folder.path()).at(0).run;
    EXPECT_EQ(totalOf(*run, "compilations"), 11.0);
    EXPECT_TRUE(run->compilations[compilationOf(*run, 34)].treeOwnerGuessed);
    EXPECT_EQ(callsOf(*run, compilationOf(*run, 34)).size(), 11U);
}

TEST(GraalLog, KeepsMessagesInTheirScopesButNoProgramOutput) {
    const jitlens::Run& run = sampleRun("graal/graalvm23/log/stdout.txt.zst");
    const std::vector<std::string> messages = viewRows("scope-messages", run, {"name", "message"});
    EXPECT_THAT(messages, testing::Contains(testing::StartsWith("InliningDecisions|inlining ")).Times(2));
    EXPECT_THAT(messages, testing::Not(testing::Contains(testing::HasSubstr("98863911721155"))));
    EXPECT_THAT(viewRows("scopes", run, {"scope", "messages"}),
                testing::Contains("JVMCI-native CompilerThread0.Compiling.GraalCompiler.FrontEnd.HighTier."
                                  "InliningPhase.Inlining.doInline|40"));
}

TEST(GraalLog, BuildsTheTreeFromDecisions) {
    const jitlens::Run& run = sampleRun("graal/graalvm23/log-decisions/stdout.txt.zst");
    ASSERT_EQ(run.compilations.size(), 3U);
    EXPECT_THAT(callsOf(run, CompilationId(1)),
                testing::ElementsAre(
                    "1|27|Shapes$Square.area()|inlined", "1|27|Shapes$Rect.area()|inlined", "1|33|Shapes.mix|inlined",
                    "2|2|java.lang.String.length()|inlined", "3|6|java.lang.String.coder()|refused",
                    "2|6|Shapes.mix(int)|inlined", "1|45|Shapes.digest(int)|inlined", "2|5|Shapes.mix(int)|inlined",
                    "2|10|Shapes.mix(int)|inlined", "2|15|Shapes.mix(int)|inlined", "1|49|Shapes.tag(String)|refused"));
    EXPECT_EQ(sampleRun("graal/jdk11/log-decisions/stdout.txt.zst").compilations.size(), 3U);
}

TEST(GraalLog, NestsARecursionButNotAnOverload) {
    constexpr std::string_view deep1 = "not inlining A.f@1: p.A.f(int):int (9 bytes): too deep";
    constexpr std::string_view deep2 = "not inlining A.f@2: p.A.f(int):int (9 bytes): too deep";
    const RunPtr recursion = runOf(loggedIn("A.f(int)", {deep1, deep2, "inlining A.f@1: exact p.A.f(int):int: small",
                                                         deep1, deep2, "inlining A.f@2: exact p.A.f(int):int: small"}));
    EXPECT_THAT(callsOf(*recursion, CompilationId(0)),
                testing::ElementsAre("1|1|p.A.f(int)|inlined", "2|1|p.A.f(int)|refused", "2|2|p.A.f(int)|refused",
                                     "1|2|p.A.f(int)|inlined", "2|1|p.A.f(int)|refused", "2|2|p.A.f(int)|refused"));
    const RunPtr overload = runOf(
        loggedIn("A.f(int)", {"inlining A.f@1: exact p.A.g():int: small", "inlining A.f@2: exact p.A.f():int: small"}));
    EXPECT_THAT(callsOf(*overload, CompilationId(0)),
                testing::ElementsAre("1|1|p.A.g()|inlined", "1|2|p.A.f()|inlined"));
    EXPECT_THAT(viewRows("compilations", *overload, {"method"}), testing::ElementsAre("p.A.f(int)"));
}

TEST(GraalLog, GivesTheTraceTheReasonsThatItLacks) {
    const RunPtr run = runOf(loggedIn("A.f()", {"not inlining A.f@4: exact p.A.g():int: too large"}) +
                             "compilation of p.A.f(): \n"
                             "  at p.A.f(A.java:3) [bci: 4]: <GraphBuilderPhase> p.A.g(): no, bytecode parser did not "
                             "replace invoke\n\n"
                             "HotSpotCompilation-3 Lp/A; f ()V | 5ms 20B 9B\n");
    EXPECT_THAT(viewRows("inlining", *run, {"compile_id", "reason"}), testing::ElementsAre("3|too large"));
    EXPECT_THAT(viewRows("scope-messages", *run, {"compile_id"}), testing::ElementsAre("3", "3"));
}

TEST(GraalInAHotSpotLog, GivesWhatTheCapturedOutputGives) {
    const jitlens::Run& run = sampleRun("graal/graalvm23/full/hotspot.log.zst");
    EXPECT_EQ(run.compilations[compilationOf(run, 24)].memoryBytes, 3075 * 1024);
    EXPECT_EQ(run.sources.size(), 1U);
}

TEST(GraalInAHotSpotLog, CountsNothingTwiceBesideTheCapturedOutput) {
    const std::string printed = loggedIn("Shapes.mix(int)", {"a message"}) +
                                "compilation of Shapes.mix(int): \n"
                                "  at Shapes.mix(Shapes.java:3) [bci: 4]: <InliningPhase> p.A.g(): yes, trivial\n";
    const std::string line = "HotSpotCompilation-25 ";
    const std::string escaped = replaced(replaced(printed, "<", "&lt;"), ">", "&gt;");
    const TempFolder folder;
    folder.write("hotspot.log", replaced(sampleText("graal/graalvm23/full/hotspot.log.zst"), line, escaped + line));
    const auto check = [&] {
        const std::vector<LabelledRun> runs = loadRuns(folder.path());
        ASSERT_EQ(runs.size(), 1U);
        const jitlens::Run& run = *runs[0].run;
        EXPECT_THAT(callsOf(run, compilationOf(run, 25)), testing::ElementsAre("1|4|p.A.g()|inlined"));
        EXPECT_EQ(run.scopeMessages.size(), 2U);
        EXPECT_EQ(totalOf(run, "compilations"), totalOf(sampleRun("graal/graalvm23/full"), "compilations"));
    };
    check();
    folder.write("stdout.txt", replaced(sampleText("graal/graalvm23/full/stdout.txt.zst"), line, printed + line));
    check();
}

TEST(GraalOptimizationLog, JoinsItsFilesAndGivesARowForEachTarget) {
    const jitlens::Run& run = sampleRun("graal/graalvm23/optlog");
    EXPECT_EQ(totalOf(run, "compilations"), 3.0);
    EXPECT_EQ(totalOf(run, "inlined_calls"), 8.0 + 9 + 2);
    EXPECT_EQ(metricTotal(run, "OptimizationEvents"), 66.0 + 66 + 17);
    EXPECT_THAT(
        viewRows("inlining", run, {"bci", "callee", "receiver"}, {.compileId = 34}),
        testing::IsSupersetOf({"27|Shapes$Square.area()|Shapes$Square", "27|Shapes$Rect.area()|Shapes$Square"}));
    EXPECT_EQ(callsOf(run, compilationOf(run, 34)).size(), 11U);
}

TEST(GraalOptimizationLog, SkipsATornLine) {
    const std::string torn = sampleText("graal/graalvm23/optlog/optlog/8.zst").substr(0, 900);
    const RunPtr run = runOf(sampleText("graal/graalvm23/optlog/optlog/4.zst") + torn);
    EXPECT_EQ(totalOf(*run, "compilations"), 1.0);
    EXPECT_THAT(diagnosticsOf(*run), testing::ElementsAre(testing::HasSubstr("cut off")));
}

} // namespace
} // namespace jitlens::test
