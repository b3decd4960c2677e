#pragma once

#include <jitlens/model/query.h>

namespace jitlens {

NotRecorded refinementNotRecorded();

/// Says that the totals are too low, if the run has a full collection; else empty.
std::string fullCollectionNote(const Run& run);

inline bool isFullCollection(const Run& run, const Pause& pause) {
    return run.strings[pause.kind] == "Full";
}

} // namespace jitlens
