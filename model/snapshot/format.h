#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

// A snapshot is the magic number, the version, its complement, and one zstd frame that holds a FlatBuffer and ends in
// the checksum.
namespace jitlens::snapshot {

inline constexpr std::string_view magic = "\x89JITLENS";
inline constexpr std::uint16_t formatVersion = 1;
inline constexpr std::size_t headerBytes = magic.size() + 2 * sizeof(formatVersion);
/// Few enough that the rows stay in a core's cache while one column after another is filled in.
inline constexpr std::size_t blockRows = 4096;

/// Says what is wrong with a snapshot, without naming the file.
class Damage : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The most that a snapshot of this size may unpack to.
std::uint64_t memoryLimit(std::size_t fileBytes);

std::string compress(std::string_view bytes);
/// The size that a frame states. Throws Damage.
std::size_t decompressedSize(std::string_view frame);
/// Throws Damage unless the frame is intact and fills `into` exactly.
void decompress(std::string_view frame, std::span<char> into);

/// The file for a FlatBuffer.
std::string wrap(std::string_view body);
/// The version of a file that starts with the magic number. Throws Damage.
std::uint16_t versionOf(std::string_view file);
/// The FlatBuffer of a file, once its checksum holds. Throws Damage.
std::string unwrap(std::string_view file);

} // namespace jitlens::snapshot
