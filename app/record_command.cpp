#include "commands.h"
#include "console.h"
#include "options.h"

#include <jitlens/model/error.h>
#include <jitlens/model/record.h>

#include <atomic>
#include <csignal>

namespace jitlens {
namespace {

std::atomic<std::int64_t> recordedProcess = 0;
std::atomic<int> endingSignal = 0;

#ifdef _WIN32
/// The console gives Ctrl+C to the program as well.
void passSignalsOn() {
    std::signal(SIGINT, [](int number) { endingSignal = number; });
}
#else
void passSignalOn(int number, siginfo_t* info, void* /*context*/) {
    if (number == SIGINT || number == SIGTERM || number == SIGHUP) {
        endingSignal = number;
    }
    // A terminal signals the whole process group, and the program should get each signal once.
    const bool fromKeyboard = info->si_pid == 0 && (number == SIGINT || number == SIGQUIT) && info->si_code != SI_USER;
    if (const auto process = static_cast<pid_t>(recordedProcess.load()); process != 0 && !fromKeyboard) {
        kill(process, number);
    }
}

void passSignalsOn() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1}) {
        struct sigaction action = {};
        sigaction(number, nullptr, &action);
        // What nohup or a shell has set to be ignored stays so, for the program too.
        if (action.sa_handler != SIG_IGN) {
            action.sa_sigaction = passSignalOn;
            action.sa_flags = SA_SIGINFO | SA_RESTART;
            sigaction(number, &action, nullptr);
        }
    }
    // The program would inherit that jitlens ignores this one.
    std::signal(SIGXFSZ, [](int /*number*/) {});
}
#endif

int recordProgram(const RecordRequest& request) {
    constexpr int signalStatus = 128;
    passSignalsOn();
    bool signalledEarly = false;
    RecordHooks hooks;
    hooks.note = printMessage;
    hooks.running = [&](std::int64_t process) {
        recordedProcess = process;
        signalledEarly = process != 0 && endingSignal != 0;
    };
    hooks.wish = [&] {
        return signalledEarly ? RecordWish::Terminate : endingSignal != 0 ? RecordWish::NoFurtherRun : RecordWish::GoOn;
    };
    const RecordResult result = record(request, hooks);
    if (result.runs == 0) {
        printMessage("the JVM left no log in " + request.folder.string());
        return result.status != 0  ? result.status
               : endingSignal != 0 ? signalStatus + endingSignal
                                   : exit_status::failed;
    }
    printMessage("recorded " + formatCount(result.runs, "run") + " in " + request.folder.string());
    return result.status;
}

struct RecordOptions {
    RecordRequest request;
    std::string folder;
    std::string launcher;
    std::string program;
};

/// `remaining` holds "--" and the program's arguments, after any words that are no option of ours.
std::vector<std::string> commandOf(const std::string& program, std::vector<std::string> remaining) {
    if (!remaining.empty() && remaining.front() != "--") {
        throw UsageError(remaining.front() + " is no option of record; the command to run follows --");
    }
    if (program.empty()) {
        return {};
    }
    remaining.resize(std::max<std::size_t>(remaining.size(), 1));
    remaining.front() = program;
    return remaining;
}

int runRecord(RecordOptions& options, const std::map<std::string, Launcher>& launchers) {
    RecordRequest& request = options.request;
    request.folder = options.folder;
    if (request.command.empty() && options.launcher.empty()) {
        throw UsageError("record needs a command after --, such as: -- java -jar app.jar");
    }
    const std::optional<Launcher> launcher =
        options.launcher.empty() ? launcherOf(request.command) : launchers.at(options.launcher);
    if (!launcher) {
        return recordProgram(request);
    }
    if (launcher == Launcher::Script && options.launcher.empty()) {
        throw UsageError(request.command.front() + " is not java; for a script that starts it, use --flags-for script");
    }
    printResult(launcherInstructions(*launcher, request));
    if (options.launcher.empty()) {
        printMessage("nothing was run: the command starts JVMs of its own, which need these flags");
    }
    return exit_status::done;
}

} // namespace

Command recordCommand(CLI::App& app) {
    constexpr int mostRuns = 10'000;
    const std::map<std::string, Launcher> launchers{
        {"maven", Launcher::Maven}, {"gradle", Launcher::Gradle}, {"jmh", Launcher::Jmh}, {"script", Launcher::Script}};
    const auto options = std::make_shared<RecordOptions>();
    CLI::App* const command = app.add_subcommand("record", "Run a Java program so that it logs what its JVM does");
    command->add_option("-o,--output", options->folder, "A new or empty folder for the logs")
        ->required()
        ->type_name("DIR");
    command->add_option("--runs", options->request.runs, "Run it this many times, each into a folder of its own")
        ->transform(decimalIn(1, mostRuns));
    command
        ->add_option("--assembly", options->request.assemblyPatterns,
                     "Also record the machine code of these methods, as in java.util.HashMap::put*")
        ->type_name("PATTERN")
        ->allow_extra_args(false);
    command->add_option("--flags-for", options->launcher, "Run nothing; print the flags to hand to this tool")
        ->check(CLI::IsMember(launchers));
    command->footer("The command follows --:\n  jitlens record -o run1 -- java -jar app.jar");
    // The arguments are taken as what remains, since CLI11 would split one like "[a,b]" in a list.
    command->add_option("PROGRAM", options->program, "java, followed by its arguments");
    command->prefix_command();
    return {command, [command, options, launchers] {
                options->request.command = commandOf(options->program, command->remaining());
                return runRecord(*options, launchers);
            }};
}

} // namespace jitlens
