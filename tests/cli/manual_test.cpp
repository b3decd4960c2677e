#include "inputs/shell.h"
#include "support/workloads.h"

#include <gmock/gmock.h>

#include <QRegularExpression>

namespace jitlens::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> manualPages() {
    std::vector<std::string> pages = {"README.md"};
    for (const auto& entry : fs::directory_iterator(sourceFolder() / "docs")) {
        if (entry.path().extension() == ".md") {
            pages.push_back("docs/" + entry.path().filename().string());
        }
    }
    std::ranges::sort(pages);
    return pages;
}

std::vector<std::string> matchesIn(const std::string& page, const QString& pattern) {
    std::vector<std::string> found;
    const QRegularExpression expression(pattern, QRegularExpression::DotMatchesEverythingOption);
    for (const auto& match : expression.globalMatch(QString::fromStdString(readFile(sourceFolder() / page)))) {
        found.push_back(match.captured(1).toStdString());
    }
    return found;
}

/// The files that the manual's commands take for granted.
void furnish(const TempFolder& folder, const std::string& commands) {
    fs::create_directory_symlink(sourceFolder() / "resources/examples", folder / "examples");
    fs::copy(sourceFolder() / "resources/jitlens.jfc", folder.path());
    fs::copy(samplePath("code/src"), folder / "src", fs::copy_options::recursive);
    folder.write("shop.log", sampleText("code/till-jdk17.log.zst"));
    for (const std::string number : {"1", "2", "3"}) {
        const std::string base = sampleText("hotspot/compare/compare-base-" + number + "-jdk25.log.zst");
        folder.write("nightly/night-" + number + "/hotspot.log", base);
        folder.write("before/" + number + ".log", base);
        folder.write("after/" + number + ".log",
                     sampleText("hotspot/compare/compare-changed-" + number + "-jdk25.log.zst"));
    }
    fs::copy(samplePath("code/till.jar"), folder / "shop.jar");
    if (commands.find("app.jar") != std::string::npos) {
        runProcess("jar", {"cfe", folder / "app.jar", "Tour", "-C", workloadClassPath("Tour"), "."});
    }
}

/// Nobody is there to close a window, so one that opens saves a picture and exits.
constexpr std::string_view prelude = R"(set -e
jitlens() {
  case "$1 $*" in
    summary* | table* | chart* | snapshot* | compare* | report* | trace* | record* | *--screenshot*) "$jitlens" "$@" ;;
    *) "$jitlens" "$@" --screenshot window.png ;;
  esac
}
)";

using ManualPage = testing::TestWithParam<std::string>;

} // namespace

TEST_P(ManualPage, ItsCommandsWork) {
    std::string commands;
    for (const std::string& block : matchesIn(GetParam(), "```sh\n(.*?)```")) {
        commands += block;
    }
    const TempFolder folder;
    furnish(folder, commands);
    const ProcessResult result = runShell(folder, std::string(prelude) + commands);
    EXPECT_EQ(result.status, 0) << result.err;
}

TEST_P(ManualPage, ItsLinksLeadToFiles) {
    for (const std::string& target : matchesIn(GetParam(), R"(\]\((?!https?:)([^)#]+))")) {
        EXPECT_TRUE(fs::exists((sourceFolder() / GetParam()).parent_path() / target)) << target;
    }
}

INSTANTIATE_TEST_SUITE_P(Manual, ManualPage, testing::ValuesIn(manualPages()), [](const auto& page) {
    return QString::fromStdString(fs::path(page.param).stem().string()).replace('-', '_').toStdString();
});

} // namespace jitlens::test
