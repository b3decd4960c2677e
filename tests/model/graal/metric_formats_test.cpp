#include "graal_support.h"

#include <jitlens/model/error.h>

namespace jitlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view namedCsv = "graal/graalvm23/named/metrics.csv.zst";

constexpr std::string_view twoBlocks = "p.A.f(int, String)int;7;0;HotSpotCompilation-5;InliningRuns;3;\n"
                                       "p.A.f(int, String)int;7;0;HotSpotCompilation-5;FrontEnd_Accm;1234567;us\n"
                                       "p.A.f(int, String)int;7;1;HotSpotCompilation-9;InliningRuns;4;\n"
                                       "p.A.f(int, String)int;7;1;HotSpotCompilation-9;FrontEnd_Accm;20;us\n";

TEST(GraalMetricsFile, KeepsUnitsAndSetsStubsApart) {
    const jitlens::Run& run = sampleRun("graal/graalvm23/full/metrics.csv.zst");
    EXPECT_EQ(run.metricValues.size(), 7783U);
    EXPECT_EQ(totalOf(run, "compilations"), 11.0);
    EXPECT_EQ(std::ranges::count(run.compilations, Outcome::Stub, &Compilation::outcome), 5);
    EXPECT_EQ(totalOf(run, "graal_inlining_considered"), 29.0);
    EXPECT_EQ(metricTotal(run, "PhaseMemUse_InliningPhase_Accm"), 2098240.0);
    EXPECT_NEAR(*metricTotal(run, "PhaseTime_InliningPhase_Accm"), 4.910, 1e-9);
    EXPECT_TRUE(run.compilations[compilationOf(run, 41)].osr);
    // The identity hash of this method changes between its compilations.
    EXPECT_EQ(run.compilations[compilationOf(run, 27)].method, run.compilations[compilationOf(run, 38)].method);
    EXPECT_THAT(diagnosticsOf(run), IsEmpty());
}

TEST(GraalMetricsFile, GivesFourCheckpoints) {
    const jitlens::Run& run = sampleRun("graal/graalvm23/dump/metrics.csv.zst");
    EXPECT_THAT(sizesOf(run, 27),
                ElementsAre("After parsing:42", "After high tier:179", "After mid tier:243", "After low tier:185"));
    EXPECT_EQ(run.compilations[compilationOf(run, 27)].phaseSource, PhaseSource::Checkpoints);
}

TEST(GraalMetricsFile, LeavesWhatWasNotCountedUnrecorded) {
    const jitlens::Run& run = sampleRun("graal/jdk11/scoped/metrics.csv.zst");
    EXPECT_FALSE(totalOf(run, "graal_inlining_considered"));
    EXPECT_FALSE(totalOf(run, "compile_ms"));
    EXPECT_EQ(totalOf(run, "graal_inlining_runs"), 23.0);
    EXPECT_THAT(run.phases, IsEmpty());
}

TEST(GraalMetricsFile, ReadsTheTextForm) {
    const jitlens::Run& run = sampleRun("graal/jdk11/text/metrics.txt.zst");
    EXPECT_EQ(totalOf(run, "compilations"), 11.0);
    EXPECT_EQ(totalOf(run, "graal_inlining_performed"), 23.0);
    EXPECT_EQ(run.metricValues.size(), 2790U);
    EXPECT_THAT(valuesOf(run, "FrontEnd_Accm"), testing::Each(testing::EndsWith("|ms")));
    EXPECT_THAT(valuesOf(run, "PhaseMemUse_HighTier_Accm"), testing::Each(testing::EndsWith("|bytes")));
}

TEST(GraalMetricsFile, ReadsLaterSpellingsAndQuotedFields) {
    TempFolder folder;
    folder.write("metrics@1.csv", "p.A$$Lambda.0x0000f.get()int;7;0;HotSpotCompilation-5;\"a;\\\"b\";3;\n");
    folder.write("metrics@2.csv", "p.A.g()int;8;0;HotSpotCompilation-6;Wall_Accm;2500000;ns\n");
    const std::vector<LabelledRun> runs = loadRuns(folder.path());
    ASSERT_EQ(runs.size(), 1U);
    EXPECT_THAT(viewRows("metrics", *runs[0].run, {"method", "metric", "value", "unit"}),
                ElementsAre("p.A$$Lambda/0x0000f.get()|a;\"b|3|-", "p.A.g()|Wall_Accm|2500000|ns"));
}

