#include "readers/input/archive_stream.h"

#include "readers/input/gzip_stream.h"
#include "readers/input/utf8_locale.h"

#include <archive_entry.h>

namespace jitlens {
namespace {

bool isSingleFile(archive* handle) {
    return archive_format(handle) == ARCHIVE_FORMAT_RAW || archive_format(handle) == ARCHIVE_FORMAT_EMPTY;
}

} // namespace

/// Only what libarchive unpacks by itself: for other filters it would start a program.
ArchiveStream::Handle ArchiveStream::newHandle() {
    Handle handle(archive_read_new(), archive_read_free);
    for (const auto support :
         {archive_read_support_filter_zstd, archive_read_support_filter_xz, archive_read_support_filter_bzip2,
          archive_read_support_format_tar, archive_read_support_format_zip_streamable, archive_read_support_format_raw,
          archive_read_support_format_empty}) {
        support(handle.get());
    }
    return handle;
}

bool ArchiveStream::recognises(std::string_view head) {
    // libarchive takes a block of zeros for an empty tar.
    if (head.find_first_not_of('\0') == std::string_view::npos) {
        return false;
    }
    const Handle handle = newHandle();
    archive_entry* entry = nullptr;
    return archive_read_open_memory(handle.get(), head.data(), head.size()) != ARCHIVE_OK ||
           archive_read_next_header(handle.get(), &entry) != ARCHIVE_OK ||
           archive_filter_code(handle.get(), 0) != ARCHIVE_FILTER_NONE || !isSingleFile(handle.get());
}

ArchiveStream::ArchiveStream(ByteStream& packed, std::function<void(std::size_t)> onUnpacked)
    : m_packed(packed), m_onUnpacked(std::move(onUnpacked)) {
    check(archive_read_open(m_handle.get(), this, nullptr, readPacked, nullptr));
}

std::optional<std::string> ArchiveStream::next() {
    constexpr std::size_t entryHeaderBytes = 512;
    [[maybe_unused]] const Utf8Locale locale;
    archive_entry* entry = nullptr;
    while (m_damage.empty() && check(archive_read_next_header(m_handle.get(), &entry)) != ARCHIVE_EOF &&
           m_damage.empty()) {
        if (isSingleFile(m_handle.get())) {
            return "";
        }
        if (archive_entry_is_encrypted(entry) != 0) {
            m_damage = "the archive is encrypted; unpack it with its password first";
            break;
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

std::size_t ArchiveStream::read(std::span<char> into) {
    // One unpacked block at a time: on an error, libarchive drops all that the same call had read.
    const std::size_t size = std::min(into.size(), m_buffer.size());
    const la_ssize_t count = m_damage.empty() ? check(archive_read_data(m_handle.get(), into.data(), size)) : 0;
    const auto unpacked = static_cast<std::size_t>(std::max<la_ssize_t>(count, 0));
    m_onUnpacked(unpacked);
    return unpacked;
}

la_ssize_t ArchiveStream::readPacked(archive* /*handle*/, void* self, const void** buffer) {
    auto& stream = *static_cast<ArchiveStream*>(self);
    try {
        *buffer = stream.m_buffer.data();
        return static_cast<la_ssize_t>(stream.m_packed.read(stream.m_buffer));
    } catch (...) { // must not cross libarchive's C frames
        stream.m_thrown = std::current_exception();
        return ARCHIVE_FATAL;
    }
}

la_ssize_t ArchiveStream::check(la_ssize_t status) {
    if (m_thrown) {
        std::rethrow_exception(m_thrown);
    }
    if (status < 0 && status != ARCHIVE_WARN) {
        m_damage = packingDamage(archive_error_string(m_handle.get()));
    }
    return status;
}

} // namespace jitlens
