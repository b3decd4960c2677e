#include "analysis/areas.h"
#include "analysis/history/history_tables.h"

namespace jitlens {

NotRecorded needsCompilationLog(std::string_view what) {
    return {"This run records no " + std::string(what) + ".", std::string(logCompilationFlags)};
}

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
        {{"methods", "each compiled method and what it cost, costliest first", methodsTable},
         {"compilations", "each compilation, request and native wrapper, by compile id", compilationsTable},
         {"phases", "the phases of each compilation, with nodes and times", phasesTable},
         {"inlining", "the inlining tree of each compilation", inliningTable},
         {"deopts", "each uncommon trap that fired", deoptsTable},
         {"diagnostics", "what was damaged or missing in the logs", diagnosticsTable}});
}

} // namespace jitlens
