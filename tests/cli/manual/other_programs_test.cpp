// The manual's commands that need a program other than jitlens and java, or a value filled in.
#include "cli/manual/manual.h"
#include "support/workloads.h"

#include <gmock/gmock.h>

#include <QStandardPaths>

namespace jitlens::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

bool isInstalled(const QString& program) {
    return !QStandardPaths::findExecutable(program).isEmpty();
}

/// The folder of a JDK 11 with Graal in it; empty if there is none.
std::string graalJdk() {
    return qEnvironmentVariable("JITLENS_GRAAL_JDK").toStdString();
}

/// Makes that JDK the one that later commands run, with the flags that the manual gives for it. Graal starts slowly, so
/// it gets one method and the program waits for it.
std::string useGraal() {
    const std::string flags = matchesIn("docs/graal.md", "`(-XX:[^`]*UseJVMCICompiler)`").at(0);
    return "PATH=\"$JITLENS_GRAAL_JDK/bin:$PATH\"\nexport JDK_JAVA_OPTIONS='" + flags +
           " -Xbatch -XX:-TieredCompilation -XX:CompileCommand=compileonly,Echo::mix'\n";
}

TEST(ManualQueries, FindTheCostliestRecompilesAndWhatOnlySomeRunsInline) {
    if (!isInstalled("duckdb")) {
        GTEST_SKIP() << "duckdb is not installed";
    }
    const TempFolder folder;
    ASSERT_EQ(runAsInManual(folder, blocksIn("docs/fleets.md", "sh")).status, 0);
    const std::vector<std::string> blocks = matchesIn("docs/fleets.md", "```sql\n(.*?)```");
    ASSERT_EQ(blocks.size(), 3);
    const auto rowsFor = [&](const std::string& query) {
        const ProcessResult result = runProcess("duckdb", {"-list", "-noheader"}, blocks[0] + query, folder.path());
        EXPECT_EQ(result.err, "");
        return result.out;
    };
    EXPECT_THAT(rowsFor(blocks[1]), testing::StrEq("java.lang.Integer.numberOfLeadingZeros(int)|1|1\n"));
    EXPECT_THAT(rowsFor(blocks[2]), StartsWith("Orders.price(int, int)|Orders.tax(int)|3|3\n"));
    EXPECT_EQ(rowsFor("DELETE FROM inlining WHERE run <> 'night-1';" + blocks[2]), "");
}

TEST(ManualRecordings, TheFlightRecordersSettingsGiveInlining) {
    const TempFolder folder;
    const std::string command = matchesIn("docs/jfr.md", "\n(java [^\n]*jitlens\\.jfc[^\n]*\n)").at(0);
    const ProcessResult result = runAsInManual(folder, command + "jitlens table inlining run.jfr");
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out, HasSubstr("Tour.monomorphic"));
}

TEST(ManualRecordings, JcmdRecordsARunningJvm) {
    const TempFolder folder;
    std::string command = matchesIn("docs/jfr.md", "\n(jcmd [^\n]*\n)").at(0);
    command = replaced(replaced(replaced(command, "PID", "$!"), "/path/to", "$PWD"), "60s", "1s");
    const ProcessResult result = runAsInManual(folder, "java -cp " + workloadClassPath("Echo") + R"( Echo hold >out &
trap 'kill $!' EXIT
until [ -s out ]; do kill -0 $!; sleep 0.1; done
)" + command + R"(while jcmd $! JFR.check | grep -q '^Recording '; do sleep 0.2; done
jitlens summary run.jfr)");
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out, AllOf(HasSubstr("Echo"), HasSubstr("Compilations")));
}

/// Without Graal, its options are properties that nothing reads.
TEST(ManualRecordings, GraalsCommandSuitsAnyJvm) {
    const TempFolder folder;
    const ProcessResult result = runAsInManual(folder, blocksIn("docs/graal.md", "text") + "jitlens summary run");
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out, HasSubstr("-Dgraal.TraceInlining=true"));
}

TEST(ManualRecordings, GraalsCommandGivesMetricsAndInlining) {
    if (graalJdk().empty()) {
        GTEST_SKIP() << "JITLENS_GRAAL_JDK names no JDK 11 with Graal";
    }
    const TempFolder folder;
    const ProcessResult result = runAsInManual(
        folder,
        useGraal() + "javac -d classes " + samplePath("workloads/Echo.java").string() +
            "\njar cfe app.jar Echo -C classes .\n" + blocksIn("docs/graal.md", "text") +
            "jitlens table inlining run --tier 4 --method Echo.mix\njitlens table metrics run --method Echo.mix");
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out, AllOf(HasSubstr("Integer.rotateLeft"), HasSubstr("FinalNodeCount")));
    EXPECT_THAT(result.err, Not(HasSubstr("Flags:")));
}

TEST(ManualRecordings, SystemDsGivesItsStatistics) {
    if (!isInstalled("systemds")) {
        GTEST_SKIP() << "systemds is not installed";
    }
    const TempFolder folder;
    folder.write("script.dml", "print(sum(rand(rows = 10, cols = 10)))\n");
    const ProcessResult result =
        runAsInManual(folder, blocksIn("docs/systemds.md", "text") + "jitlens table heavy-hitters run1.txt");
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out, HasSubstr("rand"));
}

TEST(ManualCiJob, ItsStepsJudgeARecording) {
    const TempFolder folder;
    const std::vector<std::string> record = matchesIn("docs/comparing.md", "run: (jitlens [^\n]*\n)");
    const std::vector<std::string> compare = matchesIn("docs/comparing.md", "run: >\n(.*?)\n```");
    const ProcessResult result = runAsInManual(
        folder, "mkdir -p build/libs ci\nmv app.jar build/libs/bench.jar\nGITHUB_STEP_SUMMARY=summary.md\n" +
                    record.at(0) + "jitlens snapshot new -o ci/baseline.jitlens\n" +
                    replaced(compare.at(0), "\n", " "));
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(readFile(folder / "summary.md"), AllOf(HasSubstr("Nothing is worse"), HasSubstr("within its limit")));
}

} // namespace
} // namespace jitlens::test
