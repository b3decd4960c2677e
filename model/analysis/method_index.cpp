#include <jitlens/model/method_index.h>
#include <jitlens/model/query.h>

#include <algorithm>
#include <numeric>

namespace jitlens {
namespace {

void addToCost(MethodCost& cost, const Compilation& compilation) {
    ++cost.compilations;
    cost.failures += compilation.outcome == Outcome::Failed ? 1 : 0;
    cost.invalidations += compilation.invalidation ? 1 : 0;
    cost.peakNodes = std::max(cost.peakNodes, compilation.peakNodes);
    cost.recompiles += compilation.recompile ? 1 : 0;
    if (compilation.finished() && compilation.duration) {
        cost.compileTime += compilation.duration;
        cost.recompileTime += compilation.recompile ? *compilation.duration : Millis::zero();
    }
    const bool best = cost.topTier == Tier::Unknown || rankOf(compilation.tier) >= rankOf(cost.topTier);
    if (compilation.outcome == Outcome::Installed && best) {
        cost.topTier = compilation.tier;
        cost.codeBytes = compilation.codeBytes;
    }
}

} // namespace

MethodHistories::MethodHistories(const Run& run) : m_starts(run.methods.size() + 1) {
    for (const Compilation& compilation : run.compilations) {
        if (compilation.method) {
            ++m_starts[compilation.method.index()];
        }
    }
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    m_compilations.resize(m_starts.back());
    for (std::size_t index = run.compilations.size(); index-- > 0;) {
        if (const MethodId method = run.compilations[index].method) {
            m_compilations[--m_starts[method.index()]] = CompilationId(index);
        }
    }
}

std::span<const CompilationId> MethodHistories::of(MethodId method) const {
    if (!method) {
        return {};
    }
    const std::uint32_t first = m_starts[method.index()];
    return std::span(m_compilations).subspan(first, m_starts[method.index() + 1] - first);
}

std::vector<MethodCost> methodCosts(const Run& run, const Filter& filter) {
    const FilterMatcher matcher(run, filter);
    std::vector<std::int32_t> traps(run.compilations.size());
    for (const Trap& trap : run.traps) {
        if (trap.compilation && matcher.matches(trap.at)) {
            ++traps[trap.compilation.index()];
        }
    }
    std::vector<MethodCost> costs;
    std::vector<Id<MethodCost>> costOf(run.methods.size());
    for (const CompilationId id : run.compilations.ids()) {
        const Compilation& compilation = run.compilations[id];
        if (!compilation.method || !compilation.began() || !matcher.matches(compilation)) {
            continue;
        }
        Id<MethodCost>& entry = costOf[compilation.method.index()];
        if (!entry) {
            entry = Id<MethodCost>(costs.size());
            costs.push_back({.method = compilation.method});
        }
        addToCost(costs[entry.index()], compilation);
        costs[entry.index()].traps += traps[id.index()];
    }
    std::ranges::stable_sort(costs, std::greater(), [](const MethodCost& cost) {
        return std::pair(cost.compileTime.valueOr(Millis(-1)).count(), cost.compilations);
    });
    return costs;
}

bool recordsRecompiles(const Run& run) {
    const auto isPlaced = [](const Compilation& each) {
        return each.tier != Tier::Unknown || each.start || each.installed || each.duration;
    };
    return run.compilations.empty() || std::ranges::any_of(run.compilations, isPlaced);
}

int rankOf(Tier tier) {
    return tier == Tier::C1Counters ? 0 : tier == Tier::C1Profiled ? 1 : 2;
}

} // namespace jitlens
