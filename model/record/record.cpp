#include "readers/input/text.h"
#include "record/left_logs.h"
#include "record/program.h"
#include "record/record_flags.h"

#include <jitlens/model/error.h>

#include <absl/strings/str_format.h>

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
    // Only trying tells whether it may be written to.
    if (const fs::path trial = folder / ".jitlens-trial"; !error && fs::create_directory(trial, error)) {
        fs::remove(trial, error);
    }
    if (error) {
        throw Error(folder.string() + ": cannot be written: " + error.message());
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
    ProgramEnd end;
    for (int run = 1; run <= request.runs && !end.killed && wishOf(hooks) == RecordWish::GoOn; ++run) {
        const int width = static_cast<int>(std::to_string(request.runs).size());
        const fs::path folder = request.runs == 1 ? top : top / absl::StrFormat("run-%0*d", width, run);
        makeFolder(folder);
        const RecordFlags flags = recordFlags(jvm, *java, folder, compileCommands, false);
        if (run == 1 && hooks.note) {
            std::ranges::for_each(flags.notes, hooks.note);
        }
        const fs::file_time_type start = fs::file_time_type::clock::now();
        end = runProgram(withFlags(request.command, *java, flags.flags), request.workingFolder, hooks);
        result.status = result.status == 0 ? end.status : result.status;
        if (!collectLogs(folder, flags.ownLogs, request.workingFolder, start, hooks)) {
            break;
        }
        if (end.status != 0 && flags.hidesVmOutput && hooks.note) {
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
