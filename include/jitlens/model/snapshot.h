#pragma once

#include <jitlens/model/run.h>

namespace jitlens {

inline constexpr std::string_view snapshotSuffix = ".jitlens";

/// The runs, with their labels and groups, as the content of a file that `loadRuns` opens.
std::string snapshotBytes(std::span<const LabelledRun> runs);

/// Writes the file whole or not at all. Throws Error.
void saveSnapshot(const std::filesystem::path& path, std::span<const LabelledRun> runs);

} // namespace jitlens
