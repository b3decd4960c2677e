#include "readers/lines/marker_sieve.h"

#include "readers/input/vector_dispatch.h"

#include <algorithm>
#include <bit>

// Highway includes this file once more for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "readers/lines/marker_sieve.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "readers/input/byte_bits_inl.h"

HWY_BEFORE_NAMESPACE();
namespace jitlens::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Collects the offsets of set bits.
class OffsetList {
public:
    explicit OffsetList(std::vector<std::uint32_t>& offsets) : m_offsets(offsets) {}

    HWY_INLINE void add(std::uint64_t bits, std::uint32_t at) {
        if (m_offsets.size() < m_count + 64) {
            m_offsets.resize(m_count + 1024);
        }
        std::uint32_t* next = m_offsets.data() + m_count;
        m_count += static_cast<std::size_t>(std::popcount(bits));
        constexpr std::uint64_t lastBit = std::uint64_t{1} << 63U;
        // Writing two whether or not they are there spares a branch that cannot be predicted.
        do {
            for (int i = 0; i < 2; ++i, bits &= bits - 1) {
                *next++ = at + static_cast<std::uint32_t>(std::countr_zero(bits | lastBit));
            }
        } while (bits != 0);
    }
    void finish() { m_offsets.resize(m_count); }

private:
    std::vector<std::uint32_t>& m_offsets;
    std::size_t m_count = 0;
};

void sieveText(std::string_view text, const MarkerSieve::Tables& sharedTables, MarkerSieve::Scan& result) {
    const MarkerSieve::Tables tables = sharedTables; // no store can change a copy, so it stays in registers
    const hn::CappedTag<std::uint8_t, 64> tag;
    OffsetList lineFeeds(result.lineFeeds);
    OffsetList candidates(result.candidates);
    for (std::uint32_t at = 0; at < text.size(); at += 64) {
        std::uint64_t candidateBits = 0;
        HWY_UNROLL(4)
        for (std::size_t lane = 0; lane < 64; lane += hn::Lanes(tag)) {
            const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data()) + at + lane;
            auto buckets = hn::Set(tag, 0xFF);
            HWY_UNROLL(8)
            for (std::size_t i = 0; i < MarkerSieve::tableCount; ++i) {
#if HWY_TARGET == HWY_SCALAR // one lane cannot hold a table
                const auto allowed = hn::Set(tag, tables[i][bytes[i] & 0xFU]);
#else
                const auto nibbles = hn::And(hn::LoadU(tag, bytes + i), hn::Set(tag, 0xF));
                const auto allowed = hn::TableLookupBytes(hn::LoadDup128(tag, tables[i].data()), nibbles);
#endif
                buckets = hn::And(buckets, allowed);
            }
            candidateBits |= bitsOfLanes(tag, hn::Ne(buckets, hn::Zero(tag))) << lane;
        }
        lineFeeds.add(bitsOf(text.data() + at, '\n'), at);
        candidates.add(candidateBits, at);
    }
    lineFeeds.finish();
    candidates.finish();
}

} // namespace jitlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jitlens {
namespace {

/// For each table, the low nibbles that a bucket lets through.
class AllowedNibbles {
public:
    /// By how many of all sequences of nibbles the marker would add to those that pass.
    std::uint64_t costOf(std::string_view marker) const {
        std::uint64_t passing = 1;
        for (std::size_t i = 0; i < MarkerSieve::tableCount; ++i) {
            passing *= countWith(marker, i);
        }
        return passing - m_passing;
    }

    void add(std::string_view marker) {
        m_passing += costOf(marker);
        for (std::size_t i = 0; i < MarkerSieve::tableCount; ++i) {
            m_counts[i] = countWith(marker, i);
            m_sets[i] |= i < marker.size() ? 1U << (marker[i] & 0xF) : 0xFFFFU;
        }
    }

    bool allows(std::size_t table, unsigned nibble) const { return (m_sets[table] >> nibble & 1U) != 0; }

private:
    unsigned countWith(std::string_view marker, std::size_t table) const {
        return table < marker.size() ? m_counts[table] + (allows(table, marker[table] & 0xF) ? 0 : 1) : 16;
    }

    std::array<unsigned, MarkerSieve::tableCount> m_sets{};
    std::array<unsigned, MarkerSieve::tableCount> m_counts{};
    std::uint64_t m_passing = 0;
};

} // namespace

MarkerSieve::MarkerSieve(std::vector<Marker> markers) {
    std::array<AllowedNibbles, bucketCount> allowed{};
    // Short markers let the most through, so they choose first.
    std::ranges::stable_sort(markers, {}, [](const Marker& marker) { return marker.text.size(); });
    for (const Marker& marker : markers) {
        std::array<std::uint64_t, bucketCount> costs{};
        std::ranges::transform(allowed, costs.begin(), [&](const auto& bucket) { return bucket.costOf(marker.text); });
        const auto best = std::ranges::min_element(costs) - costs.begin();
        allowed[best].add(marker.text);
        m_buckets[best].push_back(marker);
    }
    for (std::size_t bucket = 0; bucket < bucketCount; ++bucket) {
        for (std::size_t i = 0; i < tableCount; ++i) {
            for (unsigned nibble = 0; nibble < 16; ++nibble) {
                m_tables[i][nibble] |= static_cast<std::uint8_t>(allowed[bucket].allows(i, nibble) ? 1U << bucket : 0);
            }
        }
    }
}

void MarkerSieve::scan(std::string_view text, Scan& result) const {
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
