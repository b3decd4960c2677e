#pragma once

#include <jitlens/model/chart.h>

namespace jitlens {

/// Adds panels for what SystemDS recompiled, if any of the runs says.
void addDagRecompilation(Chart& chart, std::span<const LabelledRun> runs);

Chart compileTimeChart(std::span<const LabelledRun> runs, const Query& query);
Chart recompileTimeChart(std::span<const LabelledRun> runs, const Query& query);

} // namespace jitlens
