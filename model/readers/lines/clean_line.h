#pragma once

#include <string>
#include <string_view>

namespace jitlens {

/// A line as its program wrote it: without colour codes, a trailing CR, or the timestamp that a CI system put before
/// it. The result points into `line` or into `scratch`.
std::string_view cleanLine(std::string_view line, std::string& scratch);

} // namespace jitlens
