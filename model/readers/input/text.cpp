#include "readers/input/text.h"

#include <fast_float/fast_float.h>

#include <QString>

#include <cmath>

namespace jitlens {

Maybe<double> takeReal(std::string_view& text) {
    const std::size_t sign = text.starts_with('-') ? 1 : 0;
    std::size_t digits = sign;
    while (digits < text.size() && isDigit(text[digits])) {
        ++digits;
    }
    if (digits == sign) {
        return {};
    }
    const bool marked = digits < text.size() && (text[digits] == '.' || text[digits] == ',');
    const bool fraction = marked && digits + 1 < text.size() && isDigit(text[digits + 1]);
    const fast_float::parse_options options(fast_float::chars_format::general, fraction ? text[digits] : '.');
    double value = 0;
    const char* last = text.data() + (marked && !fraction ? digits : text.size());
    const auto [end, error] = fast_float::from_chars_advanced(text.data(), last, value, options);
    if (error != std::errc() || !std::isfinite(value)) {
        return {};
    }
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return value;
}

std::string decodeJvmName(std::string_view name) {
    if (name.find_first_of("\\\xED\xC0") == std::string_view::npos) {
        return std::string(name);
    }
    // Both forms give UTF-16 units, so surrogates pair up however each half was written.
    QString units;
    std::size_t plainStart = 0;
    const auto replace = [&](std::size_t& index, std::size_t length, int unit) {
        units += QString::fromUtf8(name.data() + plainStart, static_cast<qsizetype>(index - plainStart));
        units += QChar(unit);
        plainStart = index + length;
        index = plainStart - 1;
    };
    for (std::size_t index = 0; index < name.size(); ++index) {
        const std::string_view rest = name.substr(index);
        if (rest.size() >= 6 && rest.starts_with("\\u") && rest[2] != '-') {
            if (const MaybeInt unit = parseInteger(rest.substr(2, 4), 16)) {
                replace(index, 6, *unit);
            }
        } else if (rest.size() >= 3 && rest[0] == '\xED' && (rest[1] & 0xE0) == 0xA0 && (rest[2] & 0xC0) == 0x80) {
            replace(index, 3, 0xD000 | (rest[1] & 0x3F) << 6 | (rest[2] & 0x3F));
        } else if (rest.starts_with("\xC0\x80")) {
            replace(index, 2, 0);
        }
    }
    units += QString::fromUtf8(name.data() + plainStart, static_cast<qsizetype>(name.size() - plainStart));
    return units.toStdString();
}

} // namespace jitlens
