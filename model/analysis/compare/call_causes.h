#pragma once

#include "analysis/compare/call_sites.h"
#include "analysis/compare/settings.h"

// What the logs must show before a changed call counts as worse or better. Each function gives a sentence that names
// the cause, or nothing.
namespace jitlens::compare {

/// A site's sightings in each run of the side where it fares well, and of the other. No run is without one.
struct Contrast {
    const Sides& sides;
    const Settings& settings;
    std::span<const Sightings> good;
    std::span<const Sightings> bad;
    Direction direction = Direction::Worse; ///< worse if the good side is the base
};

struct Cause {
    std::string sentence;
    const Sighting* good = nullptr; ///< examples
    const Sighting* bad = nullptr;
};

/// One receiver in every good run, and a hot virtual call with many in every bad one.
std::optional<Cause> receiverCause(const Contrast& contrast);

/// A target that every good run inlines and every bad one refuses, because of its size or a flag.
std::optional<Cause> refusalCause(const Contrast& contrast);

} // namespace jitlens::compare
