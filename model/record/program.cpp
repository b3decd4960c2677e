#include "record/program.h"

#include <jitlens/model/error.h>

#include <QDir>

#ifndef _WIN32
#include <csignal>
#include <unistd.h>
#endif

namespace jitlens {
namespace {

#ifdef _WIN32
void keepBytesOfArguments(QProcess& /*process*/, const std::vector<std::string>& /*command*/) {}
#else
/// Qt takes arguments as Unicode, which would spoil a file name in another encoding, so the child calls exec itself.
/// If that fails, Qt's own call fails too and reports it. `command` must last until the process has started.
void keepBytesOfArguments(QProcess& process, const std::vector<std::string>& command) {
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(),
                           [](const std::string& argument) { return const_cast<char*>(argument.c_str()); });
    process.setChildProcessModifier([arguments] {
        // Newer versions of Qt put the signals in order only after this.
        sigset_t none;
        sigemptyset(&none);
        sigprocmask(SIG_SETMASK, &none, nullptr);
        std::signal(SIGPIPE, SIG_DFL);
        execvp(arguments.front(), arguments.data());
    });
}
#endif

} // namespace

void startProcess(QProcess& process, std::span<const std::string> command, const std::filesystem::path& workingFolder) {
    const QDir folder(workingFolder);
    const QString program = QString::fromStdString(command.front());
    QStringList arguments;
    for (const std::string& argument : command.subspan(1)) {
        arguments << QString::fromStdString(argument);
    }
    process.setWorkingDirectory(workingFolder.empty() ? QString() : folder.path());
    process.start(program.contains('/') ? folder.absoluteFilePath(program) : program, arguments);
    if (!process.waitForStarted(-1)) {
        throw Error(command.front() + ": cannot be started: no such program, or it may not be run");
    }
}

ProgramEnd runProgram(const std::vector<std::string>& command, const std::filesystem::path& workingFolder,
                      const RecordHooks& hooks) {
    constexpr int pollMs = 50;
    constexpr int signalStatus = 128;
    QProcess process;
    if (hooks.output) {
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.setStandardInputFile(QProcess::nullDevice());
    } else {
        process.setProcessChannelMode(QProcess::ForwardedChannels);
        process.setInputChannelMode(QProcess::ForwardedInputChannel);
    }
    keepBytesOfArguments(process, command);
    startProcess(process, command, workingFolder);
    const auto tell = [&](std::int64_t processId) { hooks.running ? hooks.running(processId) : void(); };
    tell(process.processId());
    for (RecordWish granted = RecordWish::NoFurtherRun; process.state() != QProcess::NotRunning;) {
        if (const RecordWish wish = wishOf(hooks); wish > granted) {
            granted = wish;
            wish == RecordWish::Kill ? process.kill() : process.terminate();
        }
        process.waitForFinished(pollMs);
        if (const QByteArray text = hooks.output ? process.readAll() : QByteArray(); !text.isEmpty()) {
            hooks.output({text.data(), static_cast<std::size_t>(text.size())});
        }
    }
    tell(0);
    const int code = process.exitCode();
    const bool killed = process.exitStatus() == QProcess::CrashExit;
    return {code + (killed && code > 0 && code < signalStatus ? signalStatus : 0), killed};
}

} // namespace jitlens
