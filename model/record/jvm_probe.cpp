#include "record/jvm_probe.h"

#include "record/program.h"

#include <jitlens/model/error.h>

#include <QRegularExpression>

namespace jitlens {
namespace {

/// The options that bear on the collector and the compiler. The others may write files or start agents.
bool choosesCollectorOrCompiler(std::string_view option) {
    return wordMatches(R"(-server|-client|-Xint|-XX:[+-](Use\w+GC|\w*JVMCI\w*|UseGraalJIT|\w+ActAsServerClassMachine))"
                       R"(|-XX:ActiveProcessorCount=.*)",
                       option) &&
           !wordMatches("-XX:.(Bootstrap|Eager|Print)JVMCI.*|-XX:.JVMCIPrint.*", option);
}

} // namespace

JvmTraits probeJvm(const JavaCommand& command, const std::vector<std::string>& compileCommands,
                   const std::filesystem::path& workingFolder) {
    constexpr int patienceMs = 60'000;
    std::vector<std::string> probe{command.java, "-XX:+UnlockExperimentalVMOptions", "-XX:+UnlockDiagnosticVMOptions"};
    std::ranges::copy_if(command.options, std::back_inserter(probe), choosesCollectorOrCompiler);
    probe.insert(probe.end(), compileCommands.begin(), compileCommands.end());
    probe.insert(probe.end(), {"-XX:+PrintFlagsFinal", "-version"});

    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* variable : optionVariables) {
        environment.remove(variable);
    }
    process.setProcessEnvironment(environment);
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setStandardInputFile(QProcess::nullDevice());
    startProcess(process, probe, workingFolder);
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
