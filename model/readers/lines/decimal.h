#pragma once

#include "readers/input/text.h"

#include <array>

namespace jitlens::g1 {

/// Appends the leading digits to `number`, which wraps around, and says how many there were.
inline std::size_t takeDigits(std::string_view& text, std::uint64_t& number) {
    std::size_t length = 0;
    for (; length < text.size() && isDigit(text[length]); ++length) {
        number = number * 10 + static_cast<unsigned>(text[length] - '0');
    }
    text.remove_prefix(length);
    return length;
}

/// Digits with perhaps a point or a comma among them: all that a GC log prints, read faster than by `takeReal`.
/// Up to 15 digits, one division gives the nearest double. More give none.
inline Maybe<double> takeDecimal(std::string_view& text) {
    static constexpr std::array<double, 16> powers{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                   1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    std::string_view rest = text;
    std::uint64_t digits = 0;
    const std::size_t whole = takeDigits(rest, digits);
    std::size_t decimals = 0;
    if (rest.size() > 1 && (rest[0] == '.' || rest[0] == ',') && isDigit(rest[1])) {
        rest.remove_prefix(1);
        decimals = takeDigits(rest, digits);
    }
    if (whole == 0 || whole + decimals >= powers.size()) {
        return {};
    }
    text = rest;
    return static_cast<double>(static_cast<std::int64_t>(digits)) / powers[decimals];
}

} // namespace jitlens::g1
