#pragma once

#include <jitlens/model/ids.h>
#include <jitlens/model/units.h>

#include <algorithm>

namespace jitlens {

/// G1's refinement work over some stretch of a run.
struct RefinementStats {
    Millis time{};
    std::int64_t refined = 0;
    std::int64_t precleaned = 0; ///< part of `refined`
    std::int64_t dirtied = 0;

    RefinementStats& operator+=(const RefinementStats& other) { return *this = *this + other; }
    friend RefinementStats operator+(const RefinementStats& a, const RefinementStats& b) {
        return {a.time + b.time, a.refined + b.refined, a.precleaned + b.precleaned, a.dirtied + b.dirtied};
    }
    /// Each figure stops at zero.
    friend RefinementStats operator-(const RefinementStats& a, const RefinementStats& b) {
        const auto less = [](auto from, auto amount) { return from - std::min(from, amount); };
        return {less(a.time, b.time), less(a.refined, b.refined), less(a.precleaned, b.precleaned),
                less(a.dirtied, b.dirtied)};
    }
    bool operator==(const RefinementStats&) const = default;

    /// None where no time was spent.
    Maybe<double> cardsPerMs() const {
        return time > Millis::zero() ? Maybe<double>(static_cast<double>(refined) / time.count()) : std::nullopt;
    }
};

enum class RefiningThreads : std::uint8_t { Mutator, Concurrent };

/// The work done since the pause before this one. In the log's order.
struct Refinement {
    MaybeInt gcId;
    RefiningThreads threads = RefiningThreads::Mutator;
    MaybeMillis at;
    RefinementStats stats;
    Millis rounding{}; ///< what the log's total for the pause has over its rounded parts; on the last of them
};

/// In the log's order.
struct Pause {
    MaybeInt gcId;
    StringId kind; ///< "Young (Normal)", "Full", "Remark"
    StringId cause;
    MaybeMillis start;
    Millis duration{};
    MaybeLong heapBeforeBytes;
    MaybeLong heapAfterBytes;
};

} // namespace jitlens
