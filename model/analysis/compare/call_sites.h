#pragma once

#include "analysis/compare/sides.h"

namespace jitlens::compare {

/// One decision on a call, in one piece of installed code.
struct Sighting {
    const Run* run = nullptr;
    std::uint32_t runIndex = 0;
    CallSiteId id;

    const CallSite& site() const { return run->callSites[id]; }
    /// Null if the log gives none.
    const ReceiverProfile* profile() const { return site().profile ? &run->profiles[site().profile] : nullptr; }
    /// The call is gone from the code.
    bool inlined() const { return site().verdict == Verdict::Inlined || site().verdict == Verdict::Intrinsic; }
    MaybeInt calleeBytes() const {
        return site().calleeBytes || !site().callee ? site().calleeBytes : run->methods[site().callee].bytecodeBytes;
    }
};

using Sightings = std::span<const Sighting>;

/// One call in the program's source, as each run decided on it wherever its caller was compiled or inlined.
struct SharedSite {
    std::vector<Sightings> ofRuns; ///< empty for a run that never compiled it
    bool merged = false;           ///< it stands for several calls of one method, which an edit made impossible to pair
};

/// Visits the calls in the best code that the runs have: the optimising compiler's, unless no run used that.
void forEachSharedSite(const Sides& sides, const std::function<void(const SharedSite&)>& visit);

} // namespace jitlens::compare
