#pragma once

#include "readers/input/input.h"

namespace jitlens {

/// A file on disk, or one in an archive, ready to read.
struct UnpackedFile {
    Input& input;
    const ByteStream& stream;
    /// For an archive's entry: its folders inside the archive. They are names only, and never reach the disk.
    std::optional<std::filesystem::path> folderInArchive;
    /// Its bytes are those on disk, so an offset can be sought.
    bool verbatim = false;
};

/// Calls `visit` for the file, unpacked, or for each file in it if it is an archive, until `visit` returns false.
/// Returns why an archive ended early, if it did. Throws Error if the file cannot be opened or is past a limit.
std::string forEachUnpacked(const std::filesystem::path& path, const LoadOptions& options,
                            const std::function<bool(const UnpackedFile&)>& visit,
                            const std::function<void(std::size_t)>& onRead = {});

/// The path as text that can be shown and stored, whatever bytes it holds.
std::string fileNameOf(const std::filesystem::path& path);

} // namespace jitlens
