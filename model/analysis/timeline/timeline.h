#pragma once

#include <jitlens/model/chart.h>

namespace jitlens {

/// How many requests waited for one compiler, from each moment on. Requests that were dropped at an unknown moment are
/// left out.
struct QueueLength {
    std::string name;
    Tier tier = Tier::Unknown; ///< whose colour it has
    std::vector<Mark> steps;
};

std::vector<QueueLength> queueLengths(const Run& run, std::span<const CompilationId> compilations);

/// The thread of a compilation or, where the logs name none, its compiler.
std::string_view laneOf(const Run& run, const Compilation& compilation);
/// Puts "thread 2" before "thread 10".
bool isLaneBefore(std::string_view left, std::string_view right);

/// The code cache's use over time; none if the run has no readings.
std::optional<Panel> codeCachePanel(const Run& run, const Filter& filter);

/// The axis that all panels of a run's time share.
Axis runTimeAxis(const Run& run, const Filter& filter);

Chart timelineChart(std::span<const LabelledRun> runs, const Query& query);
Chart codeCacheChart(std::span<const LabelledRun> runs, const Query& query);
Chart codeMapChart(std::span<const LabelledRun> runs, const Query& query);

Chart compileTimeHistogram(std::span<const LabelledRun> runs, const Query& query);
Chart codeSizeHistogram(std::span<const LabelledRun> runs, const Query& query);
Chart inlinedSizeHistogram(std::span<const LabelledRun> runs, const Query& query);
Chart timeBySizeChart(std::span<const LabelledRun> runs, const Query& query);

Table threadsTable(const Run& run, const Query& query);
Table queueWaitsTable(const Run& run, const Query& query);

} // namespace jitlens
