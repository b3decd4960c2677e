#include "readers/hotspot_text/prepared_lines.h"

#include "readers/lines/clean_line.h"

namespace jitlens {

void PreparedLines::fill(const LineBlock& block) {
    notes.assign(block.lineCount(), {});
    calls.clear();
    compilations.clear();
    memStatRows.clear();
    // A line that is rewritten no longer lies in the block, so a note could not point into it.
    if (block.needsRewriting) {
        return;
    }
    const auto noteOfLast = [](Kind kind, const auto& rows) {
        return Note{kind, static_cast<std::uint32_t>(rows.size() - 1)};
    };
    std::string unused;
    CallLineParser parser;
    auto marker = block.scan.candidates.begin();
    // A last line without an end may be cut.
    for (std::size_t line = 0; line < notes.size() && block.scan.lineFeeds[line] < block.text.size(); ++line) {
        bool namesMethod = false;
        for (; marker != block.scan.candidates.end() && *marker < block.scan.lineFeeds[line]; ++marker) {
            namesMethod = namesMethod || block.text.substr(*marker).starts_with("::");
        }
        std::string_view text = block.line(line);
        if (!namesMethod && !text.ends_with(") ") && !text.ends_with(") \r")) {
            continue;
        }
        text = mayNeedTrimming(text) ? cleanLine(text, unused) : text;
        if (!namesMethod) {
            if (const std::optional<MemStatParser::Row> row = MemStatParser::parseRow(text)) {
                memStatRows.push_back(*row);
                notes[line] = noteOfLast(Kind::MemStatRow, memStatRows);
            }
        } else if (parser.parse(text, calls.emplace_back())) {
            notes[line] = noteOfLast(Kind::Call, calls);
        } else if (const std::optional<CompilationLine> compilation = parseCompilationLine(text)) {
            compilations.push_back(*compilation);
            notes[line] = noteOfLast(Kind::Compilation, compilations);
        }
    }
}

} // namespace jitlens
