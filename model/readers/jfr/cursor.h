#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

namespace jitlens::jfr {

/// Thrown where bytes do not fit what they should hold.
class Damaged : public std::exception {};

/// Reads the numbers and strings of a recording. Every step throws Damaged rather than pass the end.
class Cursor {
public:
    enum class StringForm : std::uint8_t { Null, Empty, Constant, Utf8, Utf16, Latin1 };

    explicit Cursor(std::string_view bytes) : m_rest(bytes) {}

    std::string_view rest() const { return m_rest; }

    std::string_view take(std::uint64_t count) {
        if (count > m_rest.size()) {
            throw Damaged();
        }
        const std::string_view taken = m_rest.substr(0, count);
        m_rest.remove_prefix(count);
        return taken;
    }

    std::uint8_t byte() { return static_cast<std::uint8_t>(take(1).front()); }

    /// Seven bits to a byte, lowest first; a ninth byte gives eight.
    std::uint64_t number() {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 56; shift += 7) {
            const std::uint64_t next = byte();
            value |= (next & 0x7FU) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        return value | std::uint64_t{byte()} << 56U;
    }

    std::uint64_t bigEndian(std::size_t bytes);
    /// A string that is written in place, as UTF-8. It may be put together in `scratch`.
    std::string_view string(std::string& scratch);
    void skipString();

private:
    std::string_view m_rest;
};

} // namespace jitlens::jfr
