#include <jitlens/model/string_pool.h>

#include <algorithm>

namespace jitlens {

StringPool::StringPool(const StringPool& other) : m_strings(other.m_strings), m_chunks(other.m_chunks) {}

StringPool::StringPool(StringPool&& other) noexcept
    : m_strings(std::move(other.m_strings)), m_chunks(std::move(other.m_chunks)),
      m_room(std::exchange(other.m_room, {})) {}

StringPool& StringPool::operator=(StringPool other) noexcept {
    m_strings.swap(other.m_strings);
    m_chunks.swap(other.m_chunks);
    std::swap(m_room, other.m_room);
    return *this;
}

StringId StringPool::add(std::string_view text) {
    if (text.size() > m_room.size()) {
        // Chunks start small, as hundreds of small runs may be open.
        const std::size_t size = std::max(text.size(), std::size_t{4096} << std::min<std::size_t>(m_chunks.size(), 6));
        m_room = {m_chunks.emplace_back(new char[size]).get(), size};
    }
    std::ranges::copy(text, m_room.data());
    m_strings.emplace_back(m_room.data(), text.size());
    m_room = m_room.subspan(text.size());
    return StringId(m_strings.size() - 1);
}

} // namespace jitlens
