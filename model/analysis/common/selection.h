#pragma once

#include <jitlens/model/query.h>

// The rows of a run that a query asks for.
namespace jitlens {

/// Whether it asks about particular methods or compilations, so that what concerns the whole run is beside the point.
inline bool namesMethods(const Query& query) {
    return query.method || query.compilation || query.compileId || !query.filter.methodText.empty();
}

/// The query for another run than the one that its ids belong to; none if that run lacks the method.
std::optional<Query> queryForRun(const Run& run, const Query& query, const Run& owner);

/// The compilations that the query selects and a compiler began.
std::vector<CompilationId> begunCompilations(const Run& run, const Query& query);

/// The compilations that the query selects and that gave code, unless it names one.
std::vector<CompilationId> compilationsWithCode(const Run& run, const Query& query);

/// For each compilation of the run, whether the query selects it.
std::vector<bool> selectionMask(const Run& run, const Query& query);

/// In order of time. The query's method may be the innermost frame or what was compiled.
std::vector<TrapId> selectTraps(const Run& run, const Query& query);

/// In order of time, promotions included.
std::vector<InvalidationId> selectInvalidations(const Run& run, const Query& query);

/// A bar at every tier passes any tier's filter.
std::vector<const BarredMethod*> selectBars(const Run& run, const Query& query);

} // namespace jitlens
