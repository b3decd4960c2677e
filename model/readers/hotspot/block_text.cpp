#include "readers/hotspot/block_text.h"

#include "readers/input/vector_dispatch.h"

#include <QtEndian>

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "readers/hotspot/block_text.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "readers/input/byte_bits_inl.h"

HWY_BEFORE_NAMESPACE();
namespace jitlens::hotspot::HWY_NAMESPACE {

using jitlens::HWY_NAMESPACE::bitsOf;

/// Goes on from `scan` to the offset `end`, in steps of 64 bytes. It may write a few entries past the last mark.
MarkScan findMarks(const char* text, std::uint32_t end, std::uint32_t* marks, std::uint8_t* quoteBits, MarkScan scan) {
    for (; scan.offset < end; scan.offset += 64) {
        const char* step = text + scan.offset;
        const std::uint64_t quotes = bitsOf(step, '\'');
        const std::uint64_t lineFeeds = bitsOf(step, '\n');
        const std::uint64_t mayOpen = quotes & bitsOf(step - 1, '=');
        const std::uint64_t mayClose = quotes & bitsOf(step + 1, ' ', '/', '>');
        std::uint64_t found = bitsOf(step, '<') | lineFeeds << 1U | std::exchange(scan.startsLine, lineFeeds >> 63U);
        qToLittleEndian(quotes, quoteBits + scan.offset / 8);
        scan.lines += std::popcount(lineFeeds);

        // If opening and closing quotes take turns, their difference has the bits from each that opens to the next.
        const std::uint64_t closing = mayClose & ~mayOpen;
        const std::uint64_t values = closing - mayOpen - scan.inValue;
        const std::uint64_t before = values << 1U | scan.inValue;
        if ((((values & ~before) ^ mayOpen) | (values ^ before ^ quotes) | (values & lineFeeds)) == 0) [[likely]] {
            scan.inValue = values >> 63U;
        } else {
            for (std::uint64_t rest = quotes | lineFeeds; rest != 0; rest &= rest - 1) {
                const std::uint64_t next = rest & ~(rest - 1);
                found |= next & ~(scan.inValue != 0 ? mayClose : mayOpen | lineFeeds);
                scan.inValue = scan.inValue == 0 && (next & quotes) != 0 ? 1 : 0;
            }
        }

        // Few steps have more than three, and writing that many costs less than a branch on their number.
        std::uint32_t* out = marks + scan.count;
        scan.count += static_cast<std::size_t>(std::popcount(found));
        do {
            HWY_UNROLL(3)
            for (int slot = 0; slot < 3; ++slot, found &= found - 1) {
                *out++ = scan.offset + static_cast<std::uint32_t>(std::countr_zero(found | 1ULL << 63U));
            }
        } while (found != 0);
    }
    return scan;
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
        // Room that is never written costs nothing, unlike moving to a larger place.
        constexpr std::size_t leastCapacity = 1U << 20U;
        m_capacity = std::max({m_size + count, 2 * m_capacity, leastCapacity});
        growKeeping(m_bytes, m_bytes ? padding + m_size : 0, m_capacity + 2 * padding);
        growKeeping(m_quoteBits, 0, (m_capacity + 2 * padding) / 8);
        std::fill_n(m_bytes.get(), padding, ' ');
    }
    m_size += count;
    return {m_bytes.get() + padding + m_size - count, count};
}

void BlockText::index() {
    constexpr std::size_t stepBytes = 16 << 10U;
    char* beyond = extend(0).data();
    std::fill_n(beyond, padding, '\0');
    *beyond = '<';
    MarkScan scan;
    const std::size_t end = m_size + 63; // so that the bits after the last quote may be read too
    while (scan.offset < end) {
        if (scan.count + 2 * stepBytes > m_markCapacity) {
            m_markCapacity = std::max(2 * m_markCapacity, 4 * stepBytes);
            growKeeping(m_marks, scan.count, m_markCapacity);
        }
        const auto stepEnd = static_cast<std::uint32_t>(std::min(scan.offset + stepBytes, end));
        scan = JITLENS_BEST_VECTOR_VERSION(findMarks)(data(), stepEnd, m_marks.get(), m_quoteBits.get(), scan);
    }
    m_lineCount = scan.lines;
}

} // namespace jitlens::hotspot
#endif
