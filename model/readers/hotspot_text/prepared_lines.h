#pragma once

#include "readers/hotspot_text/memstat.h"
#include "readers/hotspot_text/printed_lines.h"
#include "readers/lines/line_blocks.h"

namespace jitlens {

/// The common kinds of line in one block, taken apart.
struct PreparedLines {
    enum class Kind : std::uint8_t { Other, Call, Compilation, MemStatRow };
    struct Note {
        Kind kind = Kind::Other;
        std::uint32_t index = 0; ///< among those of its kind
    };

    std::vector<Note> notes; ///< one for each line
    std::vector<CallLine> calls;
    std::vector<CompilationLine> compilations;
    std::vector<MemStatParser::Row> memStatRows;

    void fill(const LineBlock& block);
};

} // namespace jitlens
