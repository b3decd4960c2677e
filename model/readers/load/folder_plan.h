#pragma once

#include <jitlens/model/load.h>

namespace jitlens {

/// A folder's content, and the order to read it in.
struct FolderPlan {
    std::filesystem::path path;
    /// Files that are read together. There are several only where their first bytes show that they cannot join.
    std::vector<std::vector<std::filesystem::path>> batches;
    std::vector<FolderPlan> folders;
    MaybeLong startUnixMs; ///< of the oldest run that a file's first bytes tell of
    std::uint64_t bytes = 0;
};

/// Lists a folder and those inside it: oldest first if every entry tells its age, else by name. Throws Error.
FolderPlan planFolder(const std::filesystem::path& path, const LoadOptions& options, std::size_t depth = 0);

inline bool isHidden(const std::filesystem::path& name) {
    return name.string().starts_with('.');
}

/// Orders names as people do: "run2" before "run10".
bool naturalLess(std::string_view left, std::string_view right);

} // namespace jitlens
