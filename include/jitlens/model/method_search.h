#pragma once

#include <jitlens/model/query.h>

namespace jitlens {

/// The method that someone who typed the filter's text most likely means: one of exactly that name before one that
/// only contains it, the costliest first, and a method that was only ever inlined last. None if no method passes.
MethodId bestMethodFor(const Run& run, const Filter& filter);

} // namespace jitlens