TEST(GraalMetricsFile, IsTheSameForAnyBlockSizeAndLineEnd) {
    const std::string text = sampleText(namedCsv);
    const std::string expected = dumpOf(*runOf(text));
    for (const std::string_view lineEnd : {"\n", "\r\n", "\r", " \n", "\n\n", "\n2026-11-03T09:15:42.1234567Z "}) {
        std::string variant = replaced(text, "\n", lineEnd);
        for (const std::size_t blockBytes : {1U, 77U, 4096U}) {
            EXPECT_EQ(dumpOf(*runOf(variant, {.blockBytes = blockBytes})), expected) << blockBytes << lineEnd;
        }
    }
}

TEST(GraalMetricsFile, IsTheSameFromASpreadsheet) {
    const std::string expected = dumpOf(*runOf(twoBlocks));
    for (const auto& [from, to] : {std::pair(";", "\t"), {";7;", ";;7;"}, {"1234567", "1\u202F234\u202F567"}}) {
        EXPECT_EQ(dumpOf(*runOf(replaced(std::string(twoBlocks), from, to))), expected) << to;
    }
    EXPECT_EQ(dumpOf(*runOf("My run,,,,,,\n"
                            "method,hash,nr,id,metric,value,unit\n"
                            "\"p.A.f(int, String)int\",7,0,HotSpotCompilation-5,InliningRuns,3,\n"
                            "\"p.A.f(int, String)int\",7,1,HotSpotCompilation-9,\"InliningRuns\",\"4\",\"\"\n"
                            ",,,,,,\n"
                            "\"p.A.f(int, String)int\",7,0,HotSpotCompilation-5,FrontEnd_Accm,\"1,234,567\",us\n"
                            "\"p.A.f(int, String)int\",7,1,HotSpotCompilation-9,FrontEnd_Accm,20.00,us")),
              expected);
    EXPECT_THAT(diagnosticsOf(*runOf(replaced(std::string(twoBlocks), "1234567", "1,23457E+06"))),
                ElementsAre(HasSubstr("rounded")));
}

TEST(GraalMetricsFile, NeverTakesATornValue) {
    for (std::size_t size = twoBlocks.rfind("p.A") + 1; size + 1 < twoBlocks.size(); ++size) {
        const RunPtr run = runOf(twoBlocks.substr(0, size));
        EXPECT_THAT(valuesOf(*run, "FrontEnd_Accm"), ElementsAre("5|1234567|us")) << size;
        EXPECT_THAT(diagnosticsOf(*run), ElementsAre(HasSubstr("cut off"))) << size;
    }
    const RunPtr run = runOf(replaced(std::string(twoBlocks), ";4;\n", ";4x\n"));
    EXPECT_EQ(run->metricValues.size(), 3U);
    EXPECT_EQ(run->diagnostics.at(0).firstLine, 3);
    EXPECT_EQ(runOf(replaced(std::string(twoBlocks), ";3;\n", ";NaN;\n"))->diagnostics.at(0).firstLine, 1);
}

TEST(GraalMetricsFile, TellsAnotherProcessFromARetry) {
    EXPECT_EQ(loadText(std::string(twoBlocks) + std::string(twoBlocks)).size(), 2U);
    const RunPtr retried =
        runOf(std::string(twoBlocks) + "p.A.f(int, String)int;7;2;HotSpotCompilation-9;InliningRuns;4;\n");
    EXPECT_EQ(totalOf(*retried, "graal_inlining_runs"), 7.0);
    EXPECT_EQ(retried->compilations[compilationOf(*retried, 9)].retries, 1);
}

