#include "support/support.h"

#include <jitlens/model/error.h>
#include <jitlens/model/heavy_hitters.h>
#include <jitlens/model/totals.h>

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const jitlens::Run& statsRun(const std::string& name) {
    return sampleRun("systemds/" + name + ".txt.zst");
}

std::string basicStats() {
    return sampleText("systemds/basic.txt.zst");
}

double figureOf(const jitlens::Run& run, std::string_view name) {
    return metricTotal(run, name).valueOr(-1);
}

std::vector<std::string> hittersOf(const jitlens::Run& run) {
    return rowsOf(heavyHittersTable(run, {}), {"instruction", "ms", "count"});
}

TEST(SystemDs, ReadsTheRecompilationFigures) {
    const jitlens::Run& run = statsRun("functions-parfor");
    EXPECT_EQ(totalOf(run, "hop_recompiled_pred"), Maybe<double>(0));
    EXPECT_EQ(totalOf(run, "hop_recompiled_sb"), Maybe<double>(168));
    EXPECT_DOUBLE_EQ(*totalOf(run, "hop_recompile_ms"), 2007);
    EXPECT_EQ(figureOf(run, "Functions recompiled"), 48);
    EXPECT_DOUBLE_EQ(figureOf(run, "Functions recompile time"), 2041);
    EXPECT_THAT(diagnosticsOf(run), ElementsAre());
}

TEST(SystemDs, EachValueOfAListIsNamedAfterTheLabel) {
    const jitlens::Run& run = statsRun("codegen");
    EXPECT_EQ(figureOf(run, "Cache writes (WB)"), 22);
    EXPECT_DOUBLE_EQ(figureOf(run, "Cache times (ACQm)"), 24);
    EXPECT_EQ(figureOf(run, "Codegen enum (EVALp)"), 808);
    EXPECT_EQ(figureOf(run, "Codegen op plan cache hits (total)"), 83);
    EXPECT_EQ(figureOf(run, "ParFor total update in-place (3)"), 9);
    EXPECT_EQ(figureOf(statsRun("lineage-ngrams"), "LinCache MultiLevel (Ins)"), 19);
}

TEST(SystemDs, OneBlockMixesDecimalMarks) {
    const jitlens::Run& run = statsRun("locale-de");
    EXPECT_DOUBLE_EQ(figureOf(run, "Total elapsed time"), 4270);
    EXPECT_DOUBLE_EQ(figureOf(run, "Total JIT compile time"), 5189);
    EXPECT_EQ(hittersOf(run).at(0), "shrink_t3|1062|12");
    EXPECT_EQ(hittersOf(run).at(2), "normaliseColumnsAndSumTheirSquaredEntries_t2|408|12");
}

TEST(SystemDs, TableTimesAreGroupedInAnyLocale) {
    for (const std::string time : {"1,234.500", "1.234,500", "1\u202f234,500", "1\u2019234.500"}) {
        EXPECT_THAT(hittersOf(*runOf("Heavy hitter instructions:\n  1  -  " + time + "  3\n")),
                    ElementsAre("-|1234500|3"));
    }
}

TEST(SystemDs, SeveralBlocksAreSeveralRuns) {
    std::vector<double> blocks;
    for (const LabelledRun& run : loadRuns(samplePath("systemds/appended.txt.zst"))) {
        blocks.push_back(totalOf(*run.run, "hop_recompiled_sb").valueOr(-1));
    }
    EXPECT_THAT(blocks, ElementsAre(5, 42, -1, 15));
    EXPECT_EQ(loadRuns(sourceFolder() / "resources/examples/systemds-series").size(), 5);
}

TEST(SystemDs, PastedBlocksNeedNoHeading) {
    const auto runs = loadText("before:\nTotal execution time:  2.000 sec.\nHOP DAGs recompiled (PRED, SB):  1/9.\n\n"
                               "after: 3\nTotal execution time:  1.000 sec.\nHOP DAGs recompiled (PRED, SB):  1/2.\n");
    ASSERT_EQ(runs.size(), 2);
    EXPECT_EQ(totalOf(*runs[1].run, "hop_recompiled_sb"), Maybe<double>(2));
    EXPECT_EQ(runs[0].run->metricValues.size(), 3);
    EXPECT_EQ(runs[1].run->metricValues.size(), 3);
}

TEST(SystemDs, AMarginOrBlankLinesChangeNothing) {
    const std::string clean = sampleText("systemds/functions-parfor.txt.zst");
    for (const char* lineEnd : {"\n     [java] ", "\n> ", "\n    ", "\n\n", "  \n"}) {
        const RunPtr run = runOf(replaced(clean, "\n", lineEnd));
        EXPECT_EQ(dumpOf(*run), dumpOf(*runOf(clean))) << lineEnd;
    }
}

TEST(SystemDs, AnotherProgramsTimesAreNoRun) {
    EXPECT_THROW(loadText("Total elapsed time: 3.000 sec.\nTotal execution time: 2.000 sec.\n"), Error);
}

