#pragma once

#include "readers/hotspot/log_file.h"

#include <map>

namespace jitlens::hotspot {

/// The processes of one folder, whichever way their logs were read.
struct FolderLogs {
    ProcessLogs processes;
    /// Where those that stand behind other text begin in their file, by their index.
    std::map<std::size_t, std::uint64_t> offsets;
};

/// Reads logs that share their file with other text, as when a CI job prints one. The lines from a log's first tag to
/// its last are the log's, and the others are left to the other formats.
std::unique_ptr<LineReader> makeEmbeddedLogReader(std::shared_ptr<FolderLogs> logs);

} // namespace jitlens::hotspot
