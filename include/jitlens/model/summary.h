#pragma once

#include <jitlens/model/run.h>

namespace jitlens {

/// The VM, the sources and the recorded totals of a run, for a terminal.
std::string summaryText(const LabelledRun& run);

/// The same as a JSON object, with every total and the diagnostics.
std::string summaryJson(const LabelledRun& run);

} // namespace jitlens
