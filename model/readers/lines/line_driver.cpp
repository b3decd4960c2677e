#include "readers/lines/line_driver.h"

#include "readers/limits.h"
#include "readers/lines/clean_line.h"
#include "readers/lines/marker_sieve.h"

#include <absl/strings/str_format.h>

#include <algorithm>
#include <bit>
#include <cstring>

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
    // A colour code may lie in the middle of anybody's marker.
    std::vector<MarkerSieve::Marker> markers{{"\x1b[", (ReaderSet{1} << readers.size()) - 1}};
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
    LineDispatcher(const Input& input, LineReaders readers)
        : m_input(input), m_readers(readers), m_sieve(markersOf(readers)) {
        for (std::size_t i = 0; i < readers.size(); ++i) {
            noteNeed(i);
        }
    }

    /// `block` is whole lines, but for the file's last, and has the sieve's padding after it.
    void dispatch(std::string_view block) {
        m_sieve.scan(block, m_scan);
        std::vector<std::uint32_t>& ends = m_scan.lineFeeds;
        if (!block.empty() && !block.ends_with('\n')) {
            ends.push_back(static_cast<std::uint32_t>(block.size()));
        }
        m_scan.candidates.push_back(std::numeric_limits<std::uint32_t>::max());
        const std::uint32_t* candidate = m_scan.candidates.data();
        std::uint32_t start = 0;
        for (const std::uint32_t end : ends) {
            ++m_lineNumber;
            checkLength(end - start);
            if (m_needing != 0 || *candidate <= end) {
                const std::uint32_t* first = candidate;
                while (*candidate <= end) {
                    ++candidate;
                }
                dispatchLine(block, start, end, {first, candidate});
            }
            start = end + 1;
        }
        m_offset += block.size();
    }

    void checkLength(std::size_t lineBytes) const {
        if (lineBytes > limits::lineBytes) {
            m_input.refuse(absl::StrFormat("a line is longer than the limit of %d MiB", limits::lineBytes >> 20U));
        }
    }

private:
    void dispatchLine(std::string_view block, std::uint32_t start, std::uint32_t end,
                      std::span<const std::uint32_t> candidates) {
        const auto makeLine = [&] {
            return Line{cleanLine(block.substr(start, end - start), m_scratch), m_lineNumber, m_offset + start,
                        end == block.size()};
        };
        const ReaderSet needing = m_needing;
        if (needing != 0 && offer(makeLine(), needing)) {
            return;
        }
        ReaderSet marked = 0;
        for (const std::uint32_t at : candidates) {
            marked |= m_sieve.ownersAt(block.substr(at, end - at));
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

    const Input& m_input;
    LineReaders m_readers;
    MarkerSieve m_sieve;
    MarkerSieve::Scan m_scan;
    ReaderSet m_needing = 0;
    std::int64_t m_lineNumber = 0;
    std::uint64_t m_offset = 0;
    std::string m_scratch;
};

/// Turns each CR into LF unless an LF follows it. The last byte is only looked at.
void replaceLoneReturns(std::span<char> bytes) {
    const std::string_view text(bytes.data(), bytes.size() - 1);
    for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1)) {
        if (bytes[at + 1] != '\n') {
            bytes[at] = '\n';
        }
    }
}

void streamLines(Input& input, LineDispatcher& dispatcher) {
    const std::size_t blockBytes = std::clamp<std::size_t>(input.options().blockBytes, 1, limits::lineBytes);
    std::vector<char> buffer;
    std::size_t held = 0; // the start of a line, left over from the last block
    for (bool atEnd = false; !atEnd;) {
        buffer.resize(std::max(buffer.size(), held + blockBytes + MarkerSieve::padding));
        const std::size_t fresh = input.read({buffer.data() + held, blockBytes});
        const std::size_t size = held + fresh;
        atEnd = fresh < blockBytes;

        // The last byte held may be a CR that was waiting for the byte after it.
        const std::size_t unseen = held == 0 ? 0 : held - 1;
        buffer[size] = '\0';
        replaceLoneReturns({buffer.data() + unseen, size - unseen + (atEnd ? 1 : 0)});
        const std::size_t lastFeed = std::string_view(buffer.data() + unseen, size - unseen).rfind('\n');
        const std::size_t lineEnd = lastFeed == std::string_view::npos ? 0 : unseen + lastFeed + 1;
        const std::size_t whole = atEnd ? size : lineEnd;

        held = size - whole;
        if (whole > 0) {
            dispatcher.dispatch({buffer.data(), whole});
            std::memmove(buffer.data(), buffer.data() + whole, held);
        }
        dispatcher.checkLength(held);
    }
}

} // namespace

void readLines(Input& input, LineReaders readers) {
    for (const auto& reader : readers) {
        reader->beginFile(input.source());
    }
    if (!looksBinary(input.head())) {
        LineDispatcher dispatcher(input, readers);
        streamLines(input, dispatcher);
    }
    for (const auto& reader : readers) {
        reader->endFile();
    }
}

} // namespace jitlens
