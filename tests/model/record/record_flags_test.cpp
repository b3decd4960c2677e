#include "record/record_flags.h"
#include "support/support.h"

#include <jitlens/model/error.h>

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

RecordFlags flagsFor(const JvmTraits& jvm, std::vector<std::string> options = {}, bool manyProcesses = false) {
    return recordFlags(jvm, {.options = std::move(options)}, "/logs", {}, manyProcesses);
}

TEST(RecordFlags, SuitTheJvm) {
    EXPECT_THAT(
        flagsFor({.version = 8, .usesG1 = true}).flags,
        ElementsAre("-XX:+UnlockDiagnosticVMOptions", "-XX:+LogCompilation", "-XX:LogFile=/logs/hotspot-%p.log"));
    EXPECT_THAT(flagsFor({.version = 17, .usesG1 = true}).flags, Contains(HasSubstr("gc+refine*=debug:file=/logs/")));
    EXPECT_THAT(flagsFor({.version = 17}).flags, Not(Contains(HasSubstr("-Xlog"))));
    EXPECT_THAT(flagsFor({.version = 21}).flags, Not(Contains(HasSubstr("MemStat"))));
    EXPECT_THAT(flagsFor({.version = 25}).flags,
                testing::IsSupersetOf({"-XX:-DisplayVMOutput", "-XX:CompileCommand=MemStat,*.*,print"}));
    EXPECT_THAT(flagsFor({.version = 11, .usesGraal = true}).flags,
                Contains("-Dgraal.MetricsFile=/logs/graal-metrics.csv"));
    EXPECT_THAT(flagsFor({.version = 23, .usesGraal = true}).flags, Contains("-Djdk.graal.Counters="));
}

TEST(RecordFlags, HideNothingThatTheCommandPrints) {
    const RecordFlags result = flagsFor({.version = 25}, {"-XX:+PrintCompilation"});
    EXPECT_THAT(result.flags, Not(Contains(HasSubstr("DisplayVMOutput"))));
    EXPECT_THAT(result.flags, Not(Contains(HasSubstr("MemStat"))));
    EXPECT_THAT(result.notes, ElementsAre(HasSubstr("node counts")));
}

TEST(RecordFlags, LeaveTheCommandsOwnFiles) {
    const RecordFlags result =
        flagsFor({.version = 11, .usesGraal = true}, {"-XX:LogFile=a.log", "-Dgraal.MetricsFile=m.csv"});
    EXPECT_THAT(result.ownLogs, ElementsAre("a.log", "m.csv"));
    EXPECT_THAT(result.flags, Not(Contains(HasSubstr("LogFile"))));
    EXPECT_THAT(result.flags, Not(Contains(HasSubstr("graal.MetricsFile"))));
}

TEST(RecordFlags, NoTwoProcessesShareAFile) {
    for (const int version : {11, 25}) {
        for (const std::string& flag : flagsFor({version, true, true}, {}, true).flags) {
            EXPECT_EQ(flag.find("/logs") == std::string::npos, flag.find("%p") == std::string::npos) << flag;
        }
    }
}

TEST(RecordFlags, AreQuotedForTheLauncher) {
    EXPECT_THAT(describeFlags(Launcher::Maven, {"-a", "-f=/it's here"}),
                HasSubstr(R"(-Dmaven.surefire.debug='-a "-f=/it'\''s here"')"));
    EXPECT_THAT(describeFlags(Launcher::Gradle, {"-f=C:\\$x"}), HasSubstr(R"("-f=C:\\\$x")"));
}

TEST(RecordFlags, TakeAMethodAsTablesShowIt) {
    EXPECT_EQ(assemblyCommand("java.util.HashMap.put"), "-XX:CompileCommand=print,java.util.HashMap::put");
    EXPECT_EQ(assemblyCommand("java/util/HashMap.put"), "-XX:CompileCommand=print,java/util/HashMap.put");
    EXPECT_EQ(assemblyCommand("Tour"), "-XX:CompileCommand=print,Tour::*");
    EXPECT_THROW(assemblyCommand("A::a\nexclude,*.*"), UsageError);
}

TEST(JavaCommand, TellsTheJvmsOptionsFromThePrograms) {
    const TempFolder folder;
    folder.write("options", "# -XX:+UseG1GC\n-XX:+UseSerialGC \"-XX:LogFile=my log\"\n");
    const std::optional<JavaCommand> java = JavaCommand::parse(
        {"taskset", "1", "/jdk/bin/java", "-cp", "lib", "@options", "Main", "-XX:LogFile=other"}, folder.path());
    ASSERT_TRUE(java);
    EXPECT_EQ(java->javaIndex, 2U);
    EXPECT_EQ(java->main, "Main");
    EXPECT_EQ(java->valueOf("-XX:LogFile="), "my log");
    EXPECT_THAT(java->options, Not(Contains("-XX:+UseG1GC")));
}

TEST(JavaCommand, KnowsWhatStartsJvmsOfItsOwn) {
    EXPECT_EQ(launcherOf({"./mvnw", "test"}), Launcher::Maven);
    EXPECT_EQ(launcherOf({"gradle", "run"}), Launcher::Gradle);
    EXPECT_EQ(launcherOf({"java", "-jar", "target/benchmarks.jar"}), Launcher::Jmh);
    EXPECT_EQ(launcherOf({"javac", "A.java"}), Launcher::Script);
    EXPECT_EQ(launcherOf({"java", "-jar", "app.jar", "benchmarks.jar"}), std::nullopt);
}

} // namespace
} // namespace jitlens::test
