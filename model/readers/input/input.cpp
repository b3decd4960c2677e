#include "readers/input/input.h"

#include <algorithm>

namespace jitlens {

Input::Input(SourceInfo source, ByteStream& stream, const LoadOptions& options)
    : m_source(std::move(source)), m_stream(stream), m_options(options), m_head(headBytes, '\0') {
    m_head.resize(fill(m_head));
    if (m_source.location.firstBytes.empty()) { // else this is a further look at a known file
        m_source.location.firstBytes = m_head.substr(0, identifyingBytes);
    }
}

std::size_t Input::fill(std::span<char> into) {
    std::size_t filled = 0;
    while (filled < into.size()) {
        if (m_options.stop.stop_requested()) {
            throw Cancelled();
        }
        const std::size_t count = m_stream.read(into.subspan(filled));
        if (count == 0) {
            break;
        }
        filled += count;
    }
    return filled;
}

std::size_t Input::read(std::span<char> into) {
    std::size_t count = m_offset < m_head.size() ? m_head.copy(into.data(), into.size(), m_offset) : 0;
    // A short head was the whole input.
    count += m_head.size() == headBytes ? fill(into.subspan(count)) : 0;
    m_offset += count;
    return count;
}

void Input::refuse(std::string_view cause) const {
    throw Error(m_source.name + ": " + std::string(cause));
}

} // namespace jitlens
