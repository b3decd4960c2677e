#pragma once

#include <jitlens/model/chart.h>

namespace jitlens {

inline constexpr std::string_view refinementFlags = "-Xlog:gc*,gc+refine*=debug:file=gc.log";

/// What the collector did in a run or a stretch of it. Refinement counts at the moment when it was reported, and a
/// pause counts whole if any of it lies in the stretch.
struct GcTotals {
    /// Both are none if the run did not record refinement.
    std::optional<RefinementStats> mutator;
    std::optional<RefinementStats> concurrent;
    Millis rounding{}; ///< see `Refinement::rounding`
    MaybeLong pauses;
    MaybeMillis pauseTime;
    MaybeMillis longestPause;

    std::optional<RefinementStats> refinement() const;
};

/// Whether the run has moments for its collections. Without them, a time range selects nothing and is ignored.
bool hasGcClock(const Run& run);
GcTotals gcTotals(const Run& run, std::optional<TimeRange> range);

/// Both keep to the query's time range.
Table refinementTable(const Run& run, const Query& query);
Table pausesTable(const Run& run, const Query& query);

/// Cards, time and rate at each pause in the query's time range.
Chart refinementChart(std::span<const LabelledRun> runs, const Query& query);

} // namespace jitlens
