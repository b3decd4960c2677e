#pragma once

#include "readers/load/folder_reader.h"

namespace jitlens {

/// The files of an input that gave nothing, and that no run tells of yet.
struct SkippedFiles {
    std::vector<SkippedFile> noLogs;
    /// Each may be a run that is lost. They are named with their folders inside the input; the input itself is ".".
    std::vector<SkippedFile> unusable;

    /// Makes them diagnostics of the run.
    void moveTo(Run& run);
    /// The error for an input that gave no run at all.
    Error refusal(const std::filesystem::path& input, bool isFolder) const;
};

/// As the user typed it.
std::string nameOfInput(const std::filesystem::path& input);

} // namespace jitlens
