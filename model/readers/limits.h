#pragma once

#include <cstddef>
#include <cstdint>

// Input past one of these is refused. docs/limits.md states them.
namespace jitlens::limits {

inline constexpr std::uint64_t unpackedBytes = 64ULL << 30U;
/// How many times larger than its file an input may unpack to, once it is past `unpackedBytesOfAnyRatio`.
inline constexpr std::uint64_t unpackRatio = 500;
inline constexpr std::uint64_t unpackedBytesOfAnyRatio = 256ULL << 20U;
/// As a file that was emptied under its writer has them, up to where that went on.
inline constexpr std::uint64_t leadingZeros = 4ULL << 30U;
inline constexpr std::size_t lineBytes = 64U << 20U;
inline constexpr std::size_t tagBytes = 1U << 20U;
/// One compilation of a HotSpot log, one chunk of a recording, or any other piece that is held whole.
inline constexpr std::size_t recordBytes = 512U << 20U;
/// Of inlined calls, phases, scopes and nested values.
inline constexpr std::size_t nestingDepth = 1000;
inline constexpr std::size_t folderDepth = 32;
/// A compressed log in a compressed tar in a zip is 3.
inline constexpr std::size_t packingDepth = 6;
inline constexpr std::size_t runsPerInput = 10'000;
inline constexpr std::size_t filesPerArchive = 1'000'000;

} // namespace jitlens::limits
