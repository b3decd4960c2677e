#pragma once

#include "readers/hotspot/block.h"
#include "readers/input/input.h"

namespace jitlens::hotspot {

/// The length of the longest start of `text` that ends between two lines and outside any task; 0 if there is none.
std::size_t safeCut(std::string_view text);

/// Reads the input in blocks and parses their tasks on several threads. `commit` gets every block in the log's order,
/// one at a time, on any of those threads.
void parseBlocks(Input& input, const std::function<void(const Block&)>& commit);

} // namespace jitlens::hotspot
