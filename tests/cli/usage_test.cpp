#include "support/support.h"

#include <gmock/gmock.h>

#include <QJsonDocument>

namespace jitlens::test {

using testing::HasSubstr;

TEST(Usage, WrongUsageExitsWithTwo) {
    const ProcessResult unknown = runJitlens({"table", "nonsense", "x.log"});
    EXPECT_EQ(unknown.status, 2);
    EXPECT_THAT(unknown.err, HasSubstr("methods"));
    EXPECT_EQ(runJitlens({"summary"}).status, 2);
    EXPECT_EQ(runJitlens({"summary", "--format", "xml", "x.log"}).status, 2);
}

TEST(Usage, AMisspeltCommandGetsTheListOfCommands) {
    for (const ProcessResult& result :
         {runJitlens({"sumary", "x.log"}), runJitlens({"tabel", "methods", "x.log", "--format", "csv"})}) {
        EXPECT_EQ(result.status, 2);
        EXPECT_THAT(result.err, testing::AllOf(HasSubstr("no file or command"), HasSubstr("summary table")));
    }
}

TEST(Usage, NumbersAreDecimalAndInRange) {
    const auto table = [](const std::vector<std::string>& options) {
        std::vector<std::string> arguments = {"table", "compilations", samplePath("hotspot/tour-jdk8.log.zst")};
        arguments.insert(arguments.end(), options.begin(), options.end());
        return runJitlens(arguments);
    };
    EXPECT_THAT(table({"--id", "010", "--format", "json"}).out, HasSubstr("\"compile_id\": 10,"));
    EXPECT_EQ(table({"--id", "0x10"}).status, 2);
    EXPECT_EQ(table({"--tier", "5"}).status, 2);
    EXPECT_EQ(table({"--from", "200", "--to", "100"}).status, 2);
    EXPECT_EQ(table({"--from", "nan"}).status, 2);
}

TEST(Usage, ANameInBracketsIsOneFile) {
    const TempFolder folder;
    folder.write("[a,b]", sampleText("hotspot/osr-jdk21.log.zst"));
    const ProcessResult result = runProcess(programPath(), {"summary", "[a,b]"}, {}, folder.path());
    EXPECT_THAT(result.out, testing::StartsWith("[a,b]\n")) << result.err;
}

TEST(Usage, JsonIsClosedWhenALaterInputFails) {
    const TempFolder folder;
    const ProcessResult result = runJitlens({"table", "methods", samplePath("hotspot/osr-jdk21.log.zst"),
                                             folder.write("empty.log", ""), "--format", "json"});
    EXPECT_EQ(result.status, 1);
    EXPECT_TRUE(QJsonDocument::fromJson(QByteArray::fromStdString(result.out)).isArray()) << result.out;
}

TEST(Usage, AnOutputMayBeAPipe) {
    const ProcessResult result = runJitlens({"trace", samplePath("hotspot/osr-jdk21.log.zst"), "-o", "/dev/stdout"});
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out, HasSubstr("traceEvents"));
}

TEST(Usage, BadInputGetsOneLineWithTheFileAndTheCause) {
    const TempFolder folder;
    folder.write("empty.log", "");
    folder.write("notes.txt", "nothing of a compiler\n");
    for (const auto& [name, cause] :
         {std::pair("missing.log", "No such file"), {"empty.log", "is empty"}, {"notes.txt", "is no log"}}) {
        const ProcessResult result = runJitlens({"summary", folder / name});
        EXPECT_EQ(result.status, 1);
        EXPECT_EQ(result.out, "");
        EXPECT_THAT(result.err, testing::AllOf(HasSubstr(name), HasSubstr(cause)));
        EXPECT_EQ(std::ranges::count(result.err, '\n'), 1);
    }
}

} // namespace jitlens::test
