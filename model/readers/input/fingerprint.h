#pragma once

#include "core/run_builder.h"

#include <bit>

namespace jitlens {

/// Stands for a text, so that one which comes again is known without a cache miss on its bytes. Among a million texts,
/// the odds that two share one are 1 in 30 million.
enum class Fingerprint : std::uint64_t {};

inline Fingerprint fingerprintOf(std::string_view text) {
    static_assert(sizeof(std::size_t) == sizeof(Fingerprint));
    return Fingerprint{TextHash()(text)};
}

/// Of one text followed by another.
inline Fingerprint joined(Fingerprint first, Fingerprint second) {
    return Fingerprint{
        absl::HashOf(std::rotl(static_cast<std::uint64_t>(first), 1) ^ static_cast<std::uint64_t>(second))};
}

struct FingerprintHash {
    std::size_t operator()(Fingerprint fingerprint) const { return static_cast<std::size_t>(fingerprint); }
};

template <class Value>
using ByFingerprint = absl::flat_hash_map<Fingerprint, Value, FingerprintHash>;

} // namespace jitlens
