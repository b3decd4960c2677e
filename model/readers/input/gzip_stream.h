#pragma once

#include "readers/input/input.h"

#include <zlib.h>

namespace jitlens {

/// The message for a library's cause, which may be null.
inline std::string packingDamage(const char* cause) {
    return std::string("the packed data is damaged or cut off: ") + (cause != nullptr ? cause : "it ends early");
}

/// Unpacks gzip through zlib, as libarchive does not check its CRC and would pass damaged bytes on in silence.
class GzipStream : public ByteStream {
public:
    static constexpr std::string_view magic = "\x1f\x8b";

    GzipStream(ByteStream& packed, std::function<void(std::size_t)> onUnpacked);
    GzipStream(const GzipStream&) = delete;
    GzipStream& operator=(const GzipStream&) = delete;
    ~GzipStream() override;

    std::size_t read(std::span<char> into) override;
    std::string damage() const override { return m_damage; }

private:
    ByteStream& m_packed;
    std::function<void(std::size_t)> m_onUnpacked;
    std::vector<char> m_buffer = std::vector<char>(64 << 10U);
    z_stream m_zlib{};
    bool m_betweenMembers = false;
    bool m_ended = false;
    std::string m_damage;
};

} // namespace jitlens
