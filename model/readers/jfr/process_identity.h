#pragma once

#include "readers/jfr/chunk.h"

namespace jitlens::jfr {

/// What tells the chunks of one JVM from those of another.
struct ProcessIdentity {
    static ProcessIdentity of(Chunk& chunk);
    bool sameProcessAs(const ProcessIdentity& other) const;

    MaybeLong processId;
    MaybeMillis jvmStart; ///< since 1970, as the JVM states it: the end of its initialisation
    Millis origin{};      ///< since 1970: the moment that the JVM's logs count from
    Millis chunkStart{};  ///< since 1970
};

} // namespace jitlens::jfr
