#pragma once

#include <jitlens/model/ids.h>

#include <memory>
#include <span>
#include <string_view>

namespace jitlens {

/// The strings of a run. Views stay valid for as long as the pool, or any copy of it, lives.
class StringPool {
public:
    StringPool() = default;
    StringPool(const StringPool& other);
    StringPool(StringPool&& other) noexcept;
    StringPool& operator=(StringPool other) noexcept;
    ~StringPool() = default;

    /// Empty for the id that names no string.
    std::string_view operator[](StringId id) const { return id ? m_strings[id.index()] : std::string_view(); }
    std::size_t size() const { return m_strings.size(); }
    StringId add(std::string_view text);

    bool operator==(const StringPool& other) const { return m_strings == other.m_strings; }

private:
    std::vector<std::string_view> m_strings;
    std::vector<std::shared_ptr<char[]>> m_chunks;
    std::span<char> m_room; ///< never shared with a copy
};

} // namespace jitlens
