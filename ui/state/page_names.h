#pragma once

#include <QString>

#include <array>

namespace jitlens {

struct PageName {
    const char* name;
    const char* within = nullptr; ///< for a tab, the page that holds it. A page's first tab has the page's name
};

/// What the workspace and --page can show.
inline constexpr auto pageNames = std::to_array<PageName>({
    {"overview"},
    {"methods", "overview"},
    {"compilations", "overview"},
    {"method"},
    {"phases", "method"},
    {"calls", "method"},
    {"callers", "method"},
    {"history", "method"},
    {"method-metrics", "method"},
    {"code", "method"},
    {"log", "method"},
    {"inlining"},
    {"verdicts", "inlining"},
    {"callees", "inlining"},
    {"receivers", "inlining"},
    {"intrinsics", "inlining"},
    {"eliminations", "inlining"},
    {"deoptimisations"},
    {"invalidations", "deoptimisations"},
    {"failures", "deoptimisations"},
    {"hot-throws", "deoptimisations"},
    {"timeline"},
    {"distributions", "timeline"},
    {"phase-totals", "timeline"},
    {"threads", "timeline"},
    {"code-cache", "timeline"},
    {"metrics"},
    {"gc"},
    {"trends"},
    {"compare"},
});

/// The page itself, unless it is a tab of another.
inline QString topPageOf(const QString& name) {
    for (const PageName& each : pageNames) {
        if (name == each.name && each.within != nullptr) {
            return each.within;
        }
    }
    return name;
}

inline bool isMethodTab(const QString& name) {
    return topPageOf(name) == "method";
}

} // namespace jitlens
