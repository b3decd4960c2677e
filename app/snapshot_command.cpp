#include "commands.h"
#include "console.h"
#include "sides.h"

#include <jitlens/model/snapshot.h>

namespace jitlens {

Command snapshotCommand(CLI::App& app) {
    struct Arguments {
        SideInputs inputs;
        std::string output;
    };
    const auto arguments = std::make_shared<Arguments>();
    CLI::App& command = *app.add_subcommand("snapshot", "Save runs in one small file that holds nothing private");
    addSideInputs(command, arguments->inputs);
    command.add_option("-o,--output", arguments->output, "The file to write")->required()->type_name("OUT.jitlens");
    command.footer("Examples:\n"
                   "  jitlens snapshot hotspot.log -o run.jitlens\n"
                   "  jitlens snapshot --base before/ --new after/ -o comparison.jitlens");
    return {&command, [arguments] {
                saveSnapshot(arguments->output, loadSides(arguments->inputs));
                return exit_status::done;
            }};
}

} // namespace jitlens
