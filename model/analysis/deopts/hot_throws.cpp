#include "analysis/common/not_recorded.h"
#include "analysis/common/places.h"
#include "analysis/deopts/deopts.h"
#include "analysis/inlining/inlining.h"

namespace jitlens {

FailedChecks::FailedChecks(const Run& run) {
    for (const Trap& trap : run.traps) {
        ++m_counts[{trap.method, trap.bci.valueOr(-1), trap.reason}];
    }
}

std::int32_t FailedChecks::at(const Annotation& check) const {
    const auto found = m_counts.find({check.method, check.bci.valueOr(-1), check.text});
    return found == m_counts.end() ? 0 : found->second;
}

Table hotThrowsTable(const Run& run, const Query& query) {
    const auto& names = run.index<MethodNames>();
    const auto latest = [&run](auto read) {
        return [&run, read](const AnnotationTally& row) { return std::invoke(read, run.annotations[row.latest]); };
    };
    const auto traps = [&run](const Annotation& each) {
        return run.records(Recorded::Traps) ? Cell(run.index<FailedChecks>().at(each)) : Cell();
    };
    Table table =
        TableBuilder<AnnotationTally>("Hot throws", tallyAnnotations(run, query, {AnnotationKind::HotThrow}))
            .column("method", "Method", latest([&names](const Annotation& each) { return names.full(each.method); }),
                    Unit::None, ColumnStyle::Method)
            .column("bci", "bci", latest(&Annotation::bci))
            .column("reason", "Check", latest([&run](const Annotation& each) { return run.strings[each.text]; }))
            .column("preallocated", "No stack trace",
                    latest([](const Annotation& each) { return static_cast<bool>(each.detail); }))
            .help("The code throws one preallocated exception; -XX:-OmitStackTraceInFastThrow prevents that")
            .column("traps", "Traps here", latest(traps), Unit::Count)
            .help("Traps that fired at this bytecode for this check. With none, C2 may have gone by another check's "
                  "record")
            .column("compilations", "Compilations", &AnnotationTally::compilations, Unit::Count, ColumnStyle::Cost)
            .place(latest([&run](const Annotation& each) { return placeOf(run, each); }))
            .build();
    table.notRecorded = annotationsMissing(run, "hot throws");
    if (table.rowCount > 0) {
        table.note =
            "C2 expects these checks to fail, so the code throws without a trap. How often it does is not logged.";
    }
    return table;
}

} // namespace jitlens
