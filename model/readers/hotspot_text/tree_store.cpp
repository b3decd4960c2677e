#include "readers/hotspot_text/tree_store.h"

#include "readers/hotspot_text/call_sites.h"

namespace jitlens {

void TreeStore::add(CompilationId compilation, std::span<const PrintedSite> sites, bool ownerGuessed) {
    constexpr std::size_t sitesInBatch = 2048;
    if (m_batch.sites.size() + sites.size() > sitesInBatch) {
        handOver();
        m_batch.sites.reserve(sitesInBatch);
    }
    m_run.compilations[compilation].treeOwnerGuessed = ownerGuessed;
    m_batch.trees.push_back({compilation, m_run.compilations[compilation].method, sites.size()});
    m_batch.sites.insert(m_batch.sites.end(), sites.begin(), sites.end());
}

void TreeStore::handOver() {
    m_backlog.add([&run = m_run, batch = std::make_shared<Batch>(std::exchange(m_batch, {}))] {
        std::span<PrintedSite> rest = batch->sites;
        for (const Tree& tree : batch->trees) {
            store(tree, rest.first(tree.size), run);
            rest = rest.subspan(tree.size);
        }
    });
}

void TreeStore::store(const Tree& tree, std::span<PrintedSite> sites, Run& run) {
    for (PrintedSite& site : sites) {
        if (site.parent && sites[site.parent.index()].level + 1 != site.level) {
            site.parent = {};
        }
    }
    storeInTreeOrder(sites, run, [&](const PrintedSite& site) {
        // The profile is printed after the last target of its call.
        const PrintedSite& next = &site == &sites.back() ? site : *(&site + 1);
        const bool sharesProfile = next.profile && !site.profile && next.bci == site.bci && next.parent == site.parent;
        return CallSite{.compilation = tree.compilation,
                        .caller = site.parent       ? sites[site.parent.index()].callee
                                  : site.level == 0 ? tree.method
                                                    : MethodId(),
                        .callee = site.callee,
                        .declared = site.declared,
                        .reason = site.reason,
                        .bci = site.bci,
                        .calleeBytes = site.bytes,
                        .profile = sharesProfile ? next.profile : site.profile,
                        .verdict = site.verdict,
                        .late = site.late};
    });
}

void TreeStore::finish() {
    handOver();
    m_backlog.finish();
    markUnparsedConcatenations(m_run);
}

} // namespace jitlens
