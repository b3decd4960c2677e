#pragma once

#include <QtEndian>

#include <bit>

namespace jitlens {

struct LeadingDigits {
    std::int32_t number = 0;
    const char* end = nullptr;
};

/// Up to seven, all converted at once, as their number cannot be predicted. Eight bytes must be readable.
[[gnu::always_inline]] inline LeadingDigits digitsAt(const char* text) {
    std::uint64_t word = qFromLittleEndian<std::uint64_t>(text) ^ 0x3030303030303030ULL;
    const std::uint64_t others = (word | (word + 0x0606060606060606ULL)) & 0xF0F0F0F0F0F0F0F0ULL;
    const int count = std::countr_zero(others | 1ULL << 63U) / 8;
    word = word << (56 - 8 * count) << 8U;
    word = word * (10 * 0x100 + 1) >> 8U & 0x00FF00FF00FF00FFULL;
    word = word * (100 * 0x10000 + 1) >> 16U & 0x0000FFFF0000FFFFULL;
    return {static_cast<std::int32_t>(word * (10000 * 0x100000000ULL + 1) >> 32U), text + count};
}

} // namespace jitlens
