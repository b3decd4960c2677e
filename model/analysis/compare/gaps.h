#pragma once

#include <jitlens/model/run.h>

// A run that holds only part of what happened looks cheaper than it was, and hides what would hold in every run.
// Each function gives the diagnostic that says so, or nothing.
namespace jitlens::compare {

/// Its logs are cut short, or have lost a stretch.
std::string_view lostPartOf(const Run& run);

/// It was recorded with a threshold that let only the slowest compilations through.
std::string_view hiddenCompilationsOf(const Run& run);

} // namespace jitlens::compare
