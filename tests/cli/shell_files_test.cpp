#include "support/support.h"

#include <jitlens/model/views.h>

#include <QRegularExpression>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::HasSubstr;

using testing::UnorderedElementsAreArray;

/// Each has a file of its own in app/, as does the window.
std::vector<std::string> commandNames() {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(sourceFolder() / "app")) {
        const std::string file = entry.path().filename().string();
        if (file.ends_with("_command.cpp") && !file.starts_with("window")) {
            names.push_back(file.substr(0, file.find('_')));
        }
    }
    return names;
}

template <class View>
std::vector<std::string> viewNames(const std::vector<View>& list) {
    std::vector<std::string> names;
    std::ranges::transform(list, std::back_inserter(names), [](const View& view) { return std::string(view.name); });
    return names;
}

QString manPage() {
    return QString::fromStdString(readFile(sourceFolder() / "resources/jitlens.1")).replace("\\-", "-");
}

/// Of the window, for an empty name.
std::vector<std::string> optionsOf(const std::string& command) {
    const std::string help = command.empty() ? runJitlens({"--help"}).out : runJitlens({command, "--help"}).out;
    std::vector<std::string> options;
    for (const auto& match : QRegularExpression("\n  (?:-.,)?(--[a-z-]+)").globalMatch(QString::fromStdString(help))) {
        options.push_back(match.captured(1).toStdString());
    }
    return options;
}

/// The terms that a section of the man page explains.
std::vector<std::string> manPageTerms(const QString& section) {
    const QString text = manPage().section(".SH " + section + "\n", 1).section(".SH ", 0, 0);
    std::vector<std::string> terms;
    for (const auto& match : QRegularExpression(R"(\.TP\n(?:\.B |\\fB)([a-z0-9-]+))").globalMatch(text)) {
        terms.push_back(match.captured(1).toStdString());
    }
    return terms;
}

/// What bash offers for the last of the words.
std::vector<std::string> completionsOf(const std::vector<std::string>& words) {
    std::vector<std::string> arguments{"-c",
                                       R"(source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
           _jitlens "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}")",
                                       (sourceFolder() / "resources/jitlens.bash").string(), programPath().string()};
    arguments.insert(arguments.end(), words.begin(), words.end());
    const TempFolder empty;
    const ProcessResult result = runProcess("bash", arguments, {}, empty.path());
    EXPECT_EQ(result.err, "");
    return absl::StrSplit(result.out, absl::ByAnyChar(" \n"), absl::SkipEmpty());
}

TEST(ManPage, NamesEveryCommandTableAndChart) {
    EXPECT_THAT(manPageTerms("COMMANDS"), UnorderedElementsAreArray(commandNames()));
    EXPECT_THAT(manPageTerms("TABLES"), UnorderedElementsAreArray(viewNames(views().tables)));
    EXPECT_THAT(manPageTerms("CHARTS"), UnorderedElementsAreArray(viewNames(views().charts)));
}

TEST(ManPage, DescribesTablesAndChartsAsTheHelpDoes) {
    const std::string page = manPage().toStdString();
    const auto expectEntry = [&page](const auto& view) {
        EXPECT_THAT(page, HasSubstr(std::string(view.name).append("\n").append(view.description).append(".\n")));
    };
    std::ranges::for_each(views().tables, expectEntry);
    std::ranges::for_each(views().charts, expectEntry);
}

TEST(ManPageAndCompletion, HaveEveryOption) {
    std::vector<std::string> commands = commandNames();
    commands.emplace_back();
    const std::string page = manPage().toStdString();
    for (const std::string& command : commands) {
        const std::vector<std::string> options = optionsOf(command);
        EXPECT_GT(options.size(), 1) << command;
        EXPECT_THAT(completionsOf({command, "--"}), UnorderedElementsAreArray(options)) << command;
        for (const std::string& option : options) {
            EXPECT_NE(page.find(option), std::string::npos) << command << ' ' << option;
        }
    }
}

TEST(Completion, OffersEveryCommandTableAndChart) {
    EXPECT_THAT(completionsOf({""}), UnorderedElementsAreArray(commandNames()));
    EXPECT_THAT(completionsOf({"table", ""}), UnorderedElementsAreArray(viewNames(views().tables)));
    EXPECT_THAT(completionsOf({"chart", ""}), UnorderedElementsAreArray(viewNames(views().charts)));
}

TEST(Completion, OffersTheValuesOfOptions) {
    EXPECT_THAT(completionsOf({"chart", "timeline", "--tier", ""}), testing::ElementsAre("1", "2", "3", "4"));
    EXPECT_THAT(completionsOf({"table", "methods", "--format", ""}),
                UnorderedElementsAreArray({"text", "csv", "json"}));
    EXPECT_THAT(completionsOf({"run.log", "--page", "cod"}), testing::ElementsAre("code", "code-cache"));
    EXPECT_THAT(completionsOf({"record", "--", "java", "-"}), testing::IsEmpty());
}

TEST(MimeType, HasTheMagicOfASnapshot) {
    const TempFolder folder;
    const std::filesystem::path snapshot = folder / "run.jitlens";
    ASSERT_EQ(runJitlens({"snapshot", samplePath("code/till-jdk17.log.zst").string(), "-o", snapshot.string()}).status,
              0);
    const std::string magic = absl::StrReplaceAll(readFile(snapshot).substr(0, 8), {{"\x89", "\\x89"}});
    EXPECT_THAT(readFile(sourceFolder() / "resources/jitlens.mime.xml"), HasSubstr("value=\"" + magic + "\""));
}

} // namespace
} // namespace jitlens::test
