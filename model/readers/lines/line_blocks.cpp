#include "readers/lines/line_blocks.h"

#include "readers/input/block_workers.h"
#include "readers/limits.h"
#include "readers/lines/clean_line.h"

#include <absl/strings/str_format.h>

#include <algorithm>

namespace jitlens {
namespace {

/// Turns each CR into LF unless an LF follows it. The last byte is only looked at.
void replaceLoneReturns(std::span<char> bytes) {
    const std::string_view text(bytes.data(), bytes.size() - 1);
    for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1)) {
        if (bytes[at + 1] != '\n') {
            bytes[at] = '\n';
        }
    }
}

class LineBlockSource {
public:
    explicit LineBlockSource(Input& input)
        : m_input(input), m_blockBytes(std::clamp<std::size_t>(input.options().blockBytes, 1, limits::lineBytes)) {}

    /// False after the last block.
    bool read(LineBlock& block) {
        if (m_atEnd) {
            return false;
        }
        block.offset = m_input.offset() - m_rest.size();
        block.text = readWholeLines(block.buffer);
        // The other lines lie within one read, which is no longer than the limit.
        checkLength(std::min(block.text.find('\n'), block.text.size()));
        return true;
    }

private:
    std::string_view readWholeLines(std::vector<char>& buffer) {
        std::size_t size = m_rest.size();
        buffer.resize(std::max(buffer.size(), size));
        std::ranges::copy(m_rest, buffer.begin());
        std::size_t whole = 0;
        while (whole == 0 && !m_atEnd) {
            checkLength(size);
            // The last byte held may be a CR that was waiting for the byte after it.
            const std::size_t unseen = size == 0 ? 0 : size - 1;
            buffer.resize(std::max(buffer.size(), size + m_blockBytes + MarkerSieve::padding));
            const std::size_t fresh = m_input.read({buffer.data() + size, m_blockBytes});
            size += fresh;
            m_atEnd = fresh < m_blockBytes;
            buffer[size] = '\0';
            replaceLoneReturns({buffer.data() + unseen, size - unseen + (m_atEnd ? 1 : 0)});
            const std::size_t lastFeed = std::string_view(buffer.data() + unseen, size - unseen).rfind('\n');
            whole = m_atEnd ? size : lastFeed == std::string_view::npos ? 0 : unseen + lastFeed + 1;
        }
        m_rest.assign(buffer.data() + whole, size - whole);
        return {buffer.data(), whole};
    }

    void checkLength(std::size_t lineBytes) const {
        if (lineBytes > limits::lineBytes) {
            m_input.refuse(absl::StrFormat("a line is longer than the limit of %d MiB", limits::lineBytes >> 20U));
        }
    }

    Input& m_input;
    std::size_t m_blockBytes;
    std::string m_rest; ///< the start of a line, left over from the last block
    bool m_atEnd = false;
};

} // namespace

void forEachLineBlock(Input& input, const MarkerSieve& sieve, LinePreparer* preparer,
                      const std::function<void(const LineBlock&)>& take) {
    LineBlockSource source(input);
    const auto prepare = [&](LineBlock& block, std::size_t /*worker*/) {
        block.needsRewriting = needsRewriting(block.text);
        sieve.scan(block.text, block.scan);
        if (!block.text.empty() && !block.text.ends_with('\n')) {
            block.scan.lineFeeds.push_back(static_cast<std::uint32_t>(block.text.size()));
        }
        if (preparer != nullptr) {
            preparer->prepare(block);
        }
    };
    BlockWorkers<LineBlock>::run(input, {[&source](LineBlock& block) { return source.read(block); }, prepare, take});
}

} // namespace jitlens
