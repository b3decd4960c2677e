#pragma once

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
/// children. Siblings keep their order. `toCallSite` need not set those two fields.
template <class Sites, class Convert>
void storeInTreeOrder(const Sites& sites, Run& run, const Convert& toCallSite) {
    std::vector<std::uint32_t> room(sites.size(), 1);
    std::vector<std::uint32_t> nextAtTop(run.compilations.size());
    for (std::size_t i = sites.size(); i-- > 0;) {
        (sites[i].parent ? room[sites[i].parent.index()] : nextAtTop[sites[i].compilation.index()]) += room[i];
    }
    std::exclusive_scan(nextAtTop.begin(), nextAtTop.end(), nextAtTop.begin(), 0U);
    std::vector<std::uint32_t> places(sites.size());
    run.callSites.resize(sites.size());
    for (std::size_t i = 0; i < sites.size(); ++i) {
        const auto& site = sites[i];
        // Once a site has its place, its entry in `room` turns into the next free place below it.
        std::uint32_t& next = site.parent ? room[site.parent.index()] : nextAtTop[site.compilation.index()];
        places[i] = next;
        next += std::exchange(room[i], next + 1);
        CallSite& row = run.callSites[places[i]] = toCallSite(site);
        row.compilation = site.compilation;
        row.parent = site.parent ? CallSiteId(places[site.parent.index()]) : CallSiteId();
    }
}

/// C2 accepts the calls of a string concatenation and then replaces the whole chain. Each of these methods calls
/// another, so one that has no calls below it was never parsed. The sites must be in tree order.
void markUnparsedConcatenations(Run& run);

} // namespace jitlens
