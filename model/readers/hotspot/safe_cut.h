#pragma once

#include <string_view>

namespace jitlens::hotspot {

/// The length of the longest start of `text` that ends between two lines and outside any task; 0 if there is none.
std::size_t safeCut(std::string_view text);

} // namespace jitlens::hotspot
