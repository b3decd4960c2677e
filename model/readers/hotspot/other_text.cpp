#include "readers/hotspot/other_text.h"

#include "readers/input/text.h"

#include <algorithm>

namespace jitlens::hotspot {

void OtherText::add(const Piece& piece, std::string_view text) {
    const auto start = static_cast<std::size_t>(text.data() - piece.text.data());
    if (m_stretches.empty() || piece.offset + start > m_endOffset) {
        const bool samePiece = m_endOffset >= piece.offset;
        const std::string_view uncounted =
            piece.text.substr(0, start).substr(samePiece ? m_endOffset - piece.offset : 0);
        const std::int64_t line = (samePiece ? m_endLine : piece.line) + std::ranges::count(uncounted, '\n');
        m_stretches.push_back({piece.offset + start - m_endOffset, static_cast<std::uint64_t>(line - m_endLine), {}});
        m_endLine = line;
    }
    m_stretches.back().text += text;
    m_size += text.size();
    m_endOffset = piece.offset + start + text.size();
    m_endLine += std::ranges::count(text, '\n');
}

bool OtherText::isWorthReading() const {
    return std::ranges::any_of(m_stretches, [](const Stretch& stretch) {
        std::string_view text = trimmed(stretch.text);
        const std::string_view first = takeUntil(text, '\n');
        return !text.empty() || !(first.empty() || first.starts_with("<?xml "));
    });
}

std::size_t OtherText::read(std::span<char> into) {
    while (m_given == m_giving.size() && !m_stretches.empty()) {
        advance();
    }
    const std::size_t count = m_giving.copy(into.data(), into.size(), m_given);
    m_given += count;
    return count;
}

void OtherText::advance() {
    Stretch& next = m_stretches.front();
    m_given = 0;
    if (next.bytesAbove == 0) {
        m_giving = std::move(next.text);
        m_stretches.pop_front();
        return;
    }
    m_giving.assign(next.bytesAbove / std::max<std::uint64_t>(next.linesAbove, 1), ' ');
    next.bytesAbove -= m_giving.size();
    if (next.linesAbove > 0) {
        --next.linesAbove;
        m_giving.back() = '\n';
    }
}

} // namespace jitlens::hotspot
