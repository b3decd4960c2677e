#pragma once

#include <jitlens/model/run.h>

#include <functional>
#include <stop_token>

namespace jitlens {

struct LoadOptions {
    std::stop_token stop;
    /// Called from any thread with the share of the input's bytes read so far, 0 to 1.
    std::function<void(double)> progress;
    unsigned threads = 0;                ///< 0: one for each core. The result is the same for any number
    std::size_t blockBytes = 256 << 10U; ///< how much is parsed at a time. The result is the same for any size
};

/// The runs in a file, a folder, an archive or a snapshot, oldest first; "-" is standard input.
/// Throws Error if it gives none, and Cancelled if asked to stop.
std::vector<LabelledRun> loadRuns(const std::filesystem::path& input, const LoadOptions& options = {});

/// The runs of several inputs, in their order, with distinct labels and a colour each.
std::vector<LabelledRun> loadRuns(std::span<const std::filesystem::path> inputs, const LoadOptions& options = {});

/// The same runs, each handed over as soon as it is read, so that any number of them fit in memory.
void forEachRun(std::span<const std::filesystem::path> inputs, const LoadOptions& options,
                const std::function<void(LabelledRun)>& take);

/// Gives each run from `first` on a label that no other has, with as little of its folder as that takes.
void makeLabelsDistinct(std::span<LabelledRun> runs, std::size_t first = 0);

/// A stretch of a source, read again from its file. Throws Error if the run came from a snapshot or standard input,
/// or the file is gone or was overwritten.
std::string readSourceText(const Run& run, const SourceSpan& span);

} // namespace jitlens
