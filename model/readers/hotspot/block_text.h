#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace jitlens::hotspot {

/// How far the search for a block's marks has come.
struct MarkScan {
    std::uint32_t offset = 0;
    std::size_t count = 0;
    std::int64_t lines = 0;
    std::uint64_t startsLine = 0; ///< 1 if the byte at `offset` does
    std::uint64_t inValue = 0;    ///< 1 if its line has an odd number of quotes before it
};

/// A piece of a log, with the places of its tags, lines and quotes. Bytes before and after the text may be read, so
/// that scanning needs no bounds checks.
class BlockText {
public:
    static constexpr std::size_t padding = 128;

    std::string_view text() const { return {data(), m_size}; }
    const char* data() const { return m_bytes.get() + padding; }

    /// Makes the text longer by `count` bytes, and gives them to be filled.
    std::span<char> extend(std::size_t count);
    void truncate(std::size_t size) { m_size = size; }

    /// Finds what follows.
    void index();
    /// The offset of every '<' and every line's start. Also of what no sound tag has: a quote that neither opens nor
    /// closes a value, and a line's end inside one. The last is that of a '<' just beyond the text.
    const std::uint32_t* marks() const { return m_marks.get(); }
    /// A bit for each byte, lowest first, set for a quote.
    const std::uint8_t* quoteBits() const { return m_quoteBits.get(); }
    std::int64_t lineCount() const { return m_lineCount; }

private:
    std::unique_ptr<char[]> m_bytes;
    std::unique_ptr<std::uint8_t[]> m_quoteBits;
    std::size_t m_size = 0;
    std::size_t m_capacity = 0;
    std::unique_ptr<std::uint32_t[]> m_marks;
    std::size_t m_markCapacity = 0;
    std::int64_t m_lineCount = 0;
};

} // namespace jitlens::hotspot
