#pragma once

#include "core/run_builder.h"

// What the metrics of a compilation say about the compilation itself.
namespace jitlens::graal {

/// Fills in each compilation's time and sizes, and adds the node counts at the ends of its tiers as phases.
void deriveFromMetrics(RunBuilder& builder);

/// Gives a phase of `graphs` its own time from `metrics`, if it ran only once: a timer covers all runs of its phase.
void addPhaseTimes(Run& graphs, const Run& metrics);

} // namespace jitlens::graal
