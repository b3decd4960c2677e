#include "readers/load/packed_copies.h"

#include "readers/input/unpack.h"

namespace jitlens {
namespace {

std::filesystem::path unpackedName(std::filesystem::path path) {
    const std::filesystem::path ending = path.extension();
    return ending == ".gz" || ending == ".zst" || ending == ".xz" || ending == ".bz2" ? path.replace_extension() : path;
}

/// Empty if the file cannot be read.
std::string unpackedHead(const std::filesystem::path& path, const LoadOptions& options) {
    std::string head;
    try {
        forEachUnpacked(path, options, [&head](const UnpackedFile& file) {
            head = file.input.head();
            return false;
        });
    } catch (const Error&) { // reading the file will report it
    }
    return head;
}

} // namespace

bool isPackedCopy(const std::filesystem::path& path, const LoadOptions& options) {
    const std::filesystem::path original = unpackedName(path);
    std::error_code missing;
    return original != path && std::filesystem::is_regular_file(original, missing) &&
           unpackedHead(original, options) == unpackedHead(path, options);
}

bool PackedCopies::repeats(const std::filesystem::path& entry, std::string_view head) {
    std::filesystem::path name;
    for (const std::filesystem::path& part : entry) { // a folder among them may be a tar
        name /= unpackedName(part);
    }
    const std::size_t hash = std::hash<std::string_view>()(head);
    return m_firstEntries.try_emplace({name.string(), hash}, entry.string()).first->second != entry.string();
}

} // namespace jitlens
