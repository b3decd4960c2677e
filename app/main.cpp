#include "commands.h"
#include "console.h"
#include "options.h"

#include <jitlens/model/error.h>
#include <jitlens/version.h>

#include <QLibrary>

#include <csignal>

namespace {

using namespace jitlens;

constexpr const char* examples = R"(Examples:
  jitlens hotspot.log                         open the window
  jitlens summary hotspot.log                 totals and diagnostics
  jitlens table inlining hotspot.log --method HashMap.put
  jitlens chart node-growth hotspot.log -o growth.png
  jitlens compare --base before/ --new after/
  jitlens record -o run1 -- java -jar app.jar

An INPUT is a file, a folder, an archive, a snapshot, or - for standard input.
Exit status: 0 done, 1 an input or output failed, 2 wrong usage, 3 a regression.)";

/// Adds `chart`, `report` and, last, the window, which is what runs when no command is named.
void loadGraphicalCommands(CLI::App& app, std::vector<Command>& commands) {
    QLibrary module("jitlens-ui");
    using Add = void (*)(CLI::App&, std::vector<Command>&);
    const auto add = reinterpret_cast<Add>(module.resolve("addGraphicalCommands"));
    if (add == nullptr) {
        throw Error(module.errorString().toStdString());
    }
    add(app, commands);
}

int parseAndRun(int argc, char** argv) {
    CLI::App app("Shows what a JVM's compilers did, from their logs.", "jitlens");
    app.set_version_flag("--version", "jitlens " JITLENS_VERSION);
    app.require_subcommand(0, 1);
    std::vector<Command> commands = {summaryCommand(app), tableCommand(app), snapshotCommand(app),
                                     compareCommand(app), traceCommand(app), recordCommand(app)};
    if (argc < 2 ||
        std::ranges::none_of(commands, [argv](const Command& each) { return each.parser->check_name(argv[1]); })) {
        loadGraphicalCommands(app, commands);
    }
    app.footer(examples);
    try {
        app.parse(parserArguments(argc, argv));
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    return std::ranges::find_if(commands, [](const Command& each) { return each.parser->parsed(); })->run();
}

} // namespace

int main(int argc, char** argv) {
#ifdef SIGPIPE
    // A closed pipe and a file size limit become failed writes, which clean up after themselves.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    try {
        return parseAndRun(argc, argv);
    } catch (const PipeClosed&) {
        return exit_status::done;
    } catch (const UsageError& error) {
        printMessage(std::string(error.what()) + " (see --help)");
        return exit_status::wrongUsage;
    } catch (const std::bad_alloc&) {
        printMessage("out of memory");
        return exit_status::failed;
    } catch (const std::exception& error) {
        printMessage(error.what());
        return exit_status::failed;
    }
}
