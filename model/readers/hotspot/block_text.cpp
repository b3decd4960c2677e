#include "readers/hotspot/block_text.h"

#include "readers/input/vector_dispatch.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "readers/hotspot/block_text.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace jitlens::hotspot::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET <= HWY_AVX3
using Positions = hn::CappedTag<std::uint32_t, 16>;

/// Where the set bits are, lowest first.
HWY_INLINE auto placesOf(std::uint64_t bits) {
    return hn::Compress(hn::Iota(Positions(), 0),
                        hn::LoadMaskBits(Positions(), reinterpret_cast<const std::uint8_t*>(&bits)));
}
#else
using Positions = hn::CappedTag<std::uint32_t, 8>;

// Without an instruction for it, Highway's Compress copies a table to the stack at each call, and is 30 times slower.
alignas(32) constexpr auto placesInByte = [] {
    std::array<std::array<std::uint32_t, 8>, 256> places{};
    for (unsigned byte = 0; byte < places.size(); ++byte) {
        for (unsigned rest = byte, count = 0; rest != 0; rest &= rest - 1) {
            places[byte][count++] = static_cast<std::uint32_t>(std::countr_zero(rest));
        }
    }
    return places;
}();

HWY_INLINE auto placesOf(std::uint64_t bits) {
    return hn::Load(Positions(), placesInByte[bits].data());
}
#endif

/// Writes the marks from `begin` to `end`, in steps of 64 bytes. It may write up to 64 entries past the last one.
std::uint32_t* findMarks(const char* text, std::uint32_t begin, std::uint32_t end, std::uint32_t* out,
                         std::int64_t& lines) {
    const hn::CappedTag<std::uint8_t, 64> tag;
    const Positions wide;
    const std::size_t lanes = hn::Lanes(tag);
    const auto step = static_cast<std::uint32_t>(hn::Lanes(wide));
    auto first = hn::Set(wide, begin);
    std::size_t lineFeeds = 0;
    for (std::uint32_t base = begin; base < end; base += 64) {
        std::uint64_t bits = 0;
        HWY_UNROLL(4)
        for (std::size_t lane = 0; lane < 64; lane += lanes) {
            const auto bytes = hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(text) + base + lane);
            const auto isLineFeed = hn::Eq(bytes, hn::Set(tag, '\n'));
            const auto isMark =
                hn::Or(isLineFeed, hn::Or(hn::Eq(bytes, hn::Set(tag, '<')), hn::Eq(bytes, hn::Set(tag, '\''))));
            std::uint64_t piece = 0;
            hn::StoreMaskBits(tag, isMark, reinterpret_cast<std::uint8_t*>(&piece));
            bits |= piece << lane;
            lineFeeds += hn::CountTrue(tag, isLineFeed);
        }
        HWY_UNROLL(8)
        for (std::uint32_t lane = 0; lane < 64; lane += step) {
            const std::uint64_t piece = bits >> lane & ((1U << step) - 1);
            hn::StoreU(hn::Add(first, placesOf(piece)), wide, out);
            out += hwy::PopCount(piece);
            first = hn::Add(first, hn::Set(wide, step));
        }
    }
    lines += static_cast<std::int64_t>(lineFeeds);
    return out;
}

} // namespace jitlens::hotspot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jitlens::hotspot {

namespace {

/// Unlike a vector, it leaves new memory untouched.
template <class Item>
void growKeeping(std::unique_ptr<Item[]>& items, std::size_t kept, std::size_t capacity) {
    std::unique_ptr<Item[]> larger(new Item[capacity]);
    std::copy_n(items.get(), kept, larger.get());
    items = std::move(larger);
}

} // namespace

std::span<char> BlockText::extend(std::size_t count) {
    if (m_size + count > m_capacity || !m_bytes) {
        m_capacity = std::max(m_size + count, 2 * m_capacity);
        growKeeping(m_bytes, m_bytes ? padding + m_size : 0, m_capacity + 2 * padding);
        std::fill_n(m_bytes.get(), padding, ' ');
    }
    m_size += count;
    return {m_bytes.get() + padding + m_size - count, count};
}

void BlockText::index() {
    constexpr std::size_t stepBytes = 16 << 10U;
    constexpr std::size_t endMarks = 4;
    char* end = extend(0).data();
    std::fill_n(end, padding, '\0');
    std::size_t count = 0;
    m_lineCount = 0;
    for (std::size_t begin = 0; begin <= m_size; begin += stepBytes) {
        if (count + 2 * stepBytes > m_markCapacity) {
            m_markCapacity = std::max(2 * m_markCapacity, 8 * stepBytes);
            growKeeping(m_marks, count, m_markCapacity);
        }
        const auto last = static_cast<std::uint32_t>(std::min(begin + stepBytes, m_size));
        count =
            static_cast<std::size_t>(JITLENS_BEST_VECTOR_VERSION(findMarks)(data(), static_cast<std::uint32_t>(begin),
                                                                            last, m_marks.get() + count, m_lineCount) -
                                     m_marks.get());
    }
    for (std::size_t index = 0; index < endMarks; ++index) {
        end[index] = index == 0 ? '\n' : '<';
        m_marks[count + index] = static_cast<std::uint32_t>(m_size + index);
    }
}

} // namespace jitlens::hotspot
#endif
