#include "report/cell_text.h"

#include <jitlens/model/output.h>

#include <absl/strings/str_format.h>

#include <array>
#include <charconv>
#include <cmath>

namespace jitlens {
namespace {

template <class... Number>
void appendChars(std::string& out, Number... number) {
    std::array<char, 32> digits; // NOLINT: filled by to_chars
    out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number...).ptr);
}

/// Without branches, so that the compiler checks many bytes at a time.
template <class Predicate>
bool anyByte(std::string_view text, Predicate predicate) {
    unsigned char found = 0;
    for (const char each : text) {
        found |= static_cast<unsigned char>(predicate(static_cast<unsigned char>(each)));
    }
    return found != 0;
}

/// The code point of the control character at `index`, if there is one: C0, delete, or C1, which takes two bytes.
std::optional<unsigned> controlAt(std::string_view text, std::size_t index) {
    const auto byte = static_cast<unsigned char>(text[index]);
    if (byte < 0x20 || byte == 0x7f) {
        return byte;
    }
    const auto next = static_cast<unsigned char>(index + 1 < text.size() ? text[index + 1] : 0);
    return byte == 0xc2 && next >= 0x80 && next < 0xa0 ? std::optional<unsigned>(next) : std::nullopt;
}

int mayBeControl(unsigned char byte) {
    return int(byte < 0x20) | int(byte == 0x7f) | int(byte == 0xc2);
}

/// Control characters become "\uXXXX"; each of `special` gets `escape` in front.
void appendEscaped(std::string& out, std::string_view text, std::string_view special = {}, char escape = 0) {
    for (std::size_t index = 0; index < text.size(); ++index) {
        if (const std::optional<unsigned> control = controlAt(text, index)) {
            absl::StrAppendFormat(&out, "\\u%04x", *control);
            index += *control >= 0x80 ? 1 : 0;
            continue;
        }
        if (special.find(text[index]) != std::string_view::npos) {
            out += escape;
        }
        out += text[index];
    }
}

} // namespace

bool appendLiteral(std::string& out, const Cell& cell) {
    if (const auto* whole = std::get_if<std::int64_t>(&cell)) {
        appendChars(out, *whole);
    } else if (const auto* flag = std::get_if<bool>(&cell)) {
        out += *flag ? "true" : "false";
    } else if (const auto* real = std::get_if<double>(&cell); real != nullptr && std::isfinite(*real)) {
        if (std::abs(*real) < 1e15 && *real == std::trunc(*real)) {
            appendChars(out, static_cast<std::int64_t>(*real));
        } else if (std::abs(*real) < 1e15) {
            // No log is finer than a nanosecond; further digits come from binary fractions.
            appendChars(out, std::round(*real * 1e6) / 1e6, std::chars_format::fixed);
        } else {
            appendChars(out, *real);
        }
    } else {
        return false;
    }
    return true;
}

void appendCsv(std::string& out, const Cell& cell) {
    const std::string_view text = cell.text();
    if (text.empty()) {
        appendLiteral(out, cell);
        return;
    }
    const bool escapes = anyByte(text, [](unsigned char byte) { return mayBeControl(byte) | int(byte == '"'); });
    const bool quoted =
        escapes || anyByte(text, [](unsigned char byte) { return int(byte == ',') | int(byte == ';'); });
    if (quoted) {
        out += '"';
    }
    if (const char first = text.front(); first == '=' || first == '+' || first == '-' || first == '@') {
        out += '\'';
    }
    if (escapes) {
        appendEscaped(out, text, "\"", '"');
    } else {
        out += text;
    }
    if (quoted) {
        out += '"';
    }
}

void appendJsonString(std::string& out, std::string_view text) {
    out += '"';
    if (anyByte(text, [](unsigned char byte) { return mayBeControl(byte) | int(byte == '"') | int(byte == '\\'); })) {
        appendEscaped(out, text, "\"\\", '\\');
    } else {
        out += text;
    }
    out += '"';
}

void appendJson(std::string& out, const Cell& cell) {
    if (const std::string_view text = cell.text(); !text.empty()) {
        appendJsonString(out, text);
    } else if (!appendLiteral(out, cell)) {
        out += "null";
    }
}

std::string printable(std::string_view text) {
    if (!anyByte(text, mayBeControl)) {
        return std::string(text);
    }
    std::string out;
    appendEscaped(out, text);
    return out;
}

} // namespace jitlens
