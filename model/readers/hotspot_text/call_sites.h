#pragma once

#include "core/large_tables.h"
#include "core/parallel.h"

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

struct TreeSlot {
    std::uint32_t room = 1;
    std::uint32_t place = 0;
    std::uint16_t depth = 1;
};

/// Each site's place in tree order.
template <class Sites>
std::vector<TreeSlot> layOutTrees(const Sites& sites, std::size_t compilations) {
    std::vector<TreeSlot> layout;
    reserveLargeTable(layout, sites.size() * 2);
    layout.resize(sites.size());
    std::vector<std::uint32_t> nextAtTop(compilations);
    // Once a site has its place, its room turns into the next free place below it.
    const auto roomAbove = [&](const auto& site) -> std::uint32_t& {
        return site.parent ? layout[site.parent.index()].room : nextAtTop[site.compilation.index()];
    };
    for (std::size_t i = sites.size(); i-- > 0;) {
        roomAbove(sites[i]) += layout[i].room;
    }
    std::exclusive_scan(nextAtTop.begin(), nextAtTop.end(), nextAtTop.begin(), 0U);
    for (std::size_t i = 0; i < sites.size(); ++i) {
        std::uint32_t& next = roomAbove(sites[i]);
        layout[i].place = next;
        next += std::exchange(layout[i].room, next + 1);
        layout[i].depth = static_cast<std::uint16_t>(sites[i].parent ? layout[sites[i].parent.index()].depth + 1 : 1);
    }
    return layout;
}

/// Fills the run's call sites in tree order from rows with a `compilation` and a `parent`, which comes before its
/// children. Siblings keep their order. `toCallSite` need not set those two fields, nor the depth, and is
/// called from several threads.
template <class Sites, class Convert>
void storeInTreeOrder(const Sites& sites, Run& run, const Convert& toCallSite) {
    constexpr std::size_t rowsInPiece = 1U << 15U;
    const std::size_t pieces = sites.size() / rowsInPiece + 1;
    std::vector<TreeSlot> layout;
    parallelFor(2, pieces > 1 ? 0 : 1, [&](std::size_t job) {
        if (job == 0) {
            layout = layOutTrees(sites, run.compilations.size());
        } else {
            reserveLargeTable(run.callSites, sites.size() / 2 * 3);
            run.callSites.resize(sites.size());
        }
    });
    parallelFor(pieces, 0, [&](std::size_t piece) {
        for (std::size_t i = piece * rowsInPiece; i < std::min(sites.size(), (piece + 1) * rowsInPiece); ++i) {
            const auto& site = sites[i];
            CallSite& row = run.callSites[layout[i].place] = toCallSite(site);
            row.compilation = site.compilation;
            row.parent = site.parent ? CallSiteId(layout[site.parent.index()].place) : CallSiteId();
            row.depth = layout[i].depth;
        }
    });
}

/// Makes room for one more row in a table that may grow to millions, with few copies on the way.
template <class Row>
void growLargeTable(Rows<Row>& rows) {
    constexpr std::size_t smallBytes = 128U << 10U;
    constexpr std::size_t largeBytes = 16U << 20U;
    if (rows.size() == rows.capacity() && rows.size() * sizeof(Row) > smallBytes) {
        reserveLargeTable(rows, std::max(rows.size() * 2, largeBytes / sizeof(Row)));
    }
}

/// C2 accepts the calls of a string concatenation and then replaces the whole chain. Each of these methods calls
/// another, so one that has no calls below it was never parsed. The sites must be in tree order.
void markUnparsedConcatenations(Run& run);

} // namespace jitlens
