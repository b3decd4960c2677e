#include "commands.h"
#include "console.h"
#include "options.h"

#include <jitlens/model/error.h>
#include <jitlens/model/views.h>

#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

struct TableOptions {
    std::string name;
    std::vector<std::string> inputs;
    TableFormat format = TableFormat::Text;
    Query query;
};

int runTable(const TableOptions& options) {
    const TableView& view = tableView(options.name);
    TableWriter writer(options.format, printResult);
    bool wroteAny = false;
    const auto write = [&](const LabelledRun& each) {
        const Table table = view.make(*each.run, options.query);
        writer.write(table, each.label);
        wroteAny = true;
        if (table.notRecorded) {
            printNotRecorded(each.label, *table.notRecorded);
        } else if (table.rowCount == 0 && options.query.compileId &&
                   selectCompilations(*each.run, options.query).empty()) {
            printMessage(absl::StrFormat("%s: no compilation matches --id %d", each.label, *options.query.compileId));
        }
        if (!table.note.empty()) {
            printMessage(each.label + ": " + table.note);
        }
    };
    try {
        forEachInputRun(options.inputs, write);
    } catch (const Error&) {
        // The rows of the runs before it stay readable.
        if (wroteAny) {
            writer.finish();
        }
        throw;
    }
    writer.finish();
    return exit_status::done;
}

} // namespace

Command tableCommand(CLI::App& app) {
    const auto options = std::make_shared<TableOptions>();
    CLI::App* command = app.add_subcommand("table", "Print one table of each run");
    command->add_option("NAME", options->name, "One of the tables below")->required();
    addInputs(*command, options->inputs);
    addChoice(*command, "--format", options->format,
              {{"text", TableFormat::Text}, {"csv", TableFormat::Csv}, {"json", TableFormat::Json}},
              "Text is the default");
    addQueryOptions(*command, options->query);
    addCodePathOptions(*command, options->query.codePaths);
    addChoice(*command, "--syntax", options->query.syntax,
              {{"intel", AssemblySyntax::Intel}, {"att", AssemblySyntax::Att}},
              "For machine code; Intel is the default");
    command->footer("Tables:\n" + listOfViews(views().tables) +
                    "\nExamples:\n"
                    "  jitlens table methods hotspot.log --hide-jdk\n"
                    "  jitlens table inlining hotspot.log --id 94\n"
                    "  jitlens table compilations nightly/ --format csv > compilations.csv");
    return {command, [options] { return runTable(*options); }};
}

} // namespace jitlens
