#include "record/java_command.h"

#include <QRegularExpression>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace jitlens {
namespace {

/// As Java splits an argument file or a variable: at blanks outside either kind of quotes, up to a comment.
std::vector<std::string> splitOptions(const QString& text) {
    static const QRegularExpression token(R"re(#.*|(?:[^\s"']++|"[^"]*+"|'[^']*+')++)re");
    static const QRegularExpression quoted(R"re("([^"]*)"|'([^']*)')re");
    std::vector<std::string> words;
    for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
        if (!match.capturedView().startsWith('#')) {
            words.push_back(match.captured().replace(quoted, R"(\1\2)").toStdString());
        }
    }
    return words;
}

/// The argument itself unless it names a file of options. A pipe is left for the JVM, which could not read it again.
std::vector<std::string> expanded(const std::string& argument, const std::filesystem::path& workingFolder) {
    for (const std::string_view prefix : {"@", "-XX:VMOptionsFile="}) {
        if (argument.starts_with(prefix)) {
            const std::filesystem::path path = workingFolder / argument.substr(prefix.size());
            std::error_code error;
            std::ostringstream text;
            if (std::filesystem::is_regular_file(path, error)) {
                text << std::ifstream(path).rdbuf();
            }
            return splitOptions(QString::fromStdString(text.str()));
        }
    }
    return {argument};
}

std::string programName(const std::string& argument) {
    return argument.substr(argument.find_last_of("/\\") + 1);
}

bool takesValue(std::string_view option) {
    return wordMatches(
        "-cp|-classpath|-p|--(class-path|module-path|upgrade-module-path|add-modules|limit-modules|add-reads"
        "|add-exports|add-opens|patch-module|enable-native-access|source)",
        option);
}

} // namespace

bool wordMatches(const char* pattern, std::string_view text) {
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern))
        .match(QString::fromUtf8(text.data(), std::ssize(text)))
        .hasMatch();
}

std::optional<JavaCommand> JavaCommand::parse(const std::vector<std::string>& command,
                                              const std::filesystem::path& workingFolder) {
    const auto java = std::ranges::find_if(command, [](const std::string& argument) {
        return wordMatches(R"(javaw?[-\d.]*(\.exe)?)", programName(argument)) &&
               argument.find('=') == std::string::npos;
    });
    if (java == command.end()) {
        return std::nullopt;
    }
    JavaCommand result{.javaIndex = static_cast<std::size_t>(java - command.begin()), .java = *java};
    bool valueFollows = false;
    const auto add = [&](const std::string& argument) {
        for (const std::string& word : expanded(argument, workingFolder)) {
            if (!result.main.empty() || std::exchange(valueFollows, false)) {
                continue;
            }
            if (word.starts_with('-') && !word.starts_with("--module=")) {
                result.options.push_back(word);
                valueFollows = takesValue(word);
            } else {
                result.main = word;
            }
        }
    };
    for (const char* variable : {optionVariables[0], optionVariables[1]}) {
        std::ranges::for_each(splitOptions(qEnvironmentVariable(variable)), add);
    }
    for (result.optionsEnd = result.javaIndex + 1; result.optionsEnd < command.size(); ++result.optionsEnd) {
        add(command[result.optionsEnd]);
        if (!result.main.empty()) {
            break;
        }
    }
    std::ranges::copy(splitOptions(qEnvironmentVariable(optionVariables[2])), std::back_inserter(result.options));
    return result;
}

std::optional<std::string> JavaCommand::valueOf(std::string_view prefix) const {
    const auto found = std::find_if(options.rbegin(), options.rend(),
                                    [&](const std::string& option) { return option.starts_with(prefix); });
    return found == options.rend() ? std::nullopt : std::optional(found->substr(prefix.size()));
}

std::optional<Launcher> launcherOf(const std::vector<std::string>& command) {
    const std::string program = command.empty() ? std::string() : programName(command.front());
    if (wordMatches(R"(mvn[wd]?(\.\w+)?)", program)) {
        return Launcher::Maven;
    }
    if (wordMatches(R"(gradlew?(\.\w+)?)", program)) {
        return Launcher::Gradle;
    }
    const std::optional<JavaCommand> java = JavaCommand::parse(command, {});
    if (!java) {
        return Launcher::Script;
    }
    if (wordMatches(R"(org\.openjdk\.jmh\.Main|benchmarks\.jar|.*-jmh\.jar)", programName(java->main))) {
        return Launcher::Jmh;
    }
    return std::nullopt;
}

} // namespace jitlens
