#pragma once

#include "readers/hotspot_text/printed_lines.h"
#include "readers/lines/line_blocks.h"

namespace jitlens {

/// A text that follows the bci in lines of inlining trees. The same few come again and again.
struct CallText {
    std::string_view text;
    Id<CallText> follower; ///< what came after it last time. A callee's calls repeat, so it is tried first
};

/// Takes the lines of inlining trees apart and looks their texts up, ahead of the reader.
class PreparedCallLines : public LinePreparer {
public:
    void prepare(const LineBlock& block, std::any& notes) override;
    void beginBlock(const std::any& notes, std::uint64_t offset) override;

    /// The call in the line at this offset; null if none was prepared. Lines must be asked for in order.
    const CallLine* preparedAt(std::uint64_t offset) {
        while (!m_notes.empty() && m_blockOffset + m_notes.front().lineStart < offset) {
            m_notes = m_notes.subspan(1);
        }
        return !m_notes.empty() && m_blockOffset + m_notes.front().lineStart == offset ? &m_notes.front().call
                                                                                       : nullptr;
    }

private:
    struct Note {
        CallLine call;
        std::uint32_t lineStart = 0;
    };

    Id<CallText> idOf(std::string_view text);

    // Of the thread that prepares, on cache lines of their own.
    alignas(64) StringPool m_pool;
    Rows<CallText> m_texts;
    absl::flat_hash_map<std::string_view, Id<CallText>, TextHash> m_ids;
    Id<CallText> m_last;

    alignas(64) std::span<const Note> m_notes;
    std::uint64_t m_blockOffset = 0;
};

} // namespace jitlens
