#pragma once

#include "readers/input/text.h"

#include <array>

namespace jitlens::g1 {

/// Digits with perhaps a point or a comma among them: all that a GC log prints, and twice as quick as `takeReal`.
/// Up to 15 digits, one division gives the nearest double. More give none.
inline Maybe<double> takeDecimal(std::string_view& text) {
    static constexpr std::array<double, 16> powers{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                   1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    std::uint64_t digits = 0;
    std::size_t length = 0;
    const auto takeDigits = [&] {
        const std::size_t start = length;
        for (; length < text.size() && isDigit(text[length]); ++length) {
            digits = digits * 10 + static_cast<unsigned>(text[length] - '0');
        }
        return length - start;
    };
    const std::size_t whole = takeDigits();
    std::size_t decimals = 0;
    if (length + 1 < text.size() && (text[length] == '.' || text[length] == ',') && isDigit(text[length + 1])) {
        ++length;
        decimals = takeDigits();
    }
    if (whole == 0 || whole + decimals >= powers.size()) {
        return {};
    }
    text.remove_prefix(length);
    return static_cast<double>(static_cast<std::int64_t>(digits)) / powers[decimals];
}

} // namespace jitlens::g1
