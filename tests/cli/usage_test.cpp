#include "support/support.h"

#include <gmock/gmock.h>

namespace jitlens::test {

using testing::HasSubstr;

TEST(Usage, WrongUsageExitsWithTwo) {
    const ProcessResult unknown = runJitlens({"table", "nonsense", "x.log"});
    EXPECT_EQ(unknown.status, 2);
    EXPECT_THAT(unknown.err, HasSubstr("methods"));
    EXPECT_EQ(runJitlens({"summary"}).status, 2);
    EXPECT_EQ(runJitlens({"summary", "--format", "xml", "x.log"}).status, 2);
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
