#include "cli/inputs/shell.h"
#include "support/workloads.h"

#include <jitlens/model/method_names.h>

#include <QProcess>

#include <gmock/gmock.h>

#include <csignal>

namespace jitlens::test {
namespace {

class RecordCommand : public testing::Test {
protected:
    using Words = std::vector<std::string>;

    Words arguments(const Words& ours, const Words& jvm, const Words& program) const {
        Words all{"record", "-o", logs().string()};
        for (const Words& part :
             {ours, Words{"--", "java"}, jvm, Words{"-cp", workloadClassPath("Echo"), "Echo"}, program}) {
            all.insert(all.end(), part.begin(), part.end());
        }
        return all;
    }
    std::filesystem::path logs() const { return m_folder / "my logs"; }
    std::filesystem::path beside(std::string_view name) const { return m_folder / name; }

    RunPtr onlyRun() const {
        const std::vector<LabelledRun> runs = loadRuns(logs());
        EXPECT_EQ(runs.size(), 1U);
        return runs.at(0).run;
    }

    /// Starts a recording and waits until its program is at work.
    void startHolding(QProcess& process, const Words& ours) const {
        QStringList list;
        for (const std::string& word : arguments(ours, {"-XX:+UseSerialGC"}, {"hold"})) {
            list << QString::fromStdString(word);
        }
        process.start(QString::fromStdString(programPath().string()), list);
        ASSERT_TRUE(process.waitForReadyRead(60'000));
    }

private:
    TempFolder m_folder;
};

TEST_F(RecordCommand, PassesArgumentsAndStreamsThrough) {
    const ProcessResult result = runJitlens(
        arguments({}, {"-XX:+UseG1GC"}, {"a b", "", "$HOME;*", "[x,y]", "--", "--help", "-o", "summary"}), "input\n");
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.out, "<a b>\n<>\n<$HOME;*>\n<[x,y]>\n<-->\n<--help>\n<-o>\n<summary>\ninput\n");
    EXPECT_THAT(result.err, testing::StartsWith("done\n"));
    const RunPtr run = onlyRun();
    EXPECT_GT(totalOf(*run, "compilations"), 0);
    EXPECT_EQ(run->sources.size(), 2U) << "the compilation log and G1's";
}

TEST_F(RecordCommand, LeavesSeveralRunsAndPassesOnTheStatus) {
    EXPECT_EQ(runJitlens(arguments({"--runs", "2"}, {"-XX:+UseSerialGC"}, {"exit=7"})).status, 7);
    const std::vector<LabelledRun> runs = loadRuns(logs());
    ASSERT_EQ(runs.size(), 2U);
    EXPECT_EQ(runs[0].run->sources.size(), 1U) << "no G1, so no log of it";
}

TEST_F(RecordCommand, NeverOverwrites) {
    ASSERT_EQ(runJitlens(arguments({}, {}, {})).status, 0);
    const std::string before = dumpOf(*onlyRun());
    const ProcessResult again = runJitlens(arguments({}, {}, {"second"}));
    EXPECT_EQ(again.status, 1);
    EXPECT_EQ(again.out, "");
    EXPECT_THAT(again.err, testing::HasSubstr("not empty"));
    EXPECT_EQ(dumpOf(*onlyRun()), before);
}

TEST_F(RecordCommand, KeepsTheCommandsOwnLogs) {
    const Words own{"-XX:+UseG1GC", "-XX:LogFile=" + beside("own.log").string(), "-Xlog:disable",
                    "-Xlog:gc:file=" + beside("gc.txt").string()};
    ASSERT_EQ(runJitlens(arguments({}, own, {})).status, 0);
    EXPECT_THAT(readFile(beside("gc.txt")), testing::HasSubstr("Using G1"));
    EXPECT_EQ(readFile(logs() / "own.log"), readFile(beside("own.log")));
    EXPECT_EQ(onlyRun()->sources.size(), 2U);
}

TEST_F(RecordCommand, RecordsMachineCodeOfTheMatchingMethodsOnly) {
    EXPECT_EQ(runJitlens(arguments({"--assembly", "Echo.mix"}, {"-Xbatch"}, {"x"})).out, "<x>\n");
    const RunPtr run = onlyRun();
    std::set<std::string_view> printed;
    for (const Compilation& row : run->compilations) {
        if (row.assembly.length > 0) {
            printed.insert(run->index<MethodNames>().brief(row.method));
        }
    }
    EXPECT_THAT(printed, testing::ElementsAre("Echo.mix"));
}

TEST_F(RecordCommand, SaysWhyAJvmWithHiddenOutputDidNotStart) {
    const ProcessResult result = runJitlens(arguments({"--assembly", "Echo.mix"}, {"-Xmx4m", "-Xms8m"}, {}));
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, testing::HasSubstr("Initial heap size"));
}

TEST_F(RecordCommand, PassesOnASignalAndStartsNoFurtherRun) {
    QProcess process;
    startHolding(process, {"--runs", "3"});
    process.terminate();
    ASSERT_TRUE(process.waitForFinished());
    EXPECT_EQ(process.exitStatus(), QProcess::NormalExit);
    EXPECT_EQ(process.exitCode(), 128 + SIGTERM);
    EXPECT_THAT(diagnosticsOf(*onlyRun()), testing::IsEmpty());
}

#ifndef _WIN32
TEST_F(RecordCommand, KeepsBytesThatAreNotUtf8) {
    const ProcessResult result = runShell(TempFolder(), R"sh(name=$(printf 'caf\351'); echo -version > "$name.txt"
        "$jitlens" record -o "$name" -- java "-XX:LogFile=$name.log" "@$name.txt" && cmp "$name.log" "$name/$name.log" &&
        "$jitlens" summary "$name" && rm -r "$name"*)sh");
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out, testing::HasSubstr("OpenJDK"));
}

TEST_F(RecordCommand, CopiesInTheThreadFilesOfAKilledJvm) {
    QProcess process;
    startHolding(process, {});
    std::string jvm;
    for (const auto& entry : std::filesystem::directory_iterator(logs())) {
        if (const std::string name = entry.path().stem().string(); name.starts_with("hotspot-pid")) {
            jvm = name.substr(name.find("pid") + 3);
        }
    }
    ASSERT_GT(std::stoi(jvm), 1);
    kill(std::stoi(jvm), SIGKILL);
    ASSERT_TRUE(process.waitForFinished());
    EXPECT_EQ(process.exitCode(), 128 + SIGKILL);
    int threadFiles = 0;
    for (const auto& entry : std::filesystem::directory_iterator(logs())) {
        if (entry.path().filename().string().ends_with("_pid" + jvm + ".log")) {
            std::filesystem::remove("/tmp" / entry.path().filename());
            ++threadFiles;
        }
    }
    EXPECT_GT(threadFiles, 0);
    EXPECT_TRUE(totalOf(*onlyRun(), "compile_ms"));
}
#endif

TEST_F(RecordCommand, PrintsFlagsThatGiveOneRunForEachProcess) {
    const ProcessResult result = runJitlens({"record", "-o", beside("forks").string(), "--", "mvn", "test"});
    ASSERT_EQ(result.status, 0) << result.err;
    const QString flags = QString::fromStdString(result.out).section("-Dmaven.surefire.debug='", 1).section('\'', 0, 0);
    Words fork;
    for (const QString& flag : QProcess::splitCommand(flags)) {
        fork.push_back(flag.toStdString());
    }
    fork.insert(fork.end(), {"-cp", workloadClassPath("Echo"), "Echo"});
    EXPECT_EQ(runProcess("java", fork).status, 0);
    EXPECT_EQ(runProcess("java", fork).status, 0);
    EXPECT_EQ(loadRuns(beside("forks")).size(), 2U);
}

TEST_F(RecordCommand, RefusesWhatItCannotRecord) {
    const std::string folder = logs().string();
    EXPECT_EQ(runJitlens({"record", "-o", folder}).status, 2);
    EXPECT_EQ(runJitlens({"record", "-o", folder, "--", "ls"}).status, 2);
    EXPECT_EQ(runJitlens({"record", "-o", folder, "--rums", "--", "java"}).status, 2);
    EXPECT_EQ(runJitlens({"record", "-o", folder, "--assembly", "A::b*c*d", "--", "java"}).status, 2);
    const ProcessResult missing = runJitlens({"record", "-o", folder, "--", beside("java").string(), "Main"});
    EXPECT_EQ(missing.status, 1);
    EXPECT_THAT(missing.err, testing::HasSubstr("cannot be started"));
    EXPECT_FALSE(std::filesystem::exists(logs()));
}

} // namespace
} // namespace jitlens::test
