#pragma once

#include "readers/input/input.h"

#include <map>

// "gzip -k" and zstd leave a copy beside the file. Its name alone does not tell: it may hold an earlier run's log.
namespace jitlens {

bool isPackedCopy(const std::filesystem::path& path, const LoadOptions& options);

/// Tells the copies in one archive, where each file can be looked at only once.
class PackedCopies {
public:
    /// Whether an earlier entry was the same file, packed otherwise.
    bool repeats(const std::filesystem::path& entry, std::string_view head);

private:
    /// By its unpacked name and the hash of its first bytes.
    std::map<std::pair<std::string, std::size_t>, std::string> m_firstEntries;
};

} // namespace jitlens
