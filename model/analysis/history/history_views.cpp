#include "analysis/areas.h"
#include "analysis/history/history_tables.h"

namespace jitlens {

Table diagnosticsTable(const Run& run, const Query& /*query*/) {
    return TableBuilder<Diagnostic>("Diagnostics", run.diagnostics)
        .column("source", "File",
                [&run](const Diagnostic& each) {
                    return run.strings[each.source ? run.sources[each.source].name : StringId()];
                })
        .column("first_line", "First line", &Diagnostic::firstLine)
        .column("count", "Times", &Diagnostic::count, Unit::Count)
        .column(
            "message", "What is damaged or missing",
            [&run](const Diagnostic& each) { return run.strings[each.message]; }, Unit::None, ColumnStyle::Prose)
        .column(
            "flags", "Flags that record it", [&run](const Diagnostic& each) { return run.strings[each.flags]; },
            Unit::None, ColumnStyle::Prose)
        .build();
}

void addHistoryViews(Views& views) {
    views.tables.insert(
        views.tables.end(),
        {{"methods", "Each compiled method and what it cost, costliest first", methodsTable},
         {"compilations", "Each compilation, request and native wrapper, by compile id", compilationsTable},
         {"phases", "The phases of each compilation, with nodes and times", phasesTable},
         {"inlining", "The inlining tree of each compilation", inliningTable},
         {"deopts", "Each uncommon trap that fired", deoptsTable},
         {"diagnostics", "What was damaged or missing in the logs", diagnosticsTable}});
}

} // namespace jitlens
