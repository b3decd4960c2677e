#pragma once

#include <absl/container/flat_hash_map.h>

#include <filesystem>
#include <functional>
#include <stop_token>
#include <vector>

namespace jitlens {

struct FoundFile {
    std::filesystem::path root; ///< the folder or archive
    std::string path;           ///< within it, with "/"
};

/// Finds classes or sources by name in folders and archives, each of which is listed once. Names are only ever
/// compared with those listings and never made into paths, so none can lead elsewhere.
class FileFinder {
public:
    /// A root is a folder, an archive, a single file, or "folder/*" for the jars in that folder.
    explicit FileFinder(const std::vector<std::filesystem::path>& roots);

    /// Calls `accept` with the files of this name, root by root, until it returns true.
    bool find(const std::string& fileName, const std::stop_token& stop,
              const std::function<bool(std::vector<FoundFile>)>& accept);

    /// Throws Error.
    static std::string read(const FoundFile& file);

    /// Why the first root that could not be searched could not, without its folder; empty if all could.
    const std::string& problem() const { return m_problem; }
    std::vector<std::filesystem::path> roots() const;

private:
    using Listing = absl::flat_hash_map<std::string, std::vector<std::string>>; ///< from a name to its paths
    struct Root {
        std::filesystem::path path;
        std::optional<Listing> listing;
    };

    Listing list(const std::filesystem::path& root, const std::stop_token& stop);

    std::vector<Root> m_roots;
    std::string m_problem;
};

} // namespace jitlens
