#pragma once

#include "readers/input/input.h"

#include <deque>

namespace jitlens::hotspot {

/// Collects the text below and between the logs of a file. As a stream it gives that file with blank lines in the place
/// of its logs, so that offsets and line numbers stay the file's.
class OtherText : public ByteStream {
public:
    /// A piece of the file, and where it begins.
    struct Piece {
        std::string_view text;
        std::uint64_t offset = 0;
        std::int64_t line = 1;
    };

    /// Keeps `text`, which lies in `piece` and after all that is kept so far.
    void add(const Piece& piece, std::string_view text);
    /// How many bytes are kept.
    std::size_t size() const { return m_size; }
    /// False if there are only blank lines and XML declarations.
    bool isWorthReading() const;

    std::size_t read(std::span<char> into) override;

private:
    struct Stretch {
        std::uint64_t bytesAbove = 0; ///< since the stretch before
        std::uint64_t linesAbove = 0;
        std::string text;
    };

    /// Makes the next blank line, or else the next stretch, the text to give.
    void advance();

    std::deque<Stretch> m_stretches;
    std::size_t m_size = 0;
    std::uint64_t m_endOffset = 0; ///< of the last stretch
    std::int64_t m_endLine = 1;

    std::string m_giving;
    std::size_t m_given = 0;
};

} // namespace jitlens::hotspot
