#pragma once

#include <functional>

namespace jitlens {

/// Runs `analyse` on another thread while Qt starts without a display and loads its fonts, and then `draw` on this one.
/// What either throws comes through.
void analyseThenDraw(const std::function<void()>& analyse, const std::function<void()>& draw);

} // namespace jitlens
