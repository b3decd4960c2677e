#include "readers/lines/line_driver.h"

#include "readers/lines/clean_line.h"
#include "readers/lines/line_blocks.h"

#include <algorithm>
#include <bit>

namespace jitlens {
namespace {

using LineReaders = std::span<const std::unique_ptr<LineReader>>;
/// One bit for each reader, by its index.
using ReaderSet = std::uint64_t;

/// Zeros alone do not tell: a crash or a truncation leaves runs of them in a text file.
bool looksBinary(std::string_view head) {
    const auto isControl = [](char c) { return c > 0 && c < '\a'; };
    return head.find('\0') != std::string_view::npos &&
           static_cast<std::size_t>(std::ranges::count_if(head, isControl)) > head.size() / 200;
}

std::vector<MarkerSieve::Marker> markersOf(LineReaders readers) {
    if (readers.size() >= std::numeric_limits<ReaderSet>::digits) {
        throw std::logic_error("more line readers than a ReaderSet holds");
    }
    std::vector<MarkerSieve::Marker> markers;
    for (std::size_t i = 0; i < readers.size(); ++i) {
        for (const std::string_view text : readers[i]->markers()) {
            markers.push_back({text, ReaderSet{1} << i});
        }
    }
    return markers;
}

/// Hands the lines of one file to the readers that may want them.
class LineDispatcher {
public:
    LineDispatcher(LineReaders readers, const MarkerSieve& sieve) : m_readers(readers), m_sieve(sieve) {
        for (std::size_t i = 0; i < readers.size(); ++i) {
            noteNeed(i);
            if (auto* const preparer = dynamic_cast<LinePreparer*>(readers[i].get())) {
                m_preparer = preparer;
                m_preparerAlone = ReaderSet{1} << i;
            }
        }
    }

    LinePreparer* preparer() const { return m_preparer; }

    void dispatch(const LineBlock& block) {
        std::span<const std::uint32_t> candidates = block.scan.candidates;
        for (std::size_t line = 0; line < block.lineCount(); ++line) {
            if (m_preparer != nullptr && m_needing == m_preparerAlone) {
                line = m_preparer->readPrepared(block, line, m_linesBefore);
                if (line == block.lineCount()) {
                    break;
                }
            }
            const std::uint32_t end = block.scan.lineFeeds[line];
            if (m_needing != 0 || (!candidates.empty() && candidates.front() <= end) || block.needsRewriting) {
                dispatchLine(block, line, candidates);
            }
        }
        m_linesBefore += static_cast<std::int64_t>(block.lineCount());
    }

private:
    /// Drops the candidates that it has looked at. Those of earlier lines may be left.
    void dispatchLine(const LineBlock& block, std::size_t line, std::span<const std::uint32_t>& candidates) {
        const std::uint32_t start = block.startOf(line);
        const std::uint32_t end = block.scan.lineFeeds[line];
        const std::string_view text = block.line(line);
        const bool rewrite = block.needsRewriting && needsRewriting(text);
        const auto makeLine = [&] {
            return Line{rewrite || mayNeedTrimming(text) ? cleanLine(text, m_scratch) : text,
                        m_linesBefore + static_cast<std::int64_t>(line) + 1, block.offset + start,
                        end == block.text.size()};
        };
        const ReaderSet needing = m_needing;
        if (needing != 0 && offer(makeLine(), needing)) {
            return;
        }
        // The sieve cannot see a marker that only rewriting brings out.
        ReaderSet marked = rewrite ? (ReaderSet{1} << m_readers.size()) - 1 : 0;
        for (; !candidates.empty() && candidates.front() <= end; candidates = candidates.subspan(1)) {
            if (const std::uint32_t at = candidates.front(); at >= start) {
                marked |= m_sieve.ownersAt(block.text.substr(at, end - at));
            }
        }
        if ((marked & ~needing) != 0) {
            offer(makeLine(), marked & ~needing);
        }
    }

    /// True if one of them claimed it.
    bool offer(const Line& line, ReaderSet readers) {
        for (; readers != 0; readers &= readers - 1) {
            const auto index = static_cast<std::size_t>(std::countr_zero(readers));
            const bool claimed = m_readers[index]->read(line);
            noteNeed(index);
            if (claimed) {
                return true;
            }
        }
        return false;
    }

    void noteNeed(std::size_t reader) {
        const ReaderSet bit = ReaderSet{1} << reader;
        m_needing = m_readers[reader]->needsNextLine() ? m_needing | bit : m_needing & ~bit;
    }

    LineReaders m_readers;
    const MarkerSieve& m_sieve;
    LinePreparer* m_preparer = nullptr;
    ReaderSet m_preparerAlone = 0;
    ReaderSet m_needing = 0;
    std::int64_t m_linesBefore = 0;
    std::string m_scratch;
};

} // namespace

void readLines(Input& input, LineReaders readers) {
    for (const auto& reader : readers) {
        reader->beginFile(input.source());
    }
    if (!looksBinary(input.head())) {
        const MarkerSieve sieve(markersOf(readers));
        LineDispatcher dispatcher(readers, sieve);
        forEachLineBlock(input, sieve, dispatcher.preparer(),
                         [&](const LineBlock& block) { dispatcher.dispatch(block); });
    }
    for (const auto& reader : readers) {
        reader->endFile();
    }
}

} // namespace jitlens