TEST(SystemDs, ReadsSystemMl) {
    const RunPtr run = runOf("SystemML Statistics:\nCache hits (Mem, WB, FS, HDFS):\t7/6/5/4.\n"
                             "CUDA/CuLibraries init time:\t0.000/0.250 sec.\n"
                             "Native blas calls (sparse conv/bwdF):\t1/2.\nHOP DAGs recompiled (PRED, SB):\t0/3.\n"
                             "Total HOP DAG recompile time:\t0.500 sec.\nTotal JIT compile time:\t\t1.2E7 sec.\n"
                             "Heavy hitter instructions (name, time, count):\n-- 1) \tr' \t0.250 sec \t4\n");
    EXPECT_EQ(figureOf(*run, "Cache hits (WB)"), 6);
    EXPECT_EQ(figureOf(*run, "CUDA/CuLibraries init time (2)"), 250);
    EXPECT_EQ(figureOf(*run, "Native blas calls (sparse bwdF)"), 2);
    EXPECT_EQ(totalOf(*run, "hop_recompile_ms"), Maybe<double>(500));
    EXPECT_EQ(figureOf(*run, "Total JIT compile time"), 1.2e10);
    EXPECT_EQ(figureOf(*run, "Functions recompiled"), 0);
    EXPECT_THAT(hittersOf(*run), ElementsAre("r'|250|4"));

    EXPECT_THAT(hittersOf(*runOf("Heavy hitter instructions:\n #  Instruction   Time(s)  Count  Misc Timers\n"
                                 " 1  + [s.dml 1:0-1:9]  0.500      2  aqrd[0.000s,1]\n")),
                ElementsAre("+ [s.dml 1:0-1:9]|500|2"));
}

TEST(SystemDs, NGramsAreNoHeavyHitters) {
    EXPECT_EQ(hittersOf(statsRun("lineage-ngrams")).size(), 10);
    EXPECT_EQ(hittersOf(statsRun("lineage-ngrams")).back(), "uasqk+|22|8");
}

TEST(SystemDs, FederatedWorkersStayOutOfTheScriptsFigures) {
    const RunPtr run =
        runOf(basicStats() + "SystemDS Federated Statistics:\nCache hits (Mem/Li/WB/FS/HDFS):\t9/0/0/0/0.\n"
                             "Total JVM GC count:\t\t40.\nHeavy hitter instructions:\n  1  tsmm  9.000  1\n");
    EXPECT_EQ(figureOf(*run, "Total JVM GC count"), 3);
    EXPECT_EQ(figureOf(*run, "Workers: Total JVM GC count"), 40);
    EXPECT_EQ(hittersOf(*run), hittersOf(statsRun("basic")));
}

TEST(SystemDs, UnknownLabelsAreKeptButNoFolders) {
    const RunPtr run = runOf(replaced(basicStats(), "Total JIT",
                                      "Max size of live objects:\t2 MB (3 total objects)\nNew count:\t5.\n"
                                      "WARNING: cannot write /home/someone/x\nTotal JIT"));
    EXPECT_EQ(figureOf(*run, "New count"), 5);
    EXPECT_THAT(dumpOf(*run), HasSubstr("2 MB (3 total objects)"));
    EXPECT_THAT(dumpOf(*run), testing::Not(HasSubstr("someone")));
}

TEST(SystemDs, SaysWhatIsMissing) {
    const jitlens::Run& plain = statsRun("no-stats-flag");
    EXPECT_FALSE(totalOf(plain, "hop_recompile_ms"));
    EXPECT_EQ(plain.strings[plain.diagnostics.at(0).flags], "-stats");
    EXPECT_THAT(diagnosticsOf(statsRun("failed-run")), ElementsAre(HasSubstr("ended with an error")));
}

TEST(SystemDs, ACutBlockNeverGivesAWrongNumber) {
    const std::string text = basicStats();
    const jitlens::Run& whole = statsRun("basic");
    const std::vector<std::string> allHitters = hittersOf(whole);
    for (std::size_t size = text.find("Total elapsed"); size < text.size(); ++size) {
        const RunPtr run = runOf(text.substr(0, size));
        for (const MetricValue& value : run->metricValues) {
            const std::string_view name = run->strings[run->metrics[value.metric].name];
            ASSERT_TRUE(value.scope || figureOf(*run, name) == figureOf(whole, name)) << name << " at " << size;
        }
        ASSERT_THAT(hittersOf(*run), testing::IsSubsetOf(allHitters)) << size;
    }
}

TEST(SystemDs, JoinsTheGcLogAroundIt) {
    const jitlens::Run& run = statsRun("with-gc-log");
    EXPECT_EQ(totalOf(run, "hop_recompiled_pred"), Maybe<double>(60));
    EXPECT_EQ(totalOf(run, "refined_cards"), Maybe<double>(1411));
    EXPECT_EQ(statsRun("log4j-noise").vm.processId, MaybeLong(23584));
}

TEST(HeavyHitters, TheChartAddsUpTheWorkersOfAFunction) {
    const auto runs = loadRuns(samplePath("systemds/locale-de.txt.zst"));
    const Panel panel = heavyHittersChart(runs, {}).panels.at(0);
    EXPECT_EQ(panel.domain.categories.at(0), "shrink");
    EXPECT_DOUBLE_EQ(panel.series.at(0).marks.at(0).value, 1062 + 1001);
}

TEST(HeavyHitters, ANameThatARunDoesNotListHasNoMark) {
    const auto runs = loadText("Heavy hitter instructions:\n 1  a  2.000  1\n 2  b  1.000  1\n"
                               "Heavy hitter instructions:\n 1  b  0.500  1\n");
    const Panel panel = heavyHittersChart(runs, {}).panels.at(0);
    EXPECT_THAT(panel.domain.categories, ElementsAre("a", "b"));
    ASSERT_EQ(panel.series.at(1).marks.size(), 1);
    EXPECT_EQ(panel.series[1].marks[0].at, 1);
}

} // namespace
} // namespace jitlens::test
