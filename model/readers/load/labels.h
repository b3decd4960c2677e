#pragma once

#include <absl/container/flat_hash_map.h>

#include <filesystem>
#include <string>

namespace jitlens {

/// Names runs after their file or folder, with the folders above it only where two would otherwise read alike.
class Labels {
public:
    /// Notes a path that a run may be named after. All come before the first label is asked for.
    void expect(const std::filesystem::path& path);

    /// The shortest ending of the path that no other expected path shares.
    std::string shortestName(const std::filesystem::path& path) const;

    bool isTaken(const std::string& label) const { return m_claims.contains(label); }

    /// The label itself, or with " #2" after it if it is taken.
    std::string claim(const std::string& label);

private:
    absl::flat_hash_map<std::string, int> m_endings;
    absl::flat_hash_map<std::string, int> m_claims;
};

/// An absolute path with no "." or trailing separator, so that its last component is a name.
std::filesystem::path normalPath(const std::filesystem::path& path);

} // namespace jitlens
