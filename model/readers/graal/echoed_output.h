#pragma once

#include "readers/reader.h"

// Graal prints through the JVM, which copies that text into its compilation log.
namespace jitlens::graal {

/// Whether the run's flags could make Graal print.
bool mayPrint(const Run& run);

/// The parts in the free text of a log. They give way to the same output in a file of its own.
std::vector<RunPart> readEchoedOutput(std::string_view text, const Run& log, SourceId source);

} // namespace jitlens::graal
