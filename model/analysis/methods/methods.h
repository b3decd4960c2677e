#pragma once

#include <jitlens/model/table.h>

namespace jitlens {

/// Package, class, method and compilation, costliest first at the upper three levels.
Table methodTreeTable(const Run& run, const Query& query);

/// The history of the query's method, or of each method with a compilation that the query selects.
Table methodHistoryTable(const Run& run, const Query& query);

} // namespace jitlens
