#include "support/support.h"

#include <gmock/gmock.h>

#include <QImage>

namespace jitlens {
namespace {

using namespace test;
using testing::HasSubstr;

class WindowCommand : public testing::Test {
protected:
    ProcessResult shoot(std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {"--screenshot", picture.string()});
        return runJitlens(arguments);
    }

    TempFolder folder;
    const std::filesystem::path picture = folder / "window.png";
    const std::string log = samplePath("hotspot/deopt-jdk8.log.zst").string();
};

TEST_F(WindowCommand, SavesThePageAtTheSizeAndInTheThemeAskedFor) {
    const ProcessResult result = shoot({log, "--method", "branches", "--theme", "dark", "--size", "1280x720"});
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(result.err, "");
    const QImage method(QString::fromStdString(picture.string()));
    EXPECT_EQ(method.size(), QSize(1280, 720));
    EXPECT_LT(method.pixelColor(1275, 715).lightness(), 60);

    ASSERT_EQ(shoot({log, "--method", "branches", "--theme", "dark", "--size", "1280x720", "--page", "phases"}).status,
              0);
    EXPECT_NE(QImage(QString::fromStdString(picture.string())), method);
}

TEST_F(WindowCommand, SavesNothingIfItCannotShowWhatWasAskedFor) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
        {{log, (folder / "missing.log").string()}, "missing.log"},
        {{log, "--page", "gc"}, "nothing for the page \"gc\""},
        {{log, "--method", "nowhere"}, "no method matches \"nowhere\""},
        {{log, "--id", "99999"}, "compile id 99999"}};
    for (const auto& [arguments, cause] : cases) {
        const ProcessResult result = shoot(arguments);
        EXPECT_EQ(result.status, 1) << cause;
        EXPECT_THAT(result.err, HasSubstr(cause));
        EXPECT_FALSE(std::filesystem::exists(picture));
    }
}

TEST_F(WindowCommand, RefusesAnUnknownPageSizeOrImageFormat) {
    EXPECT_EQ(shoot({log, "--page", "nowhere"}).status, 2);
    EXPECT_EQ(shoot({log, "--size", "12x"}).status, 2);
    EXPECT_EQ(runJitlens({log, "--screenshot", (folder / "window.jpg").string()}).status, 2);
}

#ifdef Q_OS_LINUX
TEST_F(WindowCommand, SaysInOneLineThatThereIsNoDisplay) {
    const ProcessResult result = runJitlens({log});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, testing::MatchesRegex("[^\n]*no display[^\n]*\n"));
}
#endif

} // namespace
} // namespace jitlens
