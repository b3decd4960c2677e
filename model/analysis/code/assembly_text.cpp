#include "assembly_text.h"

#include "readers/input/text.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

namespace jitlens {
namespace {

constexpr std::string_view writerTag = "<writer thread='";

std::string_view writerAt(std::string_view log, std::size_t tag) {
    std::string_view rest = log.substr(tag + writerTag.size());
    return takeUntil(rest, '\'');
}

/// A writer is named only when it changes, so the thread that began is not the first one named, unless that tag opens
/// the text. It is the last, or in a log that was cut off the last but that one.
std::string_view ownWriter(std::string_view log) {
    const std::size_t first = log.find(writerTag);
    if (first == std::string_view::npos) {
        return {};
    }
    const std::string_view firstNamed = writerAt(log, first);
    if (first == 0) {
        return firstNamed;
    }
    for (std::size_t tag = log.rfind(writerTag); tag > first; tag = log.rfind(writerTag, tag - 1)) {
        if (writerAt(log, tag) != firstNamed) {
            return writerAt(log, tag);
        }
    }
    return {};
}

/// The length of the tag at the front, with its line end; 0 for a bare "<", as in "<init>".
std::size_t tagLength(std::string_view text) {
    const std::size_t end = text.find_first_of("<>\n", 1);
    if (end == std::string_view::npos || text[end] != '>') {
        return 0;
    }
    const std::string_view content = text.substr(1, end - 1);
    if (!content.starts_with('/') && !content.ends_with('/') && !contains(content, "='")) {
        return 0;
    }
    std::string_view rest = text.substr(end + 1);
    takePrefix(rest, "\r");
    takePrefix(rest, "\n");
    return text.size() - rest.size();
}

bool beginsLine(std::string_view text) {
    std::string_view line = trimmedFront(takeUntil(text, '\n'));
    if (takePrefix(line, "0x")) {
        return takeInteger<std::int64_t>(line, 16) && line.starts_with(':');
    }
    const bool section = line.size() > 1 && line[0] == '[' && (absl::ascii_isupper(line[1]) || line[1] == '/');
    return section || line.starts_with(';') || line.starts_with('#');
}

} // namespace

std::string ownTextOf(std::string_view log) {
    const std::string_view own = ownWriter(log);
    std::string text;
    text.reserve(log.size());
    bool writing = true;
    bool resumed = false;
    while (!log.empty()) {
        if (const std::size_t length = log.front() == '<' ? tagLength(log) : 0; length > 0) {
            if (log.starts_with(writerTag)) {
                writing = writerAt(log, 0) == own;
                resumed = writing;
            }
            log.remove_prefix(length);
            continue;
        }
        const std::string_view piece = log.substr(0, log.find('<', 1));
        log.remove_prefix(piece.size());
        if (!writing) {
            continue;
        }
        // The JVM ends an unfinished line before it names another writer.
        if (std::exchange(resumed, false) && !beginsLine(piece)) {
            while (text.ends_with('\n') || text.ends_with('\r')) {
                text.pop_back();
            }
        }
        text += piece;
    }
    return absl::StrReplaceAll(text, {{"&lt;", "<"}, {"&gt;", ">"}, {"&apos;", "'"}, {"&quot;", "\""}, {"&amp;", "&"}});
}

} // namespace jitlens
