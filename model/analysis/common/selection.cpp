#include "analysis/common/selection.h"

#include <jitlens/model/method_keys.h>

#include <algorithm>

namespace jitlens {

std::optional<Query> queryForRun(const Run& run, const Query& query, const Run& owner) {
    if (&run == &owner || (!query.method && !query.compilation)) {
        return query;
    }
    Query own = query;
    own.compilation = {};
    own.method = run.index<MethodKeys>().match(owner, query.method ? query.method
                                                                   : owner.compilations[query.compilation].method);
    return own.method ? std::optional(own) : std::nullopt;
}

std::vector<CompilationId> begunCompilations(const Run& run, const Query& query) {
    std::vector<CompilationId> ids = selectCompilations(run, query);
    std::erase_if(ids, [&run](CompilationId id) { return !run.compilations[id].began(); });
    return ids;
}

std::vector<CompilationId> compilationsWithCode(const Run& run, const Query& query) {
    std::vector<CompilationId> ids = selectCompilations(run, query);
    if (!query.compilation && !query.compileId) {
        std::erase_if(ids, [&run](CompilationId id) { return run.compilations[id].outcome != Outcome::Installed; });
    }
    return ids;
}

std::vector<bool> selectionMask(const Run& run, const Query& query) {
    std::vector<bool> selected(run.compilations.size());
    for (const CompilationId id : selectCompilations(run, query)) {
        selected[id.index()] = true;
    }
    return selected;
}

std::vector<TrapId> selectTraps(const Run& run, const Query& query) {
    const FilterMatcher matcher(run, query.filter);
    std::vector<TrapId> traps;
    std::ranges::copy_if(run.traps.ids(), std::back_inserter(traps), [&](TrapId id) {
        const Trap& trap = run.traps[id];
        if (query.compilation) {
            return trap.compilation == query.compilation;
        }
        const bool inMethod = !query.method || trap.method == query.method ||
                              (trap.compilation && run.compilations[trap.compilation].method == query.method);
        return inMethod && (!query.compileId || trap.compileId == query.compileId) && matcher.matches(trap);
    });
    return traps;
}

std::vector<InvalidationId> selectInvalidations(const Run& run, const Query& query) {
    const FilterMatcher matcher(run, query.filter);
    const Compilation unknown;
    std::vector<InvalidationId> ids;
    std::ranges::copy_if(run.invalidations.ids(), std::back_inserter(ids), [&](InvalidationId id) {
        const Invalidation& each = run.invalidations[id];
        const Compilation& code = each.compilation ? run.compilations[each.compilation] : unknown;
        const bool named = (!query.compilation || each.compilation == query.compilation) &&
                           (!query.method || code.method == query.method) &&
                           (!query.compileId || each.compileId == query.compileId);
        return named && matcher.matches(each.at) && matcher.matches(code.method) &&
               query.filter.tier.value_or(code.tier) == code.tier;
    });
    return ids;
}

std::vector<const BarredMethod*> selectBars(const Run& run, const Query& query) {
    const FilterMatcher matcher(run, query.filter);
    std::vector<const BarredMethod*> bars;
    for (const BarredMethod& each : run.barredMethods) {
        const bool atTier = each.tier == Tier::Unknown || query.filter.tier.value_or(each.tier) == each.tier;
        if (!query.compilation && !query.compileId && (!query.method || each.method == query.method) && atTier &&
            matcher.matches(each.method) && matcher.matches(each.at)) {
            bars.push_back(&each);
        }
    }
    return bars;
}

} // namespace jitlens
