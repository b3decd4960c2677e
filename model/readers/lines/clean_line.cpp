#include "readers/lines/clean_line.h"

#include "readers/input/text.h"

#include <absl/strings/str_replace.h>

#include <algorithm>

namespace jitlens {
namespace {

constexpr char escape = '\x1b';
constexpr const char* noBreakSpace = "\xc2\xa0";

/// Takes what follows an escape character: a control sequence, a title or link, or a character set.
void skipEscapeSequence(std::string_view& text) {
    const auto skipWhile = [&](char low, char high) {
        while (!text.empty() && text.front() >= low && text.front() <= high) {
            text.remove_prefix(1);
        }
    };
    if (takePrefix(text, "]")) {
        text.remove_prefix(std::min(text.size(), text.find_first_of("\a\x1b")));
        takePrefix(text, "\a");
        return;
    }
    skipWhile(' ', takePrefix(text, "[") ? '?' : '/');
    text.remove_prefix(text.empty() ? 0 : 1);
}

std::string_view rewritten(std::string_view line, std::string& scratch) {
    scratch.clear();
    while (!line.empty()) {
        scratch += takeUntil(line, escape);
        skipEscapeSequence(line);
    }
    absl::StrReplaceAll({{noBreakSpace, " "}}, &scratch);
    return scratch;
}

/// In `shape`, a 0 stands for any digit.
bool takeShape(std::string_view& text, std::string_view shape) {
    const bool found = text.size() >= shape.size() &&
                       std::equal(shape.begin(), shape.end(), text.begin(),
                                  [](char wanted, char c) { return wanted == '0' ? isDigit(c) : c == wanted; });
    text.remove_prefix(found ? shape.size() : 0);
    return found;
}

/// A time of day, with or without a date, a zone and brackets. The JVM's own decorator is none: its zone has no colon.
std::string_view withoutTimestamp(std::string_view line) {
    std::string_view rest = line;
    const bool bracketed = takePrefix(rest, "[");
    if (!takeShape(rest, "0000-00-00T00:00:00") && !takeShape(rest, "0000-00-00 00:00:00") &&
        !takeShape(rest, "00:00:00")) {
        return line;
    }
    if (takePrefix(rest, ".") || takePrefix(rest, ",")) {
        while (takeShape(rest, "0")) {
        }
    }
    for (const std::string_view zone : {"Z", "+00:00", "-00:00"}) {
        takeShape(rest, zone);
    }
    return (!bracketed || takePrefix(rest, "]")) && (rest.empty() || takePrefix(rest, " ")) ? rest : line;
}

} // namespace

bool needsRewriting(std::string_view text) {
    return text.find(escape) != std::string_view::npos || contains(text, noBreakSpace);
}

std::string_view cleanLine(std::string_view line, std::string& scratch) {
    // A file that was truncated under its writer goes on after a run of zeros.
    while (line.starts_with('\0')) {
        line.remove_prefix(1);
    }
    while (line.ends_with('\r')) {
        line.remove_suffix(1);
    }
    if (needsRewriting(line)) {
        line = rewritten(line, scratch);
    }
    return withoutTimestamp(line);
}

} // namespace jitlens
