#pragma once

#include "readers/input/input.h"
#include "readers/lines/marker_sieve.h"

#include <any>

namespace jitlens {

/// Whole lines of a text file, each but the file's last with an LF at its end.
struct LineBlock {
    std::string_view text; ///< the sieve's padding follows it
    MarkerSieve::Scan scan;
    bool needsRewriting = false; ///< some line does
    std::vector<char> buffer;
    std::vector<std::any> notes; ///< one for each preparer
};

/// A line reader that is also one of these can have part of its work done by the thread that reads ahead.
class LinePreparer {
public:
    virtual ~LinePreparer() = default;

    /// Gets the blocks in order, perhaps while the reader is given the lines of an earlier one. `notes` is empty or
    /// holds those of a block that is done with.
    virtual void prepare(const LineBlock& block, std::any& notes) = 0;
    /// The lines that follow are of the block with these notes, which begins at `offset`.
    virtual void beginBlock(const std::any& notes, std::uint64_t offset) = 0;
};

/// Gives `take` the input's blocks in order, on this thread. Another one reads and sieves ahead, if the options allow.
/// Throws Error for a line past `limits::lineBytes`.
void forEachLineBlock(Input& input, const MarkerSieve& sieve, std::span<LinePreparer* const> preparers,
                      const std::function<void(const LineBlock&)>& take);

} // namespace jitlens
