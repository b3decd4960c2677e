#include "commands.h"
#include "drawing.h"
#include "options.h"
#include "sides.h"

#include <jitlens/model/error.h>
#include <jitlens/model/sharing.h>
#include <jitlens/ui/chart_export.h>

namespace jitlens {
namespace {

struct ReportArguments {
    SideInputs inputs;
    std::string output;
    Filter filter;
};

int runReport(const ReportArguments& arguments) {
    if (arguments.inputs.base.empty() != arguments.inputs.next.empty()) {
        throw UsageError("a comparison needs both --base and --new");
    }
    std::vector<LabelledRun> runs;
    Report report;
    const auto analyse = [&] {
        runs = loadSides(arguments.inputs);
        report = makeReport(runs, arguments.filter);
    };
    analyseThenDraw(analyse, [&] { exportReport(report, arguments.output, runs); });
    return exit_status::done;
}

} // namespace

Command reportCommand(CLI::App& app) {
    const auto arguments = std::make_shared<ReportArguments>();
    CLI::App& command = *app.add_subcommand("report", "Write one HTML file with the totals, findings and charts");
    addSideInputs(command, arguments->inputs);
    command.add_option("-o,--output", arguments->output, "The HTML file")->required();
    addFilterOptions(command, arguments->filter);
    command.footer("Examples:\n"
                   "  jitlens report hotspot.log -o report.html\n"
                   "  jitlens report --base before/ --new after/ -o comparison.html");
    return {&command, [arguments] { return runReport(*arguments); }};
}

} // namespace jitlens
