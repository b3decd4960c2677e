#include "commands.h"
#include "console.h"
#include "options.h"

#include <jitlens/model/summary.h>

namespace jitlens {
namespace {

struct SummaryOptions {
    std::vector<std::string> inputs;
    bool json = false;
};

int runSummary(const SummaryOptions& options) {
    std::string out;
    forEachInputRun(options.inputs, [&](const LabelledRun& run) {
        out +=
            options.json ? (out.empty() ? "" : ",\n") + summaryJson(run) : (out.empty() ? "" : "\n") + summaryText(run);
    });
    printResult(options.json ? "{\"runs\": [\n" + out + "\n]}\n" : out);
    return exit_status::done;
}

} // namespace

Command summaryCommand(CLI::App& app) {
    const auto options = std::make_shared<SummaryOptions>();
    CLI::App* command = app.add_subcommand("summary", "Print each run's VM, totals and diagnostics");
    addInputs(*command, options->inputs);
    addChoice(*command, "--format", options->json, {{"text", false}, {"json", true}},
              "Text leaves out what was not recorded; JSON has null");
    command->footer("Examples:\n"
                    "  jitlens summary hotspot.log\n"
                    "  jitlens summary nightly/ --format json\n"
                    "  ssh build-host cat hotspot.log | jitlens summary -");
    return {command, [options] { return runSummary(*options); }};
}

} // namespace jitlens
