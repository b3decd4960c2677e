#pragma once

#include "readers/graal/parts.h"

namespace jitlens::graal {

/// A call as TraceInlining, Log or the optimization log tells it. Methods are in source style.
struct Call {
    std::size_t depth = 1;
    std::string callee; ///< empty if nothing was decided about the call
    std::string declared;
    std::string reason;
    MaybeInt bci;
    MaybeInt calleeBytes;
    bool inlined = false;
    bool indirect = false;
    bool placed = true;                 ///< false if its caller is unknown
    std::vector<std::string> receivers; ///< most frequent first
};

/// In tree order.
using InliningTree = std::vector<Call>;

/// The only decision about a call that the inliner refused for its size or probability, or never looked at.
inline constexpr std::string_view leftByParser = "bytecode parser did not replace invoke";

/// Adds the calls as the compilation's call sites. A call that was split by receiver type gives way to its targets.
void addInliningTree(Part& part, CompilationId compilation, const InliningTree& tree);

/// Gives the calls that only the parser decided on the reason that `logged`, a tree of the same compilation, has.
void addRefusalReasons(InliningTree& tree, const InliningTree& logged);

} // namespace jitlens::graal
