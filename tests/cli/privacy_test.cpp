#include "support/support.h"

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::HasSubstr;

/// Records a JVM that has "s3cret" in every place where a command line can hold one.
std::filesystem::path recordWithSecrets(const TempFolder& folder) {
    const std::filesystem::path source = folder.write(
        "s3cret home/s3cret dir/Main.java",
        "public class Main { public static void main(String[] a) { System.out.println(\"s3cret output \" + a[0]); } }");
    const std::string home = source.parent_path().string();
    std::filesystem::path log = source.parent_path() / "run.log";
    EXPECT_EQ(runProcess("javac", {"-J-XX:TieredStopAtLevel=1", source.string()}).status, 0);
    const ProcessResult result = runProcess("java", {"-XX:+UnlockDiagnosticVMOptions",
                                                     "-XX:+LogCompilation",
                                                     "-XX:LogFile=" + log.string(),
                                                     "-XX:FreqInlineSize=300",
                                                     "-Ddb.password=s3cret",
                                                     "-Dnote=a s3cret -XX:+s3cret",
                                                     "-Dtoken=x\n-Ds3cret=y",
                                                     "-XX:OnError=curl s3cret",
                                                     "-XX:OnOutOfMemoryError=s3cret.sh",
                                                     "-XX:HeapDumpPath=" + home,
                                                     "-XX:ErrorFile=" + home + "/err.log",
                                                     "-Dgraal.DumpPath=" + home,
                                                     "-Dgraal.MetricsFile=" + home + "/metrics.csv",
                                                     "-Xlog:gc:file=" + home + "/gc.log",
                                                     "-Xbootclasspath/a:" + home,
                                                     "-cp",
                                                     home,
                                                     "Main",
                                                     "s3cret",
                                                     "--key=s3cret",
                                                     "s3cret.jar"});
    EXPECT_EQ(result.status, 0) << result.err;
    return log;
}

TEST(Privacy, WordsOfAPropertyInAFlightRecordingAreNoFlags) {
    const TempFolder folder;
    const std::string recording = (folder / "run.jfr").string();
    const std::string settings = (sourceFolder() / "resources/jitlens.jfc").string();
    runProcess("java", {"-Dnote=a -XX:+s3cret", "-XX:FreqInlineSize=300",
                        "-XX:StartFlightRecording=settings=" + settings + ",filename=" + recording, "-version"});
    EXPECT_THAT(runJitlens({"summary", recording}).out,
                testing::AllOf(HasSubstr("FreqInlineSize=300"), testing::Not(HasSubstr("s3cret"))));
}

TEST(Privacy, NoOutputKeepsASecretOrAFolder) {
    const TempFolder folder;
    const std::string log = recordWithSecrets(folder).string();
    ASSERT_THAT(readFile(log), HasSubstr("db.password=s3cret"));
    const auto outputOf = [](const std::vector<std::string>& arguments) {
        const ProcessResult result = runJitlens(arguments);
        EXPECT_EQ(result.status, 0) << arguments.front() << ": " << result.err;
        return result.out;
    };
    const auto fileFrom = [&](std::vector<std::string> arguments, std::string_view name) {
        arguments.insert(arguments.end(), {log, "-o", (folder / name).string()});
        outputOf(arguments);
        return readFile(folder / name);
    };
    std::map<std::string, std::string> outputs = {
        {"summary", outputOf({"summary", log, "--format", "json"})},
        {"compare",
         outputOf({"compare", "--base", log, "--new", samplePath("compare/base-1.log.zst").string(), "--all"})},
        {"chart", fileFrom({"chart", "trend"}, "out.svg")},
        {"report", fileFrom({"report"}, "out.html")},
        {"trace", fileFrom({"trace"}, "out.json")}};

    // Every table is made of what a snapshot holds.
    const LabelledRun saved = loadText(fileFrom({"snapshot"}, "out.jitlens")).at(0);
    outputs["snapshot"] = saved.label;
    for (std::size_t i = 0; i < saved.run->strings.size(); ++i) {
        outputs["snapshot"].append(saved.run->strings[StringId(i)]).append("\n");
    }
    EXPECT_THAT(outputs["snapshot"], HasSubstr("-XX:FreqInlineSize=300\n"));
    EXPECT_EQ(saved.run->strings[saved.run->vm.mainClass], "Main");
    for (const auto& [name, text] : outputs) {
        for (const std::string& secret : {std::string("s3cret"), folder.path().filename().string()}) {
            const std::size_t at = text.find(secret);
            EXPECT_EQ(at, std::string::npos) << name << ": " << text.substr(at - std::min<std::size_t>(at, 40), 80);
        }
    }
}

} // namespace
} // namespace jitlens::test
