#pragma once

#include "readers/input/input.h"
#include "readers/limits.h"

namespace jitlens {

/// Throws Error if an input that has given this many runs may give no other.
inline void requireRoomForRun(std::size_t runs, const SourceInfo& source) {
    if (runs >= limits::runsPerInput) {
        throw Error(source.name + ": holds more than " + formatCount(limits::runsPerInput, "run") +
                    ", which is the limit");
    }
}

} // namespace jitlens
