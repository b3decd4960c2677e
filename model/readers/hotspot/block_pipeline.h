#pragma once

#include "readers/hotspot/block.h"
#include "readers/input/input.h"

namespace jitlens::hotspot {

/// Reads the input in blocks and parses their tasks on several threads. `commit` gets every block in the log's order,
/// on this thread.
void parseBlocks(Input& input, const std::function<void(const Block&)>& commit);

} // namespace jitlens::hotspot
