#pragma once

#include <jitlens/model/table.h>

namespace jitlens {

/// The first candidate that the text names exactly, else the first whose name ends in it, else the first. So
/// "HashMap.put" is neither "HashMap.putVal" nor "ConcurrentHashMap.put".
MethodId bestFit(const Run& run, std::span<const MethodId> candidates, const std::string& text);

/// Package, class, method and compilation, costliest first at the upper three levels.
Table methodTreeTable(const Run& run, const Query& query);

/// The history of the query's method, or of each method with a compilation that the query selects.
Table methodHistoryTable(const Run& run, const Query& query);

} // namespace jitlens
