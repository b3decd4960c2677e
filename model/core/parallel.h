#pragma once

#include <cstddef>
#include <functional>

namespace jitlens {

/// Calls `work` with each number below `count`, on up to `threads` threads (0: one for each core), this one among them.
/// If calls throw, it throws what the one with the lowest number did, so that errors do not depend on timing.
void parallelFor(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work);

} // namespace jitlens
