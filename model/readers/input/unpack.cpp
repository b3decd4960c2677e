#include "readers/input/unpack.h"

#include "readers/input/archive_stream.h"
#include "readers/input/gzip_stream.h"
#include "readers/input/streams.h"
#include "readers/limits.h"

#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

/// Passes over the rest of a stream through `read`, so that it is checked and counts against the limit.
void drain(ByteStream& stream) {
    std::array<char, 16384> scratch; // only written to
    while (stream.read(scratch) > 0) {
    }
}

class Unpacker {
public:
    Unpacker(const std::filesystem::path& path, const LoadOptions& options,
             const std::function<bool(const UnpackedFile&)>& visit, const std::function<void(std::size_t)>& onRead)
        : m_path(path), m_options(options), m_visit(visit), m_file(path, onRead, options.stop) {}

    std::string run() {
        open(m_file, {}, 0);
        return m_damage;
    }

private:
    bool open(ByteStream& stream, const std::filesystem::path& entry, std::size_t depth) {
        PeekedStream peeked(stream);
        const bool gzipped = peeked.head().starts_with(GzipStream::magic);
        if (!gzipped && !ArchiveStream::recognises(peeked.head())) {
            return decode(peeked, entry, depth == 0);
        }
        if (depth == limits::packingDepth) {
            refuse(absl::StrFormat("is packed more than %d times over, which is the limit", limits::packingDepth));
        }
        if (gzipped) {
            GzipStream unpacked(peeked, [this](std::size_t count) { countUnpacked(count); });
            if (!open(unpacked, entry, depth + 1)) {
                return false;
            }
            drain(unpacked);
            m_damage = m_damage.empty() ? unpacked.damage() : m_damage;
            return true;
        }
        ArchiveStream archive(peeked, [this](std::size_t count) { countUnpacked(count); });
        while (const std::optional<std::string> name = archive.next()) {
            if (++m_entries > limits::filesPerArchive) {
                refuse("holds more than " + formatCount(limits::filesPerArchive, "file") + ", which is the limit");
            }
            if (!open(archive, name->empty() ? entry : entry / withoutRoot(*name), depth + 1)) {
                return false;
            }
            if (name->empty()) {
                break;
            }
            drain(archive);
        }
        m_damage = m_damage.empty() ? archive.damage() : m_damage;
        return true;
    }

    std::filesystem::path withoutRoot(const std::string& name) const {
        std::filesystem::path path;
        std::size_t depth = 0;
        for (const std::filesystem::path& part : std::filesystem::path(name).relative_path()) {
            if (++depth > limits::folderDepth) {
                refuse(
                    absl::StrFormat("holds folders nested more than %d deep, which is the limit", limits::folderDepth));
            }
            path = part == "." || part == ".." ? path : path / part;
        }
        return path.empty() ? "unnamed" : path;
    }

    bool decode(PeekedStream& stream, const std::filesystem::path& entry, bool onDisk) {
        std::optional<DecodingStream> decoded;
        if (const auto encoding = QStringConverter::encodingForData(
                QByteArrayView(stream.head().data(), static_cast<qsizetype>(stream.head().size())))) {
            decoded.emplace(stream, *encoding);
        }
        const std::uint64_t zeros = decoded ? 0 : stream.skipZeros(limits::leadingZeros);
        if (zeros > limits::leadingZeros) {
            refuse(absl::StrFormat("begins with more than %d GiB of zeros, which is the limit",
                                   limits::leadingZeros >> 30U));
        }
        SourceInfo source{fileNameOf(entry.empty() ? m_path : entry), {.archiveEntry = entry.string()}};
        source.location.path = m_path == "-" ? "" : std::filesystem::absolute(m_path);
        Input input(std::move(source), decoded ? static_cast<ByteStream&>(*decoded) : stream, m_options);
        return m_visit({input, stream, entry.empty() ? std::nullopt : std::optional(entry.parent_path()),
                        onDisk && !decoded && zeros == 0});
    }

    void countUnpacked(std::size_t count) {
        if (m_options.stop.stop_requested()) {
            throw Cancelled();
        }
        m_unpacked += count;
        if (m_unpacked > limits::unpackedBytes) {
            refuse(absl::StrFormat("unpacks to more than %d GiB, which is the limit", limits::unpackedBytes >> 30U));
        }
        if (m_unpacked > limits::unpackedBytesOfAnyRatio && m_unpacked / limits::unpackRatio > m_file.bytesRead()) {
            refuse(absl::StrFormat("unpacks to more than %d times its size, which is the limit", limits::unpackRatio));
        }
    }

    [[noreturn]] void refuse(const std::string& cause) const { throw Error(fileNameOf(m_path) + ": " + cause); }

    const std::filesystem::path& m_path;
    const LoadOptions& m_options;
    const std::function<bool(const UnpackedFile&)>& m_visit;
    FileStream m_file;
    std::uint64_t m_unpacked = 0;
    std::size_t m_entries = 0;
    std::string m_damage;
};

} // namespace

std::string forEachUnpacked(const std::filesystem::path& path, const LoadOptions& options,
                            const std::function<bool(const UnpackedFile&)>& visit,
                            const std::function<void(std::size_t)>& onRead) {
    return Unpacker(path, options, visit, onRead).run();
}

std::string fileNameOf(const std::filesystem::path& path) {
    return path == "-" ? "standard input" : QString::fromStdString(path.filename().string()).toStdString();
}

} // namespace jitlens
