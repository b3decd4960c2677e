#include "readers/lines/line_blocks.h"

#include "readers/limits.h"
#include "readers/lines/clean_line.h"

#include <absl/strings/str_format.h>

#include <algorithm>
#include <condition_variable>
#include <thread>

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
    LineBlockSource(Input& input, const MarkerSieve& sieve, std::span<LinePreparer* const> preparers)
        : m_input(input), m_sieve(sieve), m_preparers(preparers),
          m_blockBytes(std::clamp<std::size_t>(input.options().blockBytes, 1, limits::lineBytes)) {}

    /// False after the last block.
    bool fill(LineBlock& block) {
        if (m_atEnd) {
            return false;
        }
        block.text = readWholeLines(block.buffer);
        block.needsRewriting = needsRewriting(block.text);
        m_sieve.scan(block.text, block.scan);
        std::vector<std::uint32_t>& ends = block.scan.lineFeeds;
        if (!block.text.empty() && !block.text.ends_with('\n')) {
            ends.push_back(static_cast<std::uint32_t>(block.text.size()));
        }
        // The other lines lie within one read, which is no longer than the limit.
        checkLength(ends.empty() ? 0 : ends.front());
        block.notes.resize(m_preparers.size());
        for (std::size_t i = 0; i < m_preparers.size(); ++i) {
            m_preparers[i]->prepare(block, block.notes[i]);
        }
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
    const MarkerSieve& m_sieve;
    std::span<LinePreparer* const> m_preparers;
    std::size_t m_blockBytes;
    std::string m_rest; ///< the start of a line, left over from the last block
    bool m_atEnd = false;
};

/// Keeps a few blocks filled, on a thread of its own.
class ReadAhead {
public:
    explicit ReadAhead(LineBlockSource& source)
        : m_thread([this, &source](const std::stop_token& stop) { fillBlocks(source, stop); }) {}

    /// Null after the last. A block lasts until the next call. Throws what reading threw, after the blocks before that.
    const LineBlock* next() {
        std::unique_lock lock(m_mutex);
        m_released = m_given;
        // Waking a thread costs the one that parses, so it is not done for each block.
        if (m_filled - m_released <= m_blocks.size() / 2) {
            m_changed.notify_one();
        }
        m_changed.wait(lock, [this] { return m_given < m_filled || m_ended; });
        if (m_given < m_filled) {
            return &m_blocks[m_given++ % m_blocks.size()];
        }
        if (m_failure) {
            std::rethrow_exception(m_failure);
        }
        return nullptr;
    }

private:
    void fillBlocks(LineBlockSource& source, const std::stop_token& stop) {
        for (bool more = true; more && awaitRoom(stop);) {
            try {
                more = source.fill(m_blocks[m_filled % m_blocks.size()]);
            } catch (...) {
                m_failure = std::current_exception();
                more = false;
            }
            const std::lock_guard lock(m_mutex);
            m_filled += more ? 1 : 0;
            m_ended = !more;
            m_changed.notify_one();
        }
    }

    bool awaitRoom(const std::stop_token& stop) {
        std::unique_lock lock(m_mutex);
        return m_changed.wait(lock, stop, [this] { return m_filled - m_released < m_blocks.size(); }) &&
               !stop.stop_requested();
    }

    std::array<LineBlock, 6> m_blocks;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::size_t m_filled = 0;
    std::size_t m_given = 0;
    std::size_t m_released = 0;
    bool m_ended = false;
    std::exception_ptr m_failure;
    std::jthread m_thread; ///< last, as it uses the others
};

} // namespace

void forEachLineBlock(Input& input, const MarkerSieve& sieve, std::span<LinePreparer* const> preparers,
                      const std::function<void(const LineBlock&)>& take) {
    constexpr std::size_t leastBytesWorthHandingOver = 4096;
    LineBlockSource source(input, sieve, preparers);
    if (input.options().threads == 1 || input.head().size() < Input::headBytes ||
        input.options().blockBytes < leastBytesWorthHandingOver) {
        for (LineBlock block; source.fill(block);) {
            take(block);
        }
        return;
    }
    ReadAhead ahead(source);
    while (const LineBlock* block = ahead.next()) {
        take(*block);
    }
}

} // namespace jitlens
