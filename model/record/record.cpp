#include "readers/input/text.h"
#include "record/record_flags.h"

#include <jitlens/model/error.h>

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>

#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>

#include <fstream>

namespace jitlens {
namespace {

namespace fs = std::filesystem;

/// Gives the folder's absolute path. Empty files may be there: a shell makes one for "> DIR/out.txt", and so does a
/// JVM that rejects an option.
fs::path checkedFolder(const fs::path& wanted) {
    if (wanted.empty()) {
        throw UsageError("a recording needs a folder");
    }
    fs::path folder = fs::absolute(wanted);
    for (const std::string_view special : {"%p", "%t", "%hn", "\""}) {
        if (contains(folder.string(), special)) {
            throw Error(absl::StrFormat("%s: the JVM cannot log into a path with %s in it", wanted.string(), special));
        }
    }
    std::error_code error;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder, error)) {
        if (!entry.is_directory(error) && (!entry.is_regular_file(error) || entry.file_size(error) != 0)) {
            throw Error(wanted.string() +
                        ": the folder is not empty, and a recording never overwrites; name a new one");
        }
    }
    return folder;
}

void makeFolder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error || !QFileInfo(folder).isWritable()) {
        throw Error(folder.string() + ": cannot be written: " + (error ? error.message() : "permission denied"));
    }
}

std::vector<std::string> assemblyCommands(const RecordRequest& request) {
    std::vector<std::string> commands;
    std::ranges::transform(request.assemblyPatterns, std::back_inserter(commands), assemblyCommand);
    return commands;
}

/// Ours come first, so that the command's own options overrule them; only -Xlog:disable would also remove our log.
std::vector<std::string> withFlags(std::vector<std::string> command, const JavaCommand& java,
                                   std::vector<std::string> flags) {
    for (std::size_t i = java.optionsEnd; i-- > java.javaIndex;) {
        if (command[i] == "-Xlog:disable" && flags.back().starts_with("-Xlog:")) {
            command.insert(command.begin() + static_cast<std::ptrdiff_t>(i) + 1, flags.back());
            flags.pop_back();
            break;
        }
    }
    command.insert(command.begin() + static_cast<std::ptrdiff_t>(java.javaIndex) + 1, flags.begin(), flags.end());
    return command;
}

RecordWish wishOf(const RecordHooks& hooks) {
    return hooks.wish ? hooks.wish() : RecordWish::GoOn;
}

/// Gives the status as a shell would.
int runProgram(const std::vector<std::string>& command, const fs::path& workingFolder, const RecordHooks& hooks,
               bool& killed) {
    constexpr int pollMs = 50;
    constexpr int signalStatus = 128;
    QProcess process;
    prepareProcess(process, command, workingFolder);
    if (hooks.output) {
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.setStandardInputFile(QProcess::nullDevice());
    } else {
        process.setProcessChannelMode(QProcess::ForwardedChannels);
        process.setInputChannelMode(QProcess::ForwardedInputChannel);
    }
    process.start();
    if (!process.waitForStarted(-1)) {
        throw Error(command.front() + ": cannot be started: no such program, or it may not be run");
    }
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
    killed = process.exitStatus() == QProcess::CrashExit;
    return process.exitCode() +
           (killed && process.exitCode() > 0 && process.exitCode() < signalStatus ? signalStatus : 0);
}

/// Copies what was written since the run began.
void copyNewFiles(const QDir& from, const QStringList& patterns, const QDateTime& since, const QDir& into,
                  const RecordHooks& hooks) {
    for (const QFileInfo& file : from.entryInfoList(patterns, QDir::Files | QDir::NoSymLinks | QDir::CaseSensitive)) {
        const QString target = into.filePath(file.fileName());
        if (file.lastModified() >= since && !QFile::exists(target) && !QFile::copy(file.filePath(), target) &&
            hooks.note) {
            hooks.note(file.filePath().toStdString() + ": cannot be copied into the recording");
        }
    }
}

