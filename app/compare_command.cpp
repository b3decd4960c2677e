#include "commands.h"
#include "console.h"
#include "options.h"
#include "sides.h"

#include <jitlens/model/compare.h>
#include <jitlens/model/error.h>

namespace jitlens {
namespace {

struct CompareArguments {
    SideInputs inputs;
    ComparisonFormat format = ComparisonFormat::Text;
    bool everything = false;
    bool failOnRegression = false;
    std::vector<std::string> limits;
};

int compareSides(const CompareArguments& arguments) {
    Gate gate{.failOnRegression = arguments.failOnRegression};
    std::ranges::transform(arguments.limits, std::back_inserter(gate.limits), parseLimit);
    const SideInputs& inputs = arguments.inputs;
    if (inputs.plain.empty() && (inputs.base.empty() || inputs.next.empty())) {
        throw UsageError("compare needs --base and --new");
    }
    const std::vector<LabelledRun> runs = loadSides(inputs);
    if (const auto stray = std::ranges::find(runs, RunGroup::None, &LabelledRun::group); stray != runs.end()) {
        throw UsageError(stray->label + " is on neither side; put it after --base or --new");
    }
    const Comparison comparison = compareRuns(runs);
    const GateResult result = applyGate(comparison, gate);
    try {
        writeComparison(comparison, result, arguments.format, arguments.everything, printResult);
    } catch (const PipeClosed&) {
        // A gate fails whether or not its report is read to the end.
        if (!result.failed) {
            throw;
        }
    }
    return result.failed ? exit_status::regression : exit_status::done;
}

} // namespace

Command compareCommand(CLI::App& app) {
    const auto arguments = std::make_shared<CompareArguments>();
    CLI::App& command = *app.add_subcommand("compare", "Tell what changed between runs, and what is only noise");
    addSideInputs(command, arguments->inputs);
    addChoice(
        command, "--format", arguments->format,
        {{"text", ComparisonFormat::Text}, {"markdown", ComparisonFormat::Markdown}, {"json", ComparisonFormat::Json}},
        "How to write it");
    command.add_flag("--all", arguments->everything, "List every change, not only the hottest");
    command.add_flag("--fail-on-regression", arguments->failOnRegression, "Exit with 3 if any change is worse");
    command.add_option("--limit", arguments->limits, "Exit with 3 if the median of a total rises by more than this")
        ->type_name("TOTAL=+20%");
    command.footer("Examples:\n"
                   "  jitlens compare --base before/ --new after/\n"
                   "  jitlens compare --base main.jitlens --new new/ --fail-on-regression --limit recompile_ms=+50%");
    return {&command, [arguments] { return compareSides(*arguments); }};
}

} // namespace jitlens
