#pragma once

#include <jitlens/model/run.h>

namespace jitlens {

/// The compilations of each method. Get it with `run.index<MethodHistories>()`.
class MethodHistories {
public:
    explicit MethodHistories(const Run& run);

    /// By compile id, whatever their outcome.
    std::span<const CompilationId> of(MethodId method) const;

private:
    std::vector<std::uint32_t> m_starts;
    std::vector<CompilationId> m_compilations;
};

/// What some compilations of one method cost together.
struct MethodCost {
    MethodId method;
    std::int32_t compilations = 0;
    std::int32_t recompiles = 0;
    std::int32_t failures = 0;
    std::int32_t traps = 0; ///< fired in its code, inlined callees included
    std::int32_t invalidations = 0;
    MaybeMillis compileTime;
    MaybeMillis recompileTime;
    MaybeInt codeBytes; ///< of its newest code at the highest tier
    MaybeInt peakNodes;
    Tier topTier = Tier::Unknown; ///< of installed code
};

struct Filter;

/// One entry for each method with a compilation that passes the filter, costliest first.
std::vector<MethodCost> methodCosts(const Run& run, const Filter& filter);

/// A log that gives compilations neither a tier nor a time, as MemStat's output alone, does not say which are OSR
/// either. A second compilation of a method may then be a promotion, another entry or a recompile.
bool recordsRecompiles(const Run& run);

/// Orders code by how finished it is: tier 2, then tier 3, then tiers 1 and 4 alike.
int rankOf(Tier tier);

} // namespace jitlens
