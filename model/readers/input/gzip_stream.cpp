#include "readers/input/gzip_stream.h"

namespace jitlens {

GzipStream::GzipStream(ByteStream& packed, std::function<void(std::size_t)> onUnpacked)
    : m_packed(packed), m_onUnpacked(std::move(onUnpacked)) {
    constexpr int withGzipHeader = 16;
    if (inflateInit2(&m_zlib, MAX_WBITS + withGzipHeader) != Z_OK) {
        throw std::bad_alloc();
    }
}

GzipStream::~GzipStream() {
    inflateEnd(&m_zlib);
}

std::size_t GzipStream::read(std::span<char> into) {
    const auto room = static_cast<uInt>(std::min<std::size_t>(into.size(), 1U << 20U));
    m_zlib.next_out = reinterpret_cast<Bytef*>(into.data());
    m_zlib.avail_out = room;
    while (!m_ended && room > 0 && m_zlib.avail_out == room) {
        if (m_zlib.avail_in == 0) {
            m_zlib.next_in = reinterpret_cast<Bytef*>(m_buffer.data());
            m_zlib.avail_in = static_cast<uInt>(m_packed.read(m_buffer));
        }
        // Files that were joined with cat are one member after another; padding may follow the last.
        if (m_betweenMembers && (m_zlib.avail_in == 0 || *m_zlib.next_in == 0)) {
            m_ended = true;
            break;
        }
        const int status = inflate(&m_zlib, Z_NO_FLUSH);
        m_betweenMembers = status == Z_STREAM_END;
        if (m_betweenMembers) {
            inflateReset(&m_zlib);
        } else if (status != Z_OK) {
            m_ended = true;
            m_damage = packingDamage(m_zlib.msg);
        }
    }
    m_onUnpacked(room - m_zlib.avail_out);
    return room - m_zlib.avail_out;
}

} // namespace jitlens
