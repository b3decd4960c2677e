#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace jitlens::hotspot {

/// A piece of a log, and the position of every '<', quote and line feed in it. Bytes before and after the text may be
/// read, so that scanning needs no bounds checks.
class BlockText {
public:
    static constexpr std::size_t padding = 128;

    std::string_view text() const { return {data(), m_size}; }
    const char* data() const { return m_bytes.get() + padding; }

    /// Makes the text longer by `count` bytes, and gives them to be filled.
    std::span<char> extend(std::size_t count);
    void truncate(std::size_t size) { m_size = size; }

    /// Finds the marks. After those of the text come a line feed and several '<' that lie beyond it.
    void index();
    const std::uint32_t* marks() const { return m_marks.get(); }
    std::int64_t lineCount() const { return m_lineCount; }

private:
    std::unique_ptr<char[]> m_bytes;
    std::size_t m_size = 0;
    std::size_t m_capacity = 0;
    std::unique_ptr<std::uint32_t[]> m_marks;
    std::size_t m_markCapacity = 0;
    std::int64_t m_lineCount = 0;
};

} // namespace jitlens::hotspot
