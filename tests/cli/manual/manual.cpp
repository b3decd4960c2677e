#include "cli/manual/manual.h"

#include "cli/inputs/shell.h"
#include "support/workloads.h"

#include <QRegularExpression>
#include <absl/strings/str_join.h>

namespace jitlens::test {
namespace {

namespace fs = std::filesystem;

/// Nights 4 to 6 have the regression that tells after/ from before/.
void furnish(const TempFolder& folder, const std::string& commands) {
    fs::create_directory_symlink(sourceFolder() / "resources/examples", folder / "examples");
    fs::copy(sourceFolder() / "resources/jitlens.jfc", folder.path());
    fs::copy(samplePath("code/src"), folder / "src", fs::copy_options::recursive);
    fs::copy(samplePath("code/till.jar"), folder / "shop.jar");
    folder.write("shop.log", sampleText("code/till-jdk17.log.zst"));
    int night = 0;
    for (const auto& [side, sample] : {std::pair("before/", "base-"), {"after/", "changed-"}}) {
        for (const std::string number : {"1", "2", "3"}) {
            const std::string log = sampleText("hotspot/compare/compare-" + (sample + number) + "-jdk25.log.zst");
            folder.write(side + number + ".log", log);
            folder.write("nightly/night-" + std::to_string(++night) + "/hotspot.log", log);
        }
    }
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

} // namespace

std::vector<std::string> matchesIn(const std::string& page, const QString& pattern) {
    std::vector<std::string> found;
    const QRegularExpression expression(pattern, QRegularExpression::DotMatchesEverythingOption);
    for (const auto& match : expression.globalMatch(QString::fromStdString(readFile(sourceFolder() / page)))) {
        found.push_back(match.captured(1).toStdString());
    }
    return found;
}

std::string blocksIn(const std::string& page, const QString& language) {
    return absl::StrJoin(matchesIn(page, "```" + language + "\n(.*?)```"), "");
}

ProcessResult runAsInManual(const TempFolder& folder, const std::string& commands) {
    furnish(folder, commands);
    return runShell(folder, std::string(prelude) + commands);
}

} // namespace jitlens::test
