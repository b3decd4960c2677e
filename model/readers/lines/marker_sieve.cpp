#include "readers/lines/marker_sieve.h"

#include "readers/input/vector_dispatch.h"

#include <algorithm>
#include <bit>

// Highway includes this file once more for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "readers/lines/marker_sieve.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace jitlens::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class Tag>
HWY_INLINE void appendSetLanes(Tag tag, hn::Mask<Tag> mask, std::size_t at, std::vector<std::uint32_t>& offsets) {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t bits = 0;
    hn::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
    for (; bits != 0; bits &= bits - 1) {
        offsets.push_back(static_cast<std::uint32_t>(at) + static_cast<std::uint32_t>(std::countr_zero(bits)));
    }
}

void sieveText(std::string_view text, const MarkerSieve::Tables& tables, MarkerSieve::Scan& result) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
#if HWY_TARGET == HWY_SCALAR
    // One lane cannot hold a table.
    for (std::uint32_t at = 0; at < text.size(); ++at) {
        unsigned buckets = 0xFF;
        for (std::size_t i = 0; i < tables.size(); ++i) {
            buckets &= tables[i][bytes[at + i] & 0xFU];
        }
        if (bytes[at] == '\n') {
            result.lineFeeds.push_back(at);
        } else if (buckets != 0) {
            result.candidates.push_back(at);
        }
    }
#else
    const hn::CappedTag<std::uint8_t, 64> tag;
    const auto lowBits = hn::Set(tag, 0xF);
    const auto lineFeed = hn::Set(tag, '\n');
    for (std::size_t at = 0; at < text.size(); at += hn::Lanes(tag)) {
        auto buckets = hn::Set(tag, 0xFF);
        HWY_UNROLL(8)
        for (std::size_t i = 0; i < MarkerSieve::tableCount; ++i) {
            const auto nibbles = hn::And(hn::LoadU(tag, bytes + at + i), lowBits);
            buckets = hn::And(buckets, hn::TableLookupBytes(hn::LoadDup128(tag, tables[i].data()), nibbles));
        }
        appendSetLanes(tag, hn::Eq(hn::LoadU(tag, bytes + at), lineFeed), at, result.lineFeeds);
        appendSetLanes(tag, hn::Ne(buckets, hn::Zero(tag)), at, result.candidates);
    }
#endif
}

} // namespace jitlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jitlens {
namespace {

/// For each table, the set of low nibbles that a bucket lets through.
using AllowedNibbles = std::array<std::uint16_t, MarkerSieve::tableCount>;

AllowedNibbles withMarker(AllowedNibbles allowed, std::string_view marker) {
    for (std::size_t i = 0; i < allowed.size(); ++i) {
        allowed[i] |= static_cast<std::uint16_t>(i < marker.size() ? 1U << (marker[i] & 0xF) : 0xFFFFU);
    }
    return allowed;
}

/// The share of positions in random text that pass.
double passRate(const AllowedNibbles& allowed) {
    double rate = 1;
    for (const std::uint16_t nibbles : allowed) {
        rate *= std::popcount(nibbles) / 16.0;
    }
    return rate;
}

} // namespace

MarkerSieve::MarkerSieve(std::vector<Marker> markers) {
    std::array<AllowedNibbles, bucketCount> allowed{};
    // Short markers let the most through, so they choose first.
    std::ranges::stable_sort(markers, {}, [](const Marker& marker) { return marker.text.size(); });
    for (const Marker& marker : markers) {
        const auto best = std::ranges::min_element(allowed, {}, [&](const AllowedNibbles& bucket) {
            return passRate(withMarker(bucket, marker.text)) - passRate(bucket);
        });
        *best = withMarker(*best, marker.text);
        m_buckets[best - allowed.begin()].push_back(marker);
    }
    for (std::size_t bucket = 0; bucket < bucketCount; ++bucket) {
        for (std::size_t i = 0; i < tableCount; ++i) {
            for (unsigned nibble = 0; nibble < 16; ++nibble) {
                m_tables[i][nibble] |= static_cast<std::uint8_t>((allowed[bucket][i] >> nibble & 1U) << bucket);
            }
        }
    }
}

void MarkerSieve::scan(std::string_view text, Scan& result) const {
    result.lineFeeds.clear();
    result.candidates.clear();
    JITLENS_BEST_VECTOR_VERSION(sieveText)(text, m_tables, result);
    for (auto* offsets : {&result.lineFeeds, &result.candidates}) {
        offsets->erase(std::ranges::lower_bound(*offsets, text.size()), offsets->end());
    }
}

std::uint64_t MarkerSieve::ownersAt(std::string_view text) const {
    const char* padded = text.data();
    unsigned buckets = 0xFF;
    for (std::size_t i = 0; i < tableCount; ++i) {
        buckets &= m_tables[i][padded[i] & 0xF];
    }
    std::uint64_t owners = 0;
    for (; buckets != 0; buckets &= buckets - 1) {
        for (const Marker& marker : m_buckets[std::countr_zero(buckets)]) {
            if (marker.text.empty() || (padded[0] == marker.text[0] && text.starts_with(marker.text))) {
                owners |= marker.owners;
            }
        }
    }
    return owners;
}

} // namespace jitlens
#endif