TEST(GraalCsv, LeavesOtherTablesAlone) {
    EXPECT_THROW(loadText("name,age\nAda,36\nAlan,41\n"), Error);
    EXPECT_THROW(loadText("north;apples;3\nsouth;pears;4\n"), Error);
    EXPECT_THROW(loadText("|-> src\n    |-> size=3\n"), Error);
}

TEST(GraalMethodMetrics, TakesTheCompileIdFromItsRow) {
    const jitlens::Run& run = sampleRun("graal/jdk9/full/method-metrics.csv.zst");
    EXPECT_THAT(viewRows("compilations", run, {"compile_id"}, {.filter = {.methodText = "total"}}),
                ElementsAre("66", "83", "87"));
    EXPECT_TRUE(run.compilations[compilationOf(run, 90)].osr);
    EXPECT_FALSE(metricTotal(run, "CompilationId"));
    EXPECT_FALSE(totalOf(run, "graal_inlining_performed"));
    EXPECT_NEAR(*metricTotal(run, "PhaseTime_InliningPhase_Accm"), 280.768201, 1e-6);
    EXPECT_EQ(metricTotal(run, "PhaseMemUse_InliningPhase_Accm"), 1585936.0);
    EXPECT_THAT(sizesOf(run, 90), ElementsAre("After parsing:30", "After high tier:94", "After mid tier:107"));
}

TEST(GraalMethodMetrics, SplitsAFileOfTwoProcesses) {
    const std::string text = sampleText("graal/jdk9/full/method-metrics.csv.zst");
    const std::vector<LabelledRun> runs = loadText(text + replaced(text, ";0;11;", ";0;12;"));
    ASSERT_EQ(runs.size(), 2U);
    for (const LabelledRun& each : runs) {
        EXPECT_EQ(each.run->metricValues.size(), 3056U);
        EXPECT_EQ(totalOf(*each.run, "compilations"), 8.0);
    }
}

TEST(GraalMethodMetrics, CountsCsvAndTextOfOneProcessOnce) {
    const jitlens::Run& text = sampleRun("graal/jdk9/full/stdout.txt.zst");
    EXPECT_THAT(valuesOf(text, "BackEnd_Accm", 90), ElementsAre("90|152|ms"));
    EXPECT_EQ(totalOf(text, "graal_inlining_performed"), 23.0);

    const jitlens::Run& both = sampleRun("graal/jdk9/full");
    EXPECT_EQ(totalOf(both, "compilations"), 8.0);
    EXPECT_EQ(totalOf(both, "graal_inlining_considered"), 26.0);
    EXPECT_THAT(valuesOf(both, "BackEnd_Accm", 90), ElementsAre(testing::EndsWith("|ns")));
    EXPECT_EQ(both.methods.size(), 5U);
}

TEST(GraalMethodMetrics, NamesTheFlagsWhereThereAreNoValues) {
    const jitlens::Run& run = sampleRun("graal/jdk9/meter-only/stdout.txt.zst");
    EXPECT_EQ(totalOf(run, "compilations"), 8.0);
    ASSERT_EQ(run.diagnostics.size(), 1U);
    EXPECT_THAT(std::string(run.strings[run.diagnostics[0].flags]), HasSubstr("InterceptedByMethodMetrics"));
    for (const std::string_view empty :
         {"<DebugValues>\n</DebugValues>\n", "++ Aggregated Metrics ++\n-- Aggregated Metrics --\n"}) {
        EXPECT_THAT(diagnosticsOf(*runOf(empty)), ElementsAre(HasSubstr("no counters or timers")));
    }
}

TEST(GraalDebugValues, KeepsEachValueInItsScope) {
    for (const std::string_view name :
         {"graal/jdk9/scopes-csv/debug-values.csv.zst", "graal/jdk9/scopes-text/debug-values.txt.zst"}) {
        const jitlens::Run& run = sampleRun(name);
        EXPECT_EQ(run.metricValues.size(), 2047U);
        EXPECT_EQ(run.scopes.size(), 300U);
        EXPECT_EQ(metricTotal(run, "PhaseNodes_CanonicalizerPhase"), 6355.0);
        EXPECT_THAT(viewRows("metrics", run, {"scope", "value"}, {.metric = "InliningRuns"}),
                    ElementsAre("Global.HotSpotGraalCompiler.Compiling.GraalCompiler.FrontEnd.HighTier.InliningPhase."
                                "Inlining.doInline.InlineEnhancement|23"));
    }
}

