#include "commands.h"
#include "console.h"
#include "drawing.h"
#include "options.h"
#include "sides.h"

#include <jitlens/model/error.h>
#include <jitlens/model/views.h>
#include <jitlens/ui/chart_export.h>

#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

struct ChartArguments {
    std::string name;
    SideInputs inputs;
    std::string output;
    Query query;
    ExportOptions image;
};

/// A chart of a method that is not there would look like a finding, where it is only a slip.
void requireMatch(std::span<const LabelledRun> runs, const Query& query) {
    const std::string& text = query.filter.methodText;
    const std::string where = runs.size() == 1 ? runs.front().label : formatCount(std::ssize(runs), "run");
    const auto hasMethod = [&text](const LabelledRun& each) {
        const FilterMatcher matcher(*each.run, {text});
        const IdRange<Method> methods = each.run->methods.ids();
        return std::ranges::any_of(methods, [&matcher](MethodId method) { return matcher.matches(method); });
    };
    if (!text.empty() && std::ranges::none_of(runs, hasMethod)) {
        throw Error(absl::StrFormat("%s: no method matches --method %s", where, text));
    }
    const auto hasCompilation = [&query](const LabelledRun& each) {
        return !selectCompilations(*each.run, query).empty();
    };
    if (query.compileId && std::ranges::none_of(runs, hasCompilation)) {
        throw Error(absl::StrFormat("%s: no compilation matches --id %d", where, *query.compileId));
    }
}

int runChart(const ChartArguments& arguments) {
    const ChartView& view = chartView(arguments.name);
    const ChartFormat format = chartFormatOf(arguments.output);
    std::vector<LabelledRun> runs;
    Chart chart;
    const auto analyse = [&] {
        runs = loadSides(arguments.inputs);
        requireMatch(runs, arguments.query);
        chart = view.make(runs, arguments.query);
    };
    analyseThenDraw(analyse, [&] { exportChart(chart, arguments.output, runs, arguments.image); });
    if (chart.notRecorded) {
        printNotRecorded(arguments.name, *chart.notRecorded);
    }
    if (!chart.note.empty() && (chart.panels.empty() || format == ChartFormat::Csv)) {
        printMessage(arguments.name + ": " + chart.note);
    }
    return exit_status::done;
}

} // namespace

Command chartCommand(CLI::App& app) {
    const auto arguments = std::make_shared<ChartArguments>();
    CLI::App& command = *app.add_subcommand("chart", "Draw one chart into a file");
    command.add_option("NAME", arguments->name, "One of the charts below")->required();
    addSideInputs(command, arguments->inputs);
    command.add_option("-o,--output", arguments->output, "A .png, .svg or .pdf file, or .csv for the chart's data")
        ->required();
    addSizeOption(command, arguments->image.size, 100, 10'000, "In pixels; by default the chart gets what it needs");
    command.add_flag("--dark", arguments->image.dark, "Light on dark");
    addQueryOptions(command, arguments->query);
    command.footer("Charts:\n" + listOfViews(views().charts) +
                   "\nExamples:\n"
                   "  jitlens chart node-growth hotspot.log -o growth.png\n"
                   "  jitlens chart node-growth before.log after.log --method HashMap.put -o put.svg\n"
                   "  jitlens chart timeline hotspot.log --to 2000 --size 1600x900 -o start.pdf\n"
                   "  jitlens chart recompile-time nightly/ -o recompiles.csv");
    return {&command, [arguments] { return runChart(*arguments); }};
}

} // namespace jitlens
