#pragma once

#include "readers/hotspot/block.h"
#include "readers/hotspot/safe_cut.h"
#include "readers/input/input.h"

namespace jitlens::hotspot {

/// Reads the input in blocks and parses their tasks on several threads. `commit` gets every block in the log's order,
/// one at a time, on any of those threads.
void parseBlocks(Input& input, const std::function<void(const Block&)>& commit);

} // namespace jitlens::hotspot
