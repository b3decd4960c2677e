#pragma once

#include "readers/graal/parts.h"

namespace jitlens::graal {

/// Reads a MetricsFile that shares its file with other text, as when a CI job prints one. Each of its rows can be told
/// by itself, which those of Graal's other CSV formats cannot.
std::unique_ptr<LineReader> makeEmbeddedCsvReader(std::shared_ptr<Parts> parts);

} // namespace jitlens::graal
