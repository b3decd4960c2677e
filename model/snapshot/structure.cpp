#include "readers/limits.h"
#include "snapshot/format.h"
#include "snapshot/run_decoder.h"

#include <algorithm>

namespace jitlens::snapshot {
namespace {

void require(bool holds, const char* otherwise) {
    if (!holds) {
        throw Damage(otherwise);
    }
}

void verifyPhases(const Run& run) {
    const Phase* last = nullptr;
    for (const Phase& phase : run.phases) {
        const bool continues = last != nullptr && last->compilation == phase.compilation;
        require(phase.compilation && phase.depth <= (continues ? last->depth + 1 : 0) &&
                    phase.depth <= limits::nestingDepth,
                "its phases are out of order");
        last = &phase;
    }
}

void verifyCallSites(const Run& run) {
    std::vector<CallSiteId> path; // from the top of the tree down to the last site
    CompilationId compilation;
    for (const CallSiteId id : run.callSites.ids()) {
        const CallSite& site = run.callSites[id];
        require(bool(site.compilation), "a call site has no compilation");
        if (std::exchange(compilation, site.compilation) != site.compilation) {
            path.clear();
        }
        require(site.depth >= 1 && site.depth <= path.size() + 1 && site.depth <= limits::nestingDepth,
                "a call site has the wrong depth");
        path.resize(site.depth - 1U);
        require(site.parent == (path.empty() ? CallSiteId() : path.back()), "a call site has the wrong parent");
        path.push_back(id);
    }
}

void verifyScopes(const Run& run) {
    std::vector<std::size_t> depths;
    for (const Scope& scope : run.scopes) {
        require(!scope.parent || scope.parent.index() < depths.size(), "a scope comes before its parent");
        depths.push_back(scope.parent ? depths[scope.parent.index()] + 1 : 0);
        require(depths.back() <= limits::nestingDepth, "its scopes are nested too deeply");
    }
}

} // namespace

void verifyStructure(const Run& run) {
    require(!run.sources.empty(), "a run has no source");
    verifyPhases(run);
    verifyCallSites(run);
    verifyScopes(run);
    for (const Annotation& each : run.annotations) {
        require(each.compilation && (!each.frame || run.callSites[each.frame].compilation == each.compilation),
                "an annotation lies outside its compilation");
    }
    for (const TrapFrame& each : run.trapFrames) {
        require(static_cast<bool>(each.trap), "a frame has no trap");
    }
    for (const MetricValue& each : run.metricValues) {
        require(static_cast<bool>(each.metric), "a value has no metric");
    }
}

} // namespace jitlens::snapshot
