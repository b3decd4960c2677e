#pragma once

#include <string>
#include <string_view>

namespace jitlens {

/// What to say after the name of a file that no reader got anything from, by its first bytes.
std::string causeOfNoResult(std::string_view head);

} // namespace jitlens
