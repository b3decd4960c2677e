#pragma once

#include <string>
#include <string_view>

namespace jitlens {

/// What one thread printed in a stretch of a compilation log that it begins and ends: without tags, entities and what
/// other threads wrote in between, and with the lines that they interrupted whole again.
std::string ownTextOf(std::string_view log);

} // namespace jitlens
