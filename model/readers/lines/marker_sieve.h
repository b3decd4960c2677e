#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace jitlens {

/// Finds many short texts, and the line ends, in one vectorised pass.
///
/// The markers are shared out among eight buckets. For each of a marker's first bytes, a table gives the buckets that
/// allow a byte's low four bits there, which is one shuffle instruction for a whole vector of positions. The few
/// positions that pass every table are then compared in full.
class MarkerSieve {
public:
    /// The bytes after a text that `scan` may read. What they hold does not matter.
    static constexpr std::size_t padding = 128;
    static constexpr std::size_t tableCount = 8;
    using Tables = std::array<std::array<std::uint8_t, 16>, tableCount>;

    struct Marker {
        std::string_view text;
        std::uint64_t owners = 0; ///< a set of bits that means something to the caller
    };

    /// Offsets into the text, in order.
    struct Scan {
        std::vector<std::uint32_t> lineFeeds;
        std::vector<std::uint32_t> candidates;
    };

    explicit MarkerSieve(std::vector<Marker> markers);

    void scan(std::string_view text, Scan& result) const;
    /// The owners of the markers with which `text` begins. It needs the padding too.
    std::uint64_t ownersAt(std::string_view text) const;

private:
    static constexpr std::size_t bucketCount = 8;

    Tables m_tables{};
    std::array<std::vector<Marker>, bucketCount> m_buckets;
};

} // namespace jitlens
