#pragma once

#include "readers/input/input.h"

#include <archive.h>

namespace jitlens {

/// The entries of an archive one after another, or the content of a compressed file as one entry.
class ArchiveStream : public ByteStream {
public:
    static bool recognises(std::string_view head);

    ArchiveStream(ByteStream& packed, std::function<void(std::size_t)> onUnpacked);

    /// The path of the next regular file; empty for the content of a compressed file.
    std::optional<std::string> next();
    std::size_t read(std::span<char> into) override;
    std::string damage() const override { return m_damage; }

private:
    using Handle = std::unique_ptr<archive, decltype(&archive_read_free)>;

    static Handle newHandle();
    static la_ssize_t readPacked(archive* handle, void* self, const void** buffer);
    la_ssize_t check(la_ssize_t status);

    ByteStream& m_packed;
    std::function<void(std::size_t)> m_onUnpacked;
    std::vector<char> m_buffer = std::vector<char>(64 << 10U);
    std::exception_ptr m_thrown;
    std::string m_damage;
    Handle m_handle = newHandle();
};

} // namespace jitlens
