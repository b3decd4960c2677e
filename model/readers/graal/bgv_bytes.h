#pragma once

#include "readers/input/input.h"

#include <cstring>

namespace jitlens::graal {

/// Ends the reading of a graph dump, whose records have no lengths to find the next one by.
class BgvDamage : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Big-endian numbers from an input, through a buffer of fixed size: no length in the file decides an allocation.
class BgvBytes {
public:
    static constexpr std::size_t longestText = 64 << 10U;

    explicit BgvBytes(Input& input) : m_input(input), m_buffer(2 * longestText) {}

    bool atEnd() { return m_next == m_end && !refill(1); }
    std::uint8_t u8() { return static_cast<std::uint8_t>(*take(1)); }
    std::uint16_t u16() { return static_cast<std::uint16_t>(bigEndian<2>()); }
    std::int32_t i32() { return static_cast<std::int32_t>(bigEndian<4>()); }
    std::uint64_t count() {
        const std::int32_t value = i32();
        if (value < 0) {
            throw BgvDamage("The graph dump is damaged: a count is negative");
        }
        return static_cast<std::uint64_t>(value);
    }

    void skip(std::uint64_t bytes) {
        for (; bytes > longestText; bytes -= longestText) {
            take(longestText);
        }
        take(static_cast<std::size_t>(bytes));
    }

    /// Lasts until the next call. Empty for a null, and for one that is too long to be a name.
    std::string_view text() {
        const std::int32_t length = i32();
        if (length < -1) {
            throw BgvDamage("The graph dump is damaged: a length is negative");
        }
        const auto size = static_cast<std::size_t>(std::max(length, 0));
        if (size > longestText) {
            skip(size);
            return {};
        }
        return {take(size), size};
    }

private:
    const char* take(std::size_t bytes) {
        if (static_cast<std::size_t>(m_end - m_next) < bytes && !refill(bytes)) [[unlikely]] {
            throw BgvDamage("The graph dump is cut off");
        }
        m_next += bytes;
        return m_next - bytes;
    }

    template <std::size_t Size>
    std::uint32_t bigEndian() {
        const char* bytes = take(Size);
        std::uint32_t value = 0;
        for (std::size_t at = 0; at < Size; ++at) {
            value = value << 8U | static_cast<std::uint8_t>(bytes[at]);
        }
        return value;
    }

    bool refill(std::size_t bytes) {
        const auto kept = static_cast<std::size_t>(m_end - m_next);
        std::memmove(m_buffer.data(), m_next, kept);
        const std::size_t size = kept + m_input.read(std::span(m_buffer).subspan(kept));
        m_next = m_buffer.data();
        m_end = m_next + size;
        return size >= bytes;
    }

    Input& m_input;
    std::vector<char> m_buffer;
    const char* m_next = m_buffer.data();
    const char* m_end = m_next;
};

} // namespace jitlens::graal
