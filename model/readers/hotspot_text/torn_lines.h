#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace jitlens {

/// The JVM writes a line of an inlining tree in several pieces, and other threads write between them. This puts such
/// lines together again: each piece goes to the line that was written to last of those that lack a piece of its kind.
class TornLines {
public:
    struct Result {
        bool taken = false; ///< the text was made of such pieces
        std::vector<std::string> mended;
    };

    /// `endsLine` is false for text that a compilation's line was printed behind.
    Result read(std::string_view text, bool endsLine, std::int64_t lineNumber);
    bool waiting() const { return !m_open.empty() || m_spareIndent > 0; }
    /// Gives up the lines that began before this one, and says where each began.
    std::vector<std::int64_t> dropBefore(std::int64_t lineNumber);

private:
    enum class Piece : std::uint8_t { Holder, Name, Size, Message, End };
    struct OpenLine {
        std::string text;
        Piece next = Piece::Holder;
        std::int64_t began = 0;
    };

    static std::size_t lengthOf(Piece piece, std::string_view text);
    bool takePiece(std::string_view& text, std::int64_t lineNumber);

    std::vector<OpenLine> m_open;  ///< the one written to last comes last
    std::size_t m_spareIndent = 0; ///< blanks of a line that has not come to its bci
    std::int64_t m_spareBegan = 0;
};

} // namespace jitlens
