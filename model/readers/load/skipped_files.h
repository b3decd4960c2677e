#pragma once

#include "readers/load/folder_reader.h"
#include "readers/load/labels.h"

namespace jitlens {

/// The files of an input that gave nothing, and that no run tells of yet.
struct SkippedFiles {
    struct Unusable {
        std::filesystem::path path;
        std::string cause;
    };

    std::vector<SkippedFile> noLogs;
    std::vector<Unusable> unusable; ///< each may be a run that is lost

    /// Makes them diagnostics of the run. Those get shared, so they name no more folders than a label would.
    void moveTo(Run& run, const Labels& labels);
    /// The error for an input that gave no run at all.
    Error refusal(const std::filesystem::path& input, bool isFolder) const;
};

/// As the user typed it.
std::string nameOfInput(const std::filesystem::path& input);

} // namespace jitlens