/// Brings in the logs that the command sent elsewhere, and the compiler threads' files of a JVM that was killed
/// before it could merge them into its log. True if the folder then holds a compilation log.
bool collectLogs(const fs::path& folder, const RecordFlags& flags, const fs::path& workingFolder,
                 const QDateTime& since, const RecordHooks& hooks) {
    const QDir into(folder);
    for (const std::string& own : flags.ownLogs) {
        const QFileInfo log(QDir(workingFolder), QString::fromStdString(own));
        const QString name = log.fileName().replace('[', "[[]").replace("%p", "*").replace("%t", "*");
        // Graal as a library puts "@" and a number before the extension.
        const QString numbered = QFileInfo(name).completeBaseName() + "@*";
        copyNewFiles(log.dir(), {name, numbered}, since, into, hooks);
    }
    static const QRegularExpression header(R"(<hotspot_log [^>]*process='(\d+)')");
    constexpr qint64 headerBytes = 256;
    bool hasLog = false;
    for (const QFileInfo& entry : into.entryInfoList(QDir::Files)) {
        QFile file(entry.filePath());
        const QRegularExpressionMatch match =
            header.match(file.open(QIODevice::ReadOnly) ? QString::fromLatin1(file.read(headerBytes)) : QString());
        if (match.hasMatch()) {
            hasLog = true;
            // On Linux the JVM ignores TMPDIR.
            for (const QDir& place : {QDir("/tmp"), QDir::temp(), QDir(workingFolder)}) {
                copyNewFiles(place, {"hs_c*_pid" + match.captured(1) + ".log"}, since, into, hooks);
            }
        }
    }
    return hasLog;
}

/// Repeats why the JVM gave up, which it wrote only to the log while its output was hidden.
void noteHiddenErrors(const fs::path& folder, const RecordHooks& hooks) {
    for (const QFileInfo& entry : QDir(folder).entryInfoList(QDir::Files)) {
        std::ifstream log(entry.filesystemFilePath());
        bool inError = false;
        for (std::string line; std::getline(log, line) && !line.starts_with("</tty>");) {
            inError = !line.starts_with('<') &&
                      (inError || line.starts_with("Error occurred during") || line.starts_with("Terminating due to") ||
                       line.starts_with("Aborting due to"));
            if (inError && !line.empty()) {
                hooks.note(
                    "JVM: " +
                    absl::StrReplaceAll(
                        line, {{"&lt;", "<"}, {"&gt;", ">"}, {"&apos;", "'"}, {"&quot;", "\""}, {"&amp;", "&"}}));
            }
        }
    }
}

} // namespace

RecordResult record(const RecordRequest& request, const RecordHooks& hooks) {
    const std::optional<JavaCommand> java = JavaCommand::parse(request.command, request.workingFolder);
    if (!java) {
        throw UsageError("the command to record must start java");
    }
    const std::vector<std::string> compileCommands = assemblyCommands(request);
    const fs::path top = checkedFolder(request.folder);
    const JvmTraits jvm = probeJvm(*java, compileCommands, request.workingFolder);

    RecordResult result;
    bool killed = false;
    for (int run = 1; run <= request.runs && !killed && wishOf(hooks) == RecordWish::GoOn; ++run) {
        const int width = static_cast<int>(std::to_string(request.runs).size());
        const fs::path folder = request.runs == 1 ? top : top / absl::StrFormat("run-%0*d", width, run);
        makeFolder(folder);
        const RecordFlags flags = recordFlags(jvm, *java, folder, compileCommands, false);
        if (run == 1 && hooks.note) {
            std::ranges::for_each(flags.notes, hooks.note);
        }
        // File times lag behind the clock by a tick.
        const QDateTime since = QDateTime::currentDateTimeUtc().addMSecs(-10);
        const int status =
            runProgram(withFlags(request.command, *java, flags.flags), request.workingFolder, hooks, killed);
        result.status = result.status == 0 ? status : result.status;
        if (!collectLogs(folder, flags, request.workingFolder, since, hooks)) {
            break;
        }
        if (status != 0 && flags.hidesVmOutput && hooks.note) {
            noteHiddenErrors(folder, hooks);
        }
        ++result.runs;
    }
    return result;
}

std::string launcherInstructions(Launcher launcher, const RecordRequest& request) {
    std::optional<JavaCommand> java = JavaCommand::parse(request.command, request.workingFolder);
    if (!java) {
        const std::string home = qEnvironmentVariable("JAVA_HOME").toStdString();
        java = JavaCommand::parse({home.empty() ? "java" : home + "/bin/java"}, request.workingFolder);
    }
    if (!java) {
        throw Error("JAVA_HOME: does not name a JDK");
    }
    const std::vector<std::string> compileCommands = assemblyCommands(request);
    const fs::path folder = checkedFolder(request.folder);
    const JvmTraits jvm = probeJvm(*java, compileCommands, request.workingFolder);
    makeFolder(folder);
    const RecordFlags flags = recordFlags(jvm, {}, folder, compileCommands, true);
    std::string text = describeFlags(launcher, flags.flags);
    text += absl::StrFormat(
        "\nThe flags are for JDK %d. Each process logs into %s, which then opens as one run for each.\n", jvm.version,
        request.folder.string());
    for (const std::string& note : flags.notes) {
        text += note + ".\n";
    }
    return text;
}

} // namespace jitlens
