#pragma once

#include <jitlens/model/query.h>

namespace jitlens {

/// With no range, or no clock to apply it to, all of them.
std::vector<const Refinement*> refinementsIn(const Run& run, std::optional<TimeRange> range);
std::vector<const Pause*> pausesIn(const Run& run, std::optional<TimeRange> range);

NotRecorded refinementNotRecorded();

/// Says that the totals are too low, if the run has a full collection; else empty.
std::string fullCollectionNote(const Run& run);

inline bool isFullCollection(const Run& run, const Pause& pause) {
    return run.strings[pause.kind] == "Full";
}

} // namespace jitlens
