#include "record/java_command.h"

#include <jitlens/model/error.h>

#include <QDir>
#include <QFile>
#include <QRegularExpression>

namespace jitlens {
namespace {

/// In the order in which a JVM applies them; the last overrules the command line.
constexpr std::array optionVariables = {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"};

bool matches(const char* pattern, std::string_view text) {
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern))
        .match(QString::fromUtf8(text.data(), std::ssize(text)))
        .hasMatch();
}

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
    constexpr qint64 largestFile = 16 << 20;
    for (const std::string_view prefix : {"@", "-XX:VMOptionsFile="}) {
        if (argument.starts_with(prefix)) {
            const std::filesystem::path path = workingFolder / argument.substr(prefix.size());
            std::error_code error;
            QFile file(path);
            const bool readable = std::filesystem::is_regular_file(path, error) && file.open(QIODevice::ReadOnly);
            return splitOptions(readable ? QString::fromUtf8(file.read(largestFile)) : QString());
        }
    }
    return {argument};
}

std::string programName(const std::string& argument) {
    return argument.substr(argument.find_last_of("/\\") + 1);
}

bool takesValue(std::string_view option) {
    return matches("-cp|-classpath|-p|--(class-path|module-path|upgrade-module-path|add-modules|limit-modules|add-reads"
                   "|add-exports|add-opens|patch-module|enable-native-access|source)",
                   option);
}

/// The options that bear on the collector and the compiler. The others may write files or start agents.
bool choosesCollectorOrCompiler(std::string_view option) {
    return matches(R"(-server|-client|-Xint|-XX:[+-](Use\w+GC|\w*JVMCI\w*|UseGraalJIT|\w+ActAsServerClassMachine))"
                   R"(|-XX:ActiveProcessorCount=.*)",
                   option) &&
           !matches("-XX:.(Bootstrap|Eager|Print)JVMCI.*|-XX:.JVMCIPrint.*", option);
}

} // namespace

std::optional<JavaCommand> JavaCommand::parse(const std::vector<std::string>& command,
                                              const std::filesystem::path& workingFolder) {
    const auto java = std::ranges::find_if(command, [](const std::string& argument) {
        return matches(R"(javaw?[-\d.]*(\.exe)?)", programName(argument)) && argument.find('=') == std::string::npos;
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
    if (matches(R"(mvn[wd]?(\.\w+)?)", program)) {
        return Launcher::Maven;
    }
    if (matches(R"(gradlew?(\.\w+)?)", program)) {
        return Launcher::Gradle;
    }
    const std::optional<JavaCommand> java = JavaCommand::parse(command, {});
    if (!java) {
        return Launcher::Script;
    }
    if (matches(R"(org\.openjdk\.jmh\.Main|benchmarks\.jar|.*-jmh\.jar)", programName(java->main))) {
        return Launcher::Jmh;
    }
    return std::nullopt;
}

void prepareProcess(QProcess& process, std::span<const std::string> command,
                    const std::filesystem::path& workingFolder) {
    const QDir folder(workingFolder);
    const QString program = QString::fromStdString(command.front());
    process.setProgram(program.contains('/') ? folder.absoluteFilePath(program) : program);
    QStringList arguments;
    for (const std::string& argument : command.subspan(1)) {
        arguments << QString::fromStdString(argument);
    }
    process.setArguments(arguments);
    process.setWorkingDirectory(workingFolder.empty() ? QString() : folder.path());
}

JvmTraits probeJvm(const JavaCommand& command, const std::vector<std::string>& compileCommands,
                   const std::filesystem::path& workingFolder) {
    constexpr int patienceMs = 60'000;
    std::vector<std::string> probe{command.java, "-XX:+UnlockExperimentalVMOptions", "-XX:+UnlockDiagnosticVMOptions"};
    std::ranges::copy_if(command.options, std::back_inserter(probe), choosesCollectorOrCompiler);
    probe.insert(probe.end(), compileCommands.begin(), compileCommands.end());
    probe.insert(probe.end(), {"-XX:+PrintFlagsFinal", "-version"});

    QProcess process;
    prepareProcess(process, probe, workingFolder);
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* variable : optionVariables) {
        environment.remove(variable);
    }
    process.setProcessEnvironment(environment);
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setStandardInputFile(QProcess::nullDevice());
    process.start();
    if (!process.waitForStarted(-1)) {
        throw Error(command.java + ": cannot be started: no such program, or it may not be run");
    }
    process.waitForFinished(patienceMs);
    const QString answer = QString::fromUtf8(process.readAll());

    static const QRegularExpression badPattern("Compile(Command|rOracle): (An error|unrecognized)");
    if (answer.contains(badPattern)) {
        throw UsageError("the JVM does not take this pattern of methods; write it as java.util.HashMap::put*");
    }
    static const QRegularExpression version(R"(version "(?:1\.)?(\d+))");
    const QRegularExpressionMatch match = version.match(answer);
    if (!match.hasMatch()) {
        throw Error(command.java +
                    ": does not start: " + answer.trimmed().section('\n', 0, 1).simplified().toStdString());
    }
    if (!answer.contains(" LogCompilation ")) {
        throw Error(command.java + ": is not a HotSpot JVM, so it writes none of the logs that jitlens reads");
    }
    const auto isOn = [&](const QString& flag) {
        return answer.contains(QRegularExpression(' ' + flag + " +:?= true"));
    };
    return {match.captured(1).toInt(), isOn("UseG1GC"), isOn("UseJVMCICompiler")};
}

} // namespace jitlens
