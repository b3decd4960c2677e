#pragma once

#include "support/support.h"

namespace jitlens::test {

/// The first group of each match in a page of the manual, in which "." also matches a line end.
std::vector<std::string> matchesIn(const std::string& page, const QString& pattern);

/// A page's blocks of one language, end to end.
std::string blocksIn(const std::string& page, const QString& language);

/// Runs commands among the files that the manual takes for granted, and stops at the first that fails.
ProcessResult runAsInManual(const TempFolder& folder, const std::string& commands);

} // namespace jitlens::test
