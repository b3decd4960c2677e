#pragma once

#include "readers/input/input.h"
#include "readers/lines/marker_sieve.h"

#include <any>

namespace jitlens {

/// Whole lines of a text file, each but the file's last with an LF at its end.
struct LineBlock {
    std::string_view text; ///< the sieve's padding follows it
    std::uint64_t offset = 0;
    MarkerSieve::Scan scan;
    bool needsRewriting = false; ///< some line does
    std::vector<char> buffer;
    std::any notes; ///< a LinePreparer's

    std::size_t lineCount() const { return scan.lineFeeds.size(); }
    std::uint32_t startOf(std::size_t line) const { return line == 0 ? 0 : scan.lineFeeds[line - 1] + 1; }
    /// Without its LF.
    std::string_view line(std::size_t line) const {
        return {text.data() + startOf(line), scan.lineFeeds[line] - startOf(line)};
    }
};

/// A line reader that is also one of these takes its lines apart on several threads.
class LinePreparer {
public:
    virtual ~LinePreparer() = default;

    /// Called for several blocks at once, while the reader is given the lines of an earlier one. The block's notes are
    /// empty, or those of a block that is done with.
    virtual void prepare(LineBlock& block) = 0;
    /// Reads lines from `first` on by their notes, as `read` would. Gives the first line that it leaves to `read`.
    virtual std::size_t readPrepared(const LineBlock& block, std::size_t first, std::int64_t linesBeforeBlock) = 0;
};

/// Gives `take` the input's blocks, in order, on this thread. `preparer` may be null.
/// Throws Error for a line past `limits::lineBytes`.
void forEachLineBlock(Input& input, const MarkerSieve& sieve, LinePreparer* preparer,
                      const std::function<void(const LineBlock&)>& take);

} // namespace jitlens
