#pragma once

#include "readers/input/input.h"
#include "readers/lines/marker_sieve.h"

namespace jitlens {

/// Whole lines of a text file, each but the file's last with an LF at its end.
struct LineBlock {
    std::string_view text; ///< the sieve's padding follows it
    MarkerSieve::Scan scan;
    bool needsRewriting = false; ///< some line does
    std::vector<char> buffer;
};

/// Gives `take` the input's blocks in order, on this thread. Another one reads and sieves ahead, if the options allow.
/// Throws Error for a line past `limits::lineBytes`.
void forEachLineBlock(Input& input, const MarkerSieve& sieve, const std::function<void(const LineBlock&)>& take);

} // namespace jitlens
