#pragma once

#include <jitlens/model/load.h>

namespace jitlens {

/// Watches the files of a run whose JVM may still be writing them. It may move between threads, but serves one at a
/// time.
class RunFollower {
public:
    struct News {
        RunPtr run; ///< a later reading of the same process; null if there is none
        /// The runs in the log that has taken this one's place. After them the follower has nothing more to tell.
        std::vector<LabelledRun> successors;
    };

    virtual ~RunFollower() = default;

    /// Null for a run with no file that could grow.
    static std::unique_ptr<RunFollower> of(RunPtr run);

    /// Reads what has been added since the last call. Throws Error and Cancelled.
    virtual News poll(const LoadOptions& options) = 0;
    /// How many bytes it has parsed.
    virtual std::uint64_t bytesRead() const = 0;
};

} // namespace jitlens
