#pragma once

#include "core/large_tables.h"

#include <jitlens/model/run.h>

#include <absl/container/inlined_vector.h>

// What printed inlining trees and flight recordings have in common: they give decisions, and no trace of the parsing.
namespace jitlens {

Verdict verdictOf(std::string_view message, bool accepted);

/// Whether two rows are targets of one call.
template <class Site>
bool atSameBytecode(const Site& a, const Site& b) {
    return a.compilation == b.compilation && a.parent == b.parent && a.bci == b.bci;
}

/// Makes room for more rows in a table that may grow to millions, with few copies on the way.
template <class Row>
void growLargeTable(Rows<Row>& rows, std::size_t more = 1) {
    constexpr std::size_t smallBytes = 128U << 10U;
    constexpr std::size_t largeRows = std::min<std::size_t>(1U << 19U, (24U << 20U) / sizeof(Row));
    const std::size_t size = rows.size() + more;
    if (size > rows.capacity() && size * sizeof(Row) > smallBytes) {
        const std::size_t most = std::max(size * 2, largeRows);
        reserveLargeTable(rows, most, most / 3 * 2);
    }
}

/// Adds call sites to the run in tree order, from rows with a `parent`, which comes before its children. Siblings keep
/// their order. `toCallSite` need not set the parent or the depth.
template <class Sites, class Convert>
void storeInTreeOrder(const Sites& sites, Run& run, const Convert& toCallSite) {
    struct Slot {
        std::uint32_t room = 1; ///< once the site has its place, the next free place below it
        std::uint32_t place = 0;
    };
    absl::InlinedVector<Slot, 128> layout(sites.size());
    for (std::size_t i = sites.size(); i-- > 0;) {
        if (sites[i].parent) {
            layout[sites[i].parent.index()].room += layout[i].room;
        }
    }
    auto nextAtTop = static_cast<std::uint32_t>(run.callSites.size());
    growLargeTable(run.callSites, sites.size());
    run.callSites.resize(run.callSites.size() + sites.size());
    for (std::size_t i = 0; i < sites.size(); ++i) {
        Slot* const above = sites[i].parent ? &layout[sites[i].parent.index()] : nullptr;
        std::uint32_t& next = above != nullptr ? above->room : nextAtTop;
        layout[i].place = next;
        next += std::exchange(layout[i].room, next + 1);
        // Made where it lies: copying a row that was just written field by field stalls the processor.
        CallSite& row = *new (&run.callSites[layout[i].place]) CallSite(toCallSite(sites[i]));
        row.parent = above != nullptr ? CallSiteId(above->place) : CallSiteId();
        row.depth = static_cast<std::uint16_t>(above != nullptr ? run.callSites[above->place].depth + 1 : 1);
    }
}

/// C2 accepts the calls of a string concatenation and then replaces the whole chain. Each of these methods calls
/// another, so one that has no calls below it was never parsed. The sites must be in tree order.
void markUnparsedConcatenations(Run& run);

} // namespace jitlens
