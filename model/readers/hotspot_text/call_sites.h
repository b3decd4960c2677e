#pragma once

#include <jitlens/model/run.h>

// What printed inlining trees and flight recordings have in common: they give decisions, and no trace of the parsing.
namespace jitlens {

Verdict verdictOf(std::string_view message, bool accepted);

/// Whether two rows are targets of one call.
inline bool atSameBytecode(const CallSite& a, const CallSite& b) {
    return a.compilation == b.compilation && a.parent == b.parent && a.bci == b.bci;
}

/// Puts each site before those inside it. Parents must come before their children; siblings keep their order.
void putInTreeOrder(Rows<CallSite>& sites);

/// C2 accepts the calls of a string concatenation and then replaces the whole chain. Each of these methods calls
/// another, so one that has no calls below it was never parsed. The sites must be in tree order.
void markUnparsedConcatenations(Run& run);

} // namespace jitlens
