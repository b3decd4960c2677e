#pragma once

#include "readers/reader.h"

namespace jitlens {

/// A finished part, and the folder or lone file that it was found in.
struct FoundPart {
    RunPart part;
    std::filesystem::path place;
};

/// Joins the parts that come from one process. The result is oldest first, as far as the parts tell.
std::vector<FoundPart> groupParts(std::vector<FoundPart> parts);

} // namespace jitlens
