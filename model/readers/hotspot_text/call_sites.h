#pragma once

#include "core/large_tables.h"

#include <jitlens/model/run.h>

#include <numeric>

// What printed inlining trees and flight recordings have in common: they give decisions, and no trace of the parsing.
namespace jitlens {

Verdict verdictOf(std::string_view message, bool accepted);

/// Whether two rows are targets of one call.
template <class Site>
bool atSameBytecode(const Site& a, const Site& b) {
    return a.compilation == b.compilation && a.parent == b.parent && a.bci == b.bci;
}

/// Fills the run's call sites in tree order from rows with a `compilation` and a `parent`, which comes before its
/// children. Siblings keep their order. `toCallSite` need not set those two fields, nor the depth.
template <class Sites, class Convert>
void storeInTreeOrder(const Sites& sites, Run& run, const Convert& toCallSite) {
    struct Slot {
        std::uint32_t room = 1;
        std::uint32_t place = 0;
    };
    std::vector<Slot> layout;
    reserveLargeTable(layout, sites.size() / 2 * 3);
    layout.resize(sites.size());
    std::vector<std::uint32_t> nextAtTop(run.compilations.size());
    // Once a site has its place, its room turns into the next free place below it.
    const auto roomAbove = [&](const auto& site) -> std::uint32_t& {
        return site.parent ? layout[site.parent.index()].room : nextAtTop[site.compilation.index()];
    };
    for (std::size_t i = sites.size(); i-- > 0;) {
        roomAbove(sites[i]) += layout[i].room;
    }
    std::exclusive_scan(nextAtTop.begin(), nextAtTop.end(), nextAtTop.begin(), 0U);
    reserveLargeTable(run.callSites, sites.size() / 2 * 3);
    run.callSites.resize(sites.size());
    for (std::size_t i = 0; i < sites.size(); ++i) {
        const auto& site = sites[i];
        std::uint32_t& next = roomAbove(site);
        layout[i].place = next;
        next += std::exchange(layout[i].room, next + 1);
        CallSite& row = run.callSites[layout[i].place] = toCallSite(site);
        row.compilation = site.compilation;
        row.parent = site.parent ? CallSiteId(layout[site.parent.index()].place) : CallSiteId();
        row.depth = static_cast<std::uint16_t>(row.parent ? run.callSites[row.parent].depth + 1 : 1);
    }
}

/// Makes room for one more row in a table that may grow to millions, with few copies on the way.
template <class Row>
void growLargeTable(Rows<Row>& rows) {
    constexpr std::size_t smallBytes = 256U << 10U;
    constexpr std::size_t largeBytes = 24U << 20U;
    if (rows.size() == rows.capacity() && rows.size() * sizeof(Row) > smallBytes) {
        reserveLargeTable(rows, std::max(rows.size() * 2, largeBytes / sizeof(Row)));
    }
}

/// C2 accepts the calls of a string concatenation and then replaces the whole chain. Each of these methods calls
/// another, so one that has no calls below it was never parsed. The sites must be in tree order.
void markUnparsedConcatenations(Run& run);

} // namespace jitlens
