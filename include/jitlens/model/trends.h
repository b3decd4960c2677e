#pragma once

#include <jitlens/model/chart.h>

// One figure, of whole runs or of one method, followed across runs.
namespace jitlens {

struct TrendFigure {
    std::string key; ///< what --metric takes
    std::string title;
    Unit unit = Unit::Count;
};

/// The totals, then the metrics, that any of the runs recorded.
std::vector<TrendFigure> runFigures(std::span<const LabelledRun> runs);
/// The figures that any of the runs recorded for its methods.
std::vector<TrendFigure> methodFigures(std::span<const LabelledRun> runs);

struct TrendPoint {
    LabelledRun run;
    Maybe<double> value;
    Place place;
};

struct Trend {
    TrendFigure figure;
    std::string method;             ///< empty for a figure of whole runs
    std::vector<TrendPoint> points; ///< one for each run, in their order
    std::string note;
};

/// Of the method at `subject`, or of whole runs if it has none. With no key, the first time that was recorded.
/// Throws UsageError for a key that is neither built in nor a metric of any of the runs.
Trend trendOf(std::span<const LabelledRun> runs, std::string_view key, const Place& subject = {});

/// The labels without the words that all of them start and end with, for an axis.
std::vector<std::string> shortLabels(std::span<const LabelledRun> runs);

Chart trendChart(const Trend& trend);
Table trendTable(const Trend& trend);

} // namespace jitlens
