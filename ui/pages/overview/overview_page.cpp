#include "pages/overview/summary_tab.h"
#include "pages/pages.h"
#include "pages/run_table_tab.h"
#include "pages/tabbed_page.h"

#include <jitlens/model/output.h>
#include <jitlens/ui/widgets.h>

namespace jitlens {
namespace {

QStringList factsOf(const Run& run) {
    QStringList facts{toQt(run.strings[run.vm.mainClass]), toQt(describeVm(run))};
    if (run.vm.uptime) {
        facts += toQt(formatQuantity((*run.vm.uptime).count(), Unit::Milliseconds)) + " logged";
    }
    if (run.sources.size() > 1) {
        facts += toQt(formatCount(std::ssize(run.sources), "file"));
    }
    return facts;
}

/// The JVM's flags and the run's files, one to a line.
QString originOf(const Run& run) {
    constexpr qsizetype mostLines = 30;
    QStringList lines;
    for (const VmFlag& flag : run.flags) {
        lines += toQt(run.strings[flag.text]);
    }
    for (const Source& source : run.sources) {
        lines += toQt(run.strings[source.name]) + " (" + toQt(run.strings[source.format]) + ')';
    }
    return lines.mid(0, mostLines).join('\n') + (lines.size() > mostLines ? "\n…" : "");
}

Heading overviewHeading(const LabelledRun& shown) {
    return {toQt(shown.label), factsOf(*shown.run), originOf(*shown.run)};
}

/// Every row of the table that has the tab's name.
std::unique_ptr<Page> makeWholeTableTab(Workspace& workspace, const char* table, const char* title,
                                        std::vector<std::string> columns) {
    return std::make_unique<RunTableTab>(
        workspace, RunTableTab::Definition{
                       table, title, table, {.searchable = true, .columns = std::move(columns)}, [](const Run& run) {
                           return !run.compilations.empty();
                       }});
}

std::unique_ptr<Page> makeAllMethodsTab(Workspace& workspace) {
    return makeWholeTableTab(
        workspace, "methods", "All methods",
        {"method", "top_tier", "compilations", "recompiles", "traps", "code_bytes", "peak_nodes", "compile_ms"});
}

std::unique_ptr<Page> makeAllCompilationsTab(Workspace& workspace) {
    return makeWholeTableTab(workspace, "compilations", "All compilations",
                             {"compile_id", "method", "tier", "outcome", "start_ms", "queue_ms", "bytecode_bytes",
                              "code_bytes", "compile_ms"});
}

} // namespace

std::unique_ptr<Page> makeOverviewPage(Workspace& workspace) {
    return makeTabbedPage(
        workspace,
        {"overview", "Overview", {makeSummaryTab, makeAllMethodsTab, makeAllCompilationsTab}, overviewHeading});
}

} // namespace jitlens
