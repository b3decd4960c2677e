#pragma once

#include <jitlens/model/chart.h>

// The instructions and functions of a script that took the most time.
namespace jitlens {

inline constexpr std::string_view systemDsFlags = "-stats";

/// A run keeps each heavy hitter as a scope inside this one, in order of rank, with these two metrics.
namespace heavy_hitter_names {
inline constexpr std::string_view scope = "Heavy hitters";
inline constexpr std::string_view time = "Instruction time (overlapping)";
inline constexpr std::string_view count = "Instruction count";
} // namespace heavy_hitter_names

/// As they were ranked, with a row for each parallel worker of a function.
Table heavyHittersTable(const Run& run, const Query& query);
/// With the workers of a function added up, so that runs can be compared.
Chart heavyHittersChart(std::span<const LabelledRun> runs, const Query& query);

} // namespace jitlens
