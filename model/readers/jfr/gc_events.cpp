#include "readers/input/text.h"
#include "readers/jfr/recording.h"

// The part of Recording that reads the collector's events.
namespace jitlens::jfr {
namespace {

std::string_view pauseKindOf(std::string_view collector) {
    if (collector.ends_with("New") || collector == "ParallelScavenge") {
        return "Young";
    }
    if (collector == "G1Old") {
        return "Remark or Cleanup";
    }
    return collector.ends_with("Old") || collector.ends_with("Full") ? "Full" : collector;
}

} // namespace

void Recording::readCollection(const Value& event) {
    Collection& collection = m_collections[event["gcId"].int32().valueOr(-1)];
    collection.kind = m_builder.string(pauseKindOf(event["name"].text(m_scratch[0])));
    collection.cause = string(event["cause"]);
}

void Recording::readPause(const Value& event) {
    std::string_view name = event["name"].text(m_scratch[0]);
    takePrefix(name, "Pause ");
    const Pause pause{.gcId = event["gcId"].int32(),
                      .kind = name == "GC Pause" ? StringId() : m_builder.string(name),
                      .start = startOf(event),
                      .duration = durationOf(event).valueOr({})};
    m_builder.run().pauses.add(pause);
    ++m_collections[pause.gcId.valueOr(-1)].pauses;
}

void Recording::readHeap(const Value& event) {
    Collection& collection = m_collections[event["gcId"].int32().valueOr(-1)];
    const bool before = event["when"].text(m_scratch[0]) == "Before GC";
    (before ? collection.heapBefore : collection.heapAfter) = event["heapUsed"].integer();
}

void Recording::finishPauses() {
    Rows<Pause>& pauses = m_builder.run().pauses;
    std::ranges::stable_sort(pauses, {}, &Pause::start);
    for (Pause& pause : pauses) {
        const Collection& collection = m_collections[pause.gcId.valueOr(-1)];
        pause.kind = pause.kind ? pause.kind : collection.kind;
        pause.cause = collection.cause;
        if (collection.pauses == 1) {
            pause.heapBeforeBytes = collection.heapBefore;
            pause.heapAfterBytes = collection.heapAfter;
        }
    }
}

} // namespace jitlens::jfr
