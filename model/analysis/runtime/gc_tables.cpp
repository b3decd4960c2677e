#include "analysis/runtime/gc.h"

#include <jitlens/model/gc_views.h>

namespace jitlens {
namespace {

bool liesIn(const Refinement& refinement, const TimeRange& range) {
    return range.contains(refinement.at);
}

bool liesIn(const Pause& pause, const TimeRange& range) {
    return pause.start && *pause.start <= range.to && range.from <= *pause.start + pause.duration;
}

template <class Row>
std::vector<const Row*> rowsIn(const Run& run, const Rows<Row>& rows, std::optional<TimeRange> range) {
    const bool all = !range || !hasGcClock(run);
    std::vector<const Row*> kept;
    for (const Row& row : rows) {
        if (all || liesIn(row, *range)) {
            kept.push_back(&row);
        }
    }
    return kept;
}

} // namespace

std::vector<const Refinement*> refinementsIn(const Run& run, std::optional<TimeRange> range) {
    return rowsIn(run, run.refinements, range);
}

std::vector<const Pause*> pausesIn(const Run& run, std::optional<TimeRange> range) {
    return rowsIn(run, run.pauses, range);
}

NotRecorded refinementNotRecorded() {
    return {"No refinement statistics were recorded. G1 prints them for each young pause in JDK 17 to 25.",
            std::string(refinementFlags)};
}

std::string fullCollectionNote(const Run& run) {
    const bool any = std::ranges::any_of(run.pauses, [&](const Pause& pause) { return isFullCollection(run, pause); });
    return any && !run.refinements.empty()
               ? "A full collection discards the counts since the pause before it, so that work is missing."
               : "";
}

std::optional<RefinementStats> GcTotals::refinement() const {
    return mutator && concurrent ? std::optional(*mutator + *concurrent + RefinementStats{rounding}) : std::nullopt;
}

bool hasGcClock(const Run& run) {
    return std::ranges::any_of(run.refinements, [](const Refinement& refinement) { return !!refinement.at; }) ||
           std::ranges::any_of(run.pauses, [](const Pause& pause) { return !!pause.start; });
}

GcTotals gcTotals(const Run& run, std::optional<TimeRange> range) {
    GcTotals totals;
    if (!run.refinements.empty()) {
        totals.mutator = totals.concurrent = RefinementStats();
    }
    for (const Refinement* row : refinementsIn(run, range)) {
        *(row->threads == RefiningThreads::Mutator ? totals.mutator : totals.concurrent) += row->stats;
        totals.rounding += row->rounding;
    }
    if (run.records(Recorded::Pauses)) {
        totals.pauses = 0;
        totals.pauseTime = Millis::zero();
    }
    for (const Pause* pause : pausesIn(run, range)) {
        totals.pauses += 1;
        totals.pauseTime += pause->duration;
        totals.longestPause = std::max(totals.longestPause, MaybeMillis(pause->duration));
    }
    return totals;
}

Table refinementTable(const Run& run, const Query& query) {
    using Row = const Refinement*;
    const auto threads = [](Row row) { return row->threads == RefiningThreads::Mutator ? "mutator" : "concurrent"; };
    Table table = TableBuilder<Row>("Refinement", refinementsIn(run, query.filter.time))
                      .column("gc_id", "GC", &Refinement::gcId)
                      .column("at_ms", "At", &Refinement::at, Unit::Milliseconds)
                      .help("The pause that reported the work, which was done since the pause before it")
                      .column("threads", "Threads", threads)
                      .help("Mutator: the application's own threads. Concurrent: G1's refinement threads")
                      .column(
                          "ms", "Time", [](Row row) { return row->stats.time; }, Unit::Milliseconds, ColumnStyle::Cost)
                      .help("Elapsed time summed over the threads, outside the pause")
                      .column(
                          "refined", "Refined", [](Row row) { return row->stats.refined; }, Unit::Count)
                      .help("Cards taken from the queues. A card is 512 bytes of heap by default")
                      .column(
                          "precleaned", "Precleaned", [](Row row) { return row->stats.precleaned; }, Unit::Count)
                      .help("Refined cards that needed no scan")
                      .column(
                          "dirtied", "Dirtied", [](Row row) { return row->stats.dirtied; }, Unit::Count)
                      .help("Cards that writes to references put in the queues")
                      .column(
                          "cards_per_ms", "Rate", [](Row row) { return row->stats.cardsPerMs(); }, Unit::CardsPerMs)
                      .help("Refined cards for each millisecond of refinement")
                      .notRecordedUnless(!run.refinements.empty(), refinementNotRecorded())
                      .build();
    table.note = fullCollectionNote(run);
    return table;
}

Table pausesTable(const Run& run, const Query& query) {
    using Row = const Pause*;
    return TableBuilder<Row>("Pauses", pausesIn(run, query.filter.time))
        .column("gc_id", "GC", &Pause::gcId)
        .help("Remark and Cleanup have the id of their marking cycle")
        .column("start_ms", "Start", &Pause::start, Unit::Milliseconds)
        .column("kind", "Kind", [&run](Row row) { return run.strings[row->kind]; })
        .column("ms", "Duration", &Pause::duration, Unit::Milliseconds, ColumnStyle::Cost)
        .column("heap_before_bytes", "Heap before", &Pause::heapBeforeBytes, Unit::Bytes)
        .column("heap_after_bytes", "Heap after", &Pause::heapAfterBytes, Unit::Bytes)
        .column("cause", "Cause", [&run](Row row) { return run.strings[row->cause]; })
        .notRecordedUnless(run.records(Recorded::Pauses), {"No pauses were recorded.", std::string(refinementFlags)})
        .build();
}

} // namespace jitlens
