#include "readers/jfr/process_identity.h"

namespace jitlens::jfr {

ProcessIdentity ProcessIdentity::of(Chunk& chunk) {
    ProcessIdentity identity;
    chunk.forEachEvent([&](const Value& event) {
        if (event.typeName() == "jdk.JVMInformation") {
            identity.processId = event["pid"].integer();
            const MaybeLong start = event["jvmStartTime"].integer();
            identity.jvmStart = start > 0 ? MaybeMillis(Millis(static_cast<double>(*start))) : std::nullopt;
        }
    });
    const ChunkHeader& header = chunk.header();
    identity.chunkStart = std::chrono::nanoseconds(header.startUnixNanos);
    // A JVM counts ticks from its launch, as it counts its logs' stamps. Other profilers count from anywhere.
    identity.origin = identity.chunkStart - Millis(header.startTicks / header.ticksPerMs);
    if (identity.jvmStart) {
        const Millis initialisation = *identity.jvmStart - identity.origin;
        if (initialisation < -std::chrono::seconds(1) || initialisation > std::chrono::minutes(1)) {
            identity.origin = *identity.jvmStart;
        }
    }
    return identity;
}

bool ProcessIdentity::sameProcessAs(const ProcessIdentity& other) const {
    if (jvmStart && other.jvmStart) {
        return jvmStart == other.jvmStart && processId == other.processId;
    }
    // The tick counter and the wall clock drift apart.
    const Millis tolerance = Millis(20) + std::chrono::abs(chunkStart - other.chunkStart) / 500;
    return std::chrono::abs(origin - other.origin) <= tolerance;
}

} // namespace jitlens::jfr