TEST(GraalDebugValues, ReadsCsvInsideCapturedOutput) {
    const RunPtr run = runOf("done\n<DebugValues>\nSummary;InliningRuns;23;\nSummary;A_Accm;5;us\n</DebugValues>\n");
    EXPECT_THAT(valuesOf(*run, {}), ElementsAre("-|23|-", "-|5|us"));
    EXPECT_THAT(run->scopes, IsEmpty());
}

TEST(GraalDebugValues, RefusesScopesPastTheNestingLimit) {
    std::string path = "Global";
    for (int level = 0; level < 1000; ++level) {
        path += ".a";
    }
    EXPECT_THAT([&] { loadText(path + ";InliningRuns;1;\n"); }, testing::ThrowsMessage<Error>(HasSubstr("limit")));
}

TEST(GraalAggregated, ReadsBothForms) {
    EXPECT_THAT(valuesOf(sampleRun("graal/graalvm23/full/aggregated@2.csv.zst"), "FrontEnd_Accm"),
                ElementsAre("-|30349|us"));
    EXPECT_THAT(valuesOf(sampleRun("graal/graalvm23/named/stdout.txt.zst"), "FrontEnd_Accm"), ElementsAre("-|29|ms"));
    EXPECT_EQ(totalOf(sampleRun("graal/jdk11/text/aggregated.txt.zst"), "graal_inlining_considered"), 26.0);
}

TEST(GraalAggregated, AddsIsolatesButNotProcesses) {
    TempFolder folder;
    folder.write("all@1.csv", "InliningRuns;3;\n");
    folder.write("all@12.csv", "InliningRuns;4;\n");
    EXPECT_THAT(valuesOf(*loadRuns(folder.path()).at(0).run, {}), ElementsAre("-|7|-"));

    const std::string first = "++ Aggregated Metrics 1 ++\nInliningRuns=3\nA_Accm=1,5 ms\n-- Aggregated Metrics 1 --\n";
    const std::vector<LabelledRun> runs = loadText(first + replaced(first, "Metrics 1", "Metrics 2") + first);
    ASSERT_EQ(runs.size(), 2U);
    EXPECT_THAT(valuesOf(*runs[0].run, {}), ElementsAre("-|6|-", "-|3|ms"));
    EXPECT_EQ(totalOf(*runs[1].run, "graal_inlining_runs"), 3.0);
}

TEST(GraalFolder, JoinsAllFilesOfOneProcess) {
    const jitlens::Run& run = sampleRun("graal/graalvm23/full");
    EXPECT_EQ(totalOf(run, "compilations"), 23.0);
    EXPECT_EQ(totalOf(run, "nmethods"), 41.0);
    EXPECT_EQ(totalOf(run, "traps"), 4.0);
    EXPECT_EQ(totalOf(run, "graal_inlining_performed"), 26.0);
    EXPECT_EQ(sizesOf(run, 27).size(), 4U);
}

TEST(GraalDebugValues, ATreeThatIsCutBeforeAnArrowSaysSo) {
    const std::string tree = "|-> Global\n    |-> InliningRuns=3\n";
    EXPECT_THAT(diagnosticsOf(*runOf(tree)), testing::IsEmpty());
    for (const char* rest : {"      ", "    |-", "    |-> "}) {
        const RunPtr run = runOf(tree + rest);
        EXPECT_EQ(totalOf(*run, "graal_inlining_runs"), 3.0);
        EXPECT_THAT(diagnosticsOf(*run), testing::ElementsAre(testing::HasSubstr("cut off"))) << rest;
    }
}

} // namespace
} // namespace jitlens::test
