#pragma once

#include <QString>

#include <algorithm>
#include <array>

namespace jitlens {

/// The window's pages, in the order of their tabs.
inline constexpr std::array pageNames = {"overview", "method", "inlining", "deoptimisations", "timeline",
                                         "metrics",  "gc",     "trends",   "compare"};

/// The tabs of the Method page, which the workspace and --page treat as pages of their own.
inline constexpr std::array methodTabNames = {"method",  "phases",         "calls", "callers",
                                              "history", "method-metrics", "code",  "log"};

inline bool isMethodTab(const QString& page) {
    return std::ranges::any_of(methodTabNames, [&page](const char* name) { return page == name; });
}

} // namespace jitlens
