#include "readers/hotspot_text/call_lines.h"

#include "readers/input/text.h"
#include "readers/lines/clean_line.h"

namespace jitlens {

void PreparedCallLines::prepare(const LineBlock& block, std::any& notes) {
    auto& calls = notes.has_value() ? std::any_cast<std::vector<Note>&>(notes) : notes.emplace<std::vector<Note>>();
    calls.clear();
    // A line that is rewritten no longer lies in the block, so a note could not point into it.
    if (block.needsRewriting) {
        return;
    }
    std::string unused;
    std::size_t sign = block.text.find('@');
    std::uint32_t start = 0;
    for (const std::uint32_t end : block.scan.lineFeeds) {
        if (sign < end) {
            std::string_view line = block.text.substr(start, end - start);
            line = mayNeedTrimming(line) ? cleanLine(line, unused) : line;
            const auto at = static_cast<std::size_t>(block.text.data() + sign - line.data());
            if (const std::optional<CallLine> call = parseCallLine(line, at)) {
                Note& note = calls.emplace_back();
                note.call.column = call->column;
                note.call.bci = call->bci;
                note.call.call = call->call;
                note.call.text = idOf(call->call);
                note.lineStart = start;
            }
            sign = block.text.find('@', end);
        }
        start = end + 1;
    }
}

void PreparedCallLines::beginBlock(const std::any& notes, std::uint64_t offset) {
    m_notes = std::any_cast<const std::vector<Note>&>(notes);
    m_blockOffset = offset;
}

Id<CallText> PreparedCallLines::idOf(std::string_view text) {
    Id<CallText> id = m_last ? m_texts[m_last].follower : Id<CallText>();
    if (!id || m_texts[id].text != text) {
        if (const auto found = m_ids.find(text); found != m_ids.end()) {
            id = found->second;
        } else if (text.empty() || contains(text, "\\->")) { // a profile's counts do not come again
            return {};
        } else {
            id = m_texts.add({.text = m_pool[m_pool.add(text)]});
            m_ids.try_emplace(m_texts[id].text, id);
        }
        if (m_last) {
            m_texts[m_last].follower = id;
        }
    }
    m_last = id;
    return id;
}

} // namespace jitlens
