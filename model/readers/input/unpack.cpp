#include "readers/input/unpack.h"

#include "readers/input/gzip_stream.h"
#include "readers/input/streams.h"
#include "readers/input/utf8_locale.h"
#include "readers/limits.h"

#include <absl/strings/str_format.h>
#include <archive.h>
#include <archive_entry.h>

namespace jitlens {
namespace {

using ArchiveHandle = std::unique_ptr<archive, decltype(&archive_read_free)>;

/// Only what libarchive unpacks by itself: for other filters it would start a program.
ArchiveHandle newArchive() {
    ArchiveHandle handle(archive_read_new(), archive_read_free);
    for (const auto support :
         {archive_read_support_filter_zstd, archive_read_support_filter_xz, archive_read_support_filter_bzip2,
          archive_read_support_format_tar, archive_read_support_format_zip_streamable, archive_read_support_format_raw,
          archive_read_support_format_empty}) {
        support(handle.get());
    }
    return handle;
}

bool isSingleFile(archive* handle) {
    return archive_format(handle) == ARCHIVE_FORMAT_RAW || archive_format(handle) == ARCHIVE_FORMAT_EMPTY;
}

bool isPacked(std::string_view head) {
    // libarchive takes a block of zeros for an empty tar.
    if (head.find_first_not_of('\0') == std::string_view::npos) {
        return false;
    }
    const ArchiveHandle handle = newArchive();
    archive_entry* entry = nullptr;
    return archive_read_open_memory(handle.get(), head.data(), head.size()) != ARCHIVE_OK ||
           archive_read_next_header(handle.get(), &entry) != ARCHIVE_OK ||
           archive_filter_code(handle.get(), 0) != ARCHIVE_FILTER_NONE || !isSingleFile(handle.get());
}

/// The entries of an archive one after another, or the content of a compressed file as one entry.
class ArchiveStream : public ByteStream {
public:
    ArchiveStream(ByteStream& packed, std::function<void(std::size_t)> onUnpacked)
        : m_packed(packed), m_onUnpacked(std::move(onUnpacked)) {
        check(archive_read_open(m_handle.get(), this, nullptr, readPacked, nullptr));
    }

    /// The path of the next regular file; empty for the content of a compressed file.
    std::optional<std::string> next() {
        [[maybe_unused]] const Utf8Locale locale;
        archive_entry* entry = nullptr;
        while (m_damage.empty() && check(archive_read_next_header(m_handle.get(), &entry)) != ARCHIVE_EOF &&
               m_damage.empty()) {
            if (isSingleFile(m_handle.get())) {
                return "";
            }
            m_onUnpacked(entryHeaderBytes);
            const char* name = archive_entry_pathname_utf8(entry);
            name = name != nullptr ? name : archive_entry_pathname(entry);
            if (archive_entry_filetype(entry) == AE_IFREG) {
                return name != nullptr && *name != '\0' ? name : "unnamed";
            }
        }
        return std::nullopt;
    }

    std::size_t read(std::span<char> into) override {
        // One unpacked block at a time: on an error, libarchive drops all that the same call had read.
        const std::size_t size = std::min(into.size(), m_buffer.size());
        const la_ssize_t count = m_damage.empty() ? check(archive_read_data(m_handle.get(), into.data(), size)) : 0;
        const auto unpacked = static_cast<std::size_t>(std::max<la_ssize_t>(count, 0));
        m_onUnpacked(unpacked);
        return unpacked;
    }

    std::string damage() const override { return m_damage; }

private:
    static constexpr std::size_t entryHeaderBytes = 512;

    static la_ssize_t readPacked(archive* /*handle*/, void* self, const void** buffer) {
        auto& stream = *static_cast<ArchiveStream*>(self);
        try {
            *buffer = stream.m_buffer.data();
            return static_cast<la_ssize_t>(stream.m_packed.read(stream.m_buffer));
        } catch (...) { // must not cross libarchive's C frames
            stream.m_thrown = std::current_exception();
            return ARCHIVE_FATAL;
        }
    }

    la_ssize_t check(la_ssize_t status) {
        if (m_thrown) {
            std::rethrow_exception(m_thrown);
        }
        if (status < 0 && status != ARCHIVE_WARN) {
            m_damage = packingDamage(archive_error_string(m_handle.get()));
        }
        return status;
    }

    ByteStream& m_packed;
    std::function<void(std::size_t)> m_onUnpacked;
    std::vector<char> m_buffer = std::vector<char>(64 << 10U);
    std::exception_ptr m_thrown;
    std::string m_damage;
    ArchiveHandle m_handle = newArchive();
};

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
        : m_path(path), m_options(options), m_visit(visit), m_file(path, onRead) {}

    std::string run() {
        open(m_file, {}, 0);
        return m_damage;
    }

private:
    bool open(ByteStream& stream, const std::filesystem::path& entry, std::size_t depth) {
        PeekedStream peeked(stream);
        const bool gzipped = peeked.head().starts_with(GzipStream::magic);
        if (!gzipped && !isPacked(peeked.head())) {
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
        SourceInfo source{fileNameOf(entry.empty() ? m_path : entry), {.archiveEntry = entry.string()}};
        source.location.path = m_path == "-" ? "" : std::filesystem::absolute(m_path);
        Input input(std::move(source), decoded ? static_cast<ByteStream&>(*decoded) : stream, m_options);
        return m_visit(
            {input, stream, entry.empty() ? std::nullopt : std::optional(entry.parent_path()), onDisk && !decoded});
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
