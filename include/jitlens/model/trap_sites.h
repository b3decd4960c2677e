#pragma once

#include <jitlens/model/table.h>

namespace jitlens {

/// Each trap that fired at the site in this row of the `trap-sites` table for the same query, with its inlined frames
/// beneath it.
Table trapsOfSite(const Run& run, const Query& query, std::size_t row);

} // namespace jitlens
