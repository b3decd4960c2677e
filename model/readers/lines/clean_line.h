#pragma once

#include <string>
#include <string_view>

namespace jitlens {

/// A line as its program wrote it: without colour codes, a trailing CR, the timestamp that a CI system put before it,
/// or a web page's no-break spaces. The result points into `line` or into `scratch`.
std::string_view cleanLine(std::string_view line, std::string& scratch);

/// Whether the text holds colour codes or no-break spaces, which may lie in the middle of anything.
bool needsRewriting(std::string_view text);

/// False if only rewriting could make `cleanLine` change the line.
inline bool mayNeedTrimming(std::string_view line) {
    if (line.size() < 7 || line.front() == '\0' || line.back() == '\r') {
        return true;
    }
    // A timestamp has a dash after its year, or a colon after its minutes.
    const char* const start = line.data() + (line.front() == '[' ? 1 : 0);
    return start[4] == '-' || start[5] == ':';
}

} // namespace jitlens
