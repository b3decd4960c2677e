#pragma once

#include <jitlens/model/units.h>

#include <charconv>

// Small steps for taking a line apart. Each `take` removes what it returns from the front of `text`, and leaves `text`
// alone if it finds nothing.
namespace jitlens {

inline bool isDigit(char c) {
    return static_cast<unsigned char>(c - '0') < 10;
}

inline bool isBlank(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

inline bool isAscii(std::string_view text) {
    unsigned all = 0;
    for (const char each : text) {
        all |= static_cast<unsigned char>(each);
    }
    return all < 0x80;
}

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

inline std::string_view trimmedFront(std::string_view text) {
    while (!text.empty() && isBlank(text.front())) {
        text.remove_prefix(1);
    }
    return text;
}

inline std::string_view trimmed(std::string_view text) {
    while (!text.empty() && isBlank(text.back())) {
        text.remove_suffix(1);
    }
    return trimmedFront(text);
}

inline bool takePrefix(std::string_view& text, std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

/// The text before the separator, or all of it. The separator is dropped.
inline std::string_view takeUntil(std::string_view& text, char separator) {
    const std::string_view piece = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), piece.size() + 1));
    return piece;
}

/// The next run of characters that are not blank.
inline std::string_view takeWord(std::string_view& text) {
    text = trimmedFront(text);
    std::size_t length = 0;
    while (length < text.size() && !isBlank(text[length])) {
        ++length;
    }
    const std::string_view word = text.substr(0, length);
    text.remove_prefix(length);
    return word;
}

/// None also if the number does not fit.
template <class Integer = std::int32_t>
Maybe<Integer> takeInteger(std::string_view& text, int base = 10) {
    static_assert(std::is_signed_v<Integer>, "Maybe would take an unsigned 0 for none");
    Integer value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    if (error != std::errc()) {
        return {};
    }
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return value;
}

/// None unless the whole text is the number.
template <class Integer = std::int32_t>
Maybe<Integer> parseInteger(std::string_view text, int base = 10) {
    const Maybe<Integer> value = takeInteger<Integer>(text, base);
    return text.empty() ? value : std::nullopt;
}

/// A finite real with a point or a comma as its decimal mark, and perhaps an exponent. A mark needs a digit after it.
Maybe<double> takeReal(std::string_view& text);

/// None unless the whole text is the number.
inline Maybe<double> parseReal(std::string_view text) {
    const Maybe<double> value = takeReal(text);
    return text.empty() ? value : std::nullopt;
}

/// Text in UTF-8 from a JVM's modified UTF-8, with its "\uXXXX" escapes resolved.
std::string decodeJvmName(std::string_view name);

} // namespace jitlens
