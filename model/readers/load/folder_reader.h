#pragma once

#include "readers/input/unpack.h"
#include "readers/load/group_parts.h"

namespace jitlens {

/// A file that gave nothing.
struct SkippedFile {
    std::string name;
    std::string cause;
};

/// Hands the files of one folder, or a lone file, to a set of readers of its own.
class FolderReader {
public:
    struct Result {
        std::vector<FoundPart> parts;
        std::vector<SkippedFile> skipped;
    };

    FolderReader(std::filesystem::path place, const LoadOptions& options);

    void read(const UnpackedFile& file);
    void skip(SkippedFile file);
    /// Notes that the archive or compressed file just read ended early.
    void noteDamage(const std::filesystem::path& path, const std::string& damage);
    Result finish();

private:
    struct SeenFile {
        SourceInfo source;
        std::string causeIfUnused; ///< empty if a reader took the whole file
    };

    void readWantedFiles();

    std::filesystem::path m_place;
    const LoadOptions& m_options;
    Readers m_readers = makeReaders();
    std::vector<SeenFile> m_seen;
    std::vector<SkippedFile> m_skipped;
    std::vector<std::pair<std::filesystem::path, std::string>> m_damage;
};

/// What a file says of itself in its first bytes; none for the formats that are read line by line.
std::optional<Preview> previewHead(std::string_view head);
std::optional<Preview> previewFile(const std::filesystem::path& path, const LoadOptions& options);

/// Adds a diagnostic to a finished run.
void addDiagnostic(Run& run, SourceId source, Remark remark);

} // namespace jitlens
