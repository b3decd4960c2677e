#pragma once

#include <string>
#include <string_view>

namespace jitlens {

/// A JVM's arguments are not quoted, so words of a property's value can pass for flags. Its properties, a "name=value"
/// on each line, show where each value ends.
std::string withoutPropertyValues(std::string_view arguments, std::string_view properties);

} // namespace jitlens
