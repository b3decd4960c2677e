#include "cli/inputs/shell.h"

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::HasSubstr;

constexpr const char* logOpening = "<?xml version='1.0' encoding='UTF-8'?>\n<hotspot_log version='160 1' process='1' "
                                   "time_ms='1'>\n<compilation_log thread='2'>\n";

std::string repeated(std::string_view text, std::size_t times) {
    std::string result;
    for (std::size_t i = 0; i < times; ++i) {
        result += text;
    }
    return result;
}

/// What the program says to the output of `feed`, with little memory and time. It must end with status 1.
std::string refusalOf(const TempFolder& folder, const std::string& feed) {
    const ProcessResult result = runShell(folder, feed + R"( | (ulimit -v 2000000; timeout 20 "$jitlens" summary -))");
    EXPECT_EQ(result.status, 1) << feed;
    return result.err;
}

std::string refusalOfContent(std::string_view content) {
    const TempFolder folder;
    folder.write("input", content);
    return refusalOf(folder, "cat input");
}

TEST(InputLimits, AnEndlessLineIsRefused) {
    EXPECT_THAT(refusalOf({}, R"(tr '\0' a < /dev/zero)"), testing::AllOf(HasSubstr("line"), HasSubstr("limit")));
}

TEST(InputLimits, EndlessZerosAreRefused) {
    const ProcessResult result = runShell({}, R"(ulimit -v 2000000; timeout 60 "$jitlens" summary /dev/zero)");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("of zeros, which is the limit"));
}

TEST(InputLimits, AnEndlessTagIsRefused) {
    const TempFolder folder;
    folder.write("start", std::string(logOpening) + "<task compile_id='1' method='");
    EXPECT_THAT(refusalOf(folder, R"((cat start; tr '\0' a < /dev/zero))"), HasSubstr("limit"));
}

TEST(InputLimits, DeepNestingIsRefused) {
    const std::string task = std::string(logOpening) + "<task compile_id='1' method='A b ()V' bytes='1' stamp='0.1'>\n";
    for (const char* level : {"<phase name='p' stamp='0.1'>\n", "<parse method='1' stamp='0.1'>\n"}) {
        EXPECT_THAT(refusalOfContent(task + repeated(level, 50'000)), HasSubstr("limit")) << level;
    }
}

TEST(InputLimits, AMethodsNameIsReadUpToItsLimit) {
    const auto logWith = [](std::size_t nameBytes) {
        return std::string(logOpening) + "<task compile_id='1' method='A b ()V' bytes='1' stamp='0.1'>\n" +
               "<type id='1' name='void'/>\n<klass id='2' name='A'/>\n<method id='3' holder='2' name='" +
               std::string(nameBytes, 'n') + "' return='1' flags='1' bytes='1'/>\n";
    };
    EXPECT_EQ(runJitlens({"summary", "-"}, logWith((64 << 10U) - 16)).status, 0);
    EXPECT_THAT(refusalOfContent(logWith(64 << 10U)), HasSubstr("64 KiB, which is the limit"));
}

TEST(InputLimits, EndlessTextBelowALogIsRefused) {
    const TempFolder folder;
    folder.write("log", sampleText("hotspot/osr-jdk21.log.zst"));
    EXPECT_THAT(refusalOf(folder, "(cat log; yes " + std::string(200, 'a') + ")"), HasSubstr("below its log"));
}

TEST(InputLimits, AFileThatUnpacksWithoutEndIsRefused) {
    const TempFolder folder;
    const std::string feed = "yes 'a line of some program that says the same thing again and again and again' | "
                             "head -c 20000000 | zstd > part; while cat part; do :; done";
    EXPECT_THAT(refusalOf(folder, feed), HasSubstr("times its size, which is the limit"));
}

TEST(InputLimits, LayerUponLayerOfPackingIsRefused) {
    EXPECT_THAT(refusalOf({}, "echo text > a" + repeated("; tar cf b a; mv b a", 12) + "; cat a"),
                HasSubstr("times over, which is the limit"));
}

TEST(InputLimits, TooManyRunsAreRefused) {
    for (const char* run : {"Using G1\n", "SystemDS Statistics:\n"}) {
        EXPECT_THAT(refusalOfContent(repeated(run, 10'001)), testing::AllOf(HasSubstr("runs"), HasSubstr("limit")));
    }
}

TEST(Outputs, AFullDiskIsAnError) {
    const TempFolder folder;
    folder.write("log", sampleText("g1/jdk17-marking.log.zst"));
    for (const std::string command : {"summary", "table refinement"}) {
        const ProcessResult result = runShell(folder, R"("$jitlens" )" + command + " log > /dev/full");
        EXPECT_EQ(result.status, 1) << command;
        EXPECT_THAT(result.err, HasSubstr("No space left")) << command;
    }
}

TEST(Outputs, AFileThatCannotBeFinishedLeavesTheOldOne) {
    for (const auto& [command, name] : {std::pair("snapshot", "out.jitlens"), std::pair("report", "out.html"),
                                        std::pair("chart refinement", "out.png")}) {
        const TempFolder folder;
        folder.write("log", sampleText("g1/jdk17-marking.log.zst"));
        folder.write(name, "old");
        const ProcessResult result = runShell(folder, std::string(R"(trap '' XFSZ; ulimit -f 1; "$jitlens" )") +
                                                          command + " log -o " + name + "; echo $?; ls");
        EXPECT_EQ(result.out, std::string("1\nlog\n") + name + "\n") << result.err;
        EXPECT_THAT(result.err, HasSubstr(name));
        EXPECT_EQ(readFile(folder / name), "old");
    }
}

TEST(Outputs, AClosedPipeEndsQuietly) {
    const TempFolder folder;
    folder.write("log", sampleText("hotspot/tour-jdk21.log.zst"));
    const ProcessResult result =
        runShell(folder, R"({ "$jitlens" table inlining log log log --format json; echo $? >&2; } | head -c 1)");
    EXPECT_EQ(result.out, "[");
    EXPECT_THAT(result.err, testing::AnyOf("0\n", "141\n"));
}

} // namespace
} // namespace jitlens::test
