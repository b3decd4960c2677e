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

/// Each bit becomes the parity of itself and all below it.
HWY_INLINE std::uint64_t runningParity(std::uint64_t bits) {
    HWY_UNROLL(6)
    for (unsigned distance = 1; distance < 64; distance *= 2) {
        bits ^= bits << distance;
    }
    return bits;
}

/// Goes on from `scan` to the offset `end`, in steps of 64 bytes. It may write a few entries past the last mark.
void findMarks(const char* text, std::uint32_t end, std::uint32_t* marks, std::uint8_t* quoteBits, MarkScan& scan) {
    auto [base, count, lines, startsLine, oddQuotes] = scan;
    for (; base < end; base += 64) {
        const std::uint64_t quotes = bitsOf(text + base, '\'');
        const std::uint64_t lineFeeds = bitsOf(text + base, '\n');
        std::uint64_t found = bitsOf(text + base, '<') | lineFeeds << 1U | std::exchange(startsLine, lineFeeds >> 63U);
        qToLittleEndian(quotes, quoteBits + base / 8);
        lines += std::popcount(lineFeeds);

        std::uint64_t odd = runningParity(quotes) ^ oddQuotes;
        while ((lineFeeds & odd) != 0) {
            const std::uint64_t lineEnd = std::uint64_t{1} << std::countr_zero(lineFeeds & odd);
            found |= lineEnd;
            odd ^= -lineEnd; // the next line counts anew
        }
        oddQuotes = -(odd >> 63U);
        const std::uint64_t mayOpen = bitsOf(text + base - 1, '=');
        const std::uint64_t mayClose = bitsOf(text + base + 1, ' ', '/', '>');
        found |= quotes & ~((odd & mayOpen) | (~odd & mayClose));

        // Few steps have more than three, and writing that many costs less than a branch on their number.
        std::uint32_t* out = marks + count;
        count += static_cast<std::size_t>(std::popcount(found));
        do {
            HWY_UNROLL(3)
            for (int slot = 0; slot < 3; ++slot, found &= found - 1) {
                *out++ = base + static_cast<std::uint32_t>(std::countr_zero(found | 1ULL << 63U));
            }
        } while (found != 0);
    }
    scan = {base, count, lines, startsLine, oddQuotes};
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
        JITLENS_BEST_VECTOR_VERSION(findMarks)
        (data(), static_cast<std::uint32_t>(std::min(scan.offset + stepBytes, end)), m_marks.get(), m_quoteBits.get(),
         scan);
    }
    m_lineCount = scan.lines;
}

} // namespace jitlens::hotspot
#endif
