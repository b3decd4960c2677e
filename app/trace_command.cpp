#include "commands.h"
#include "console.h"
#include "options.h"

#include <jitlens/model/sharing.h>

namespace jitlens {
namespace {

struct TraceArguments {
    std::vector<std::string> inputs;
    std::string output;
    Filter filter;
};

int runTrace(const TraceArguments& arguments) {
    const std::vector<LabelledRun> runs = loadInputs(arguments.inputs);
    writeFile(arguments.output, runs, [&](const TextSink& sink) { writeTrace(runs, arguments.filter, sink); });
    return exit_status::done;
}

} // namespace

Command traceCommand(CLI::App& app) {
    const auto arguments = std::make_shared<TraceArguments>();
    CLI::App& command = *app.add_subcommand("trace", "Write Trace Event JSON, which Perfetto opens");
    addInputs(command, arguments->inputs);
    command.add_option("-o,--output", arguments->output, "The JSON file")->required();
    addFilterOptions(command, arguments->filter);
    command.footer("Examples:\n"
                   "  jitlens trace hotspot.log -o trace.json\n"
                   "  jitlens trace run1/ --tier 4 --to 5000 -o warm-up.json");
    return {&command, [arguments] { return runTrace(*arguments); }};
}

} // namespace jitlens
