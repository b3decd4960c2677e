#pragma once

#include <jitlens/model/table.h>

namespace jitlens {

/// The column's own help or, for a term that many tables share, its usual meaning. Empty for an everyday word.
std::string_view meaningOf(const Column& column);

} // namespace jitlens
