#pragma once

#include "readers/graal/inlining_tree.h"

namespace jitlens::graal {

/// The method that a "compilation of METHOD:" line of TraceInlining names; empty for any other line.
std::string_view tracedMethod(std::string_view line);

/// Adds a line of TraceInlining to the tree. False if it is none.
bool readTraceLine(InliningTree& tree, std::string_view line);

} // namespace jitlens::graal
