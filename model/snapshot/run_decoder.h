#pragma once

#include "snapshot_generated.h"

#include <jitlens/model/load.h>

namespace jitlens::snapshot {

/// The bytes that a run takes once it is decoded. Throws Damage.
std::uint64_t decodedSize(const stored::SavedRun& saved);

/// A run, not yet finished, in which every id, enum and tree can be relied on. Throws Damage and Cancelled.
Run decodeRun(const stored::SavedRun& saved, const LoadOptions& options);

/// Throws Damage unless the rows of a run, whose ids are in range, fit together as readers make them.
void verifyStructure(const Run& run);

} // namespace jitlens::snapshot
