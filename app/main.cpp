#include "commands.h"
#include "console.h"

#include <jitlens/model/error.h>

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

int parseAndRun(int argc, char** argv) {
    CLI::App app("Shows what a JVM's compilers did, from their logs.", "jitlens");
    app.set_version_flag("--version", "jitlens " JITLENS_VERSION);
    app.require_subcommand(0, 1);
    const Command window = windowCommand(app);
    const std::array commands = {summaryCommand(app), tableCommand(app),  chartCommand(app), snapshotCommand(app),
                                 compareCommand(app), reportCommand(app), traceCommand(app), recordCommand(app)};
    app.footer(examples);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    for (const Command& command : commands) {
        if (command.parser != nullptr && command.parser->parsed()) {
            return command.run();
        }
    }
    return window.run();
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
