#include "readers/graal/metric_facts.h"

#include "readers/graal/names.h"
#include "readers/input/text.h"

#include <jitlens/model/totals.h>

#include <algorithm>
#include <array>

namespace jitlens::graal {
namespace {

struct Facts {
    Maybe<double> time;
    Maybe<double> memory;
    Maybe<double> codeBytes;
    Maybe<double> blobBytes;
    Maybe<double> afterParsing;
    Maybe<double> afterHighTier;
    Maybe<double> afterMidTier;
    Maybe<double> afterLowTier;
    Maybe<double> highTierTime;
    Maybe<double> midTierTime;
    Maybe<double> lowTierTime;
};
using Fact = Maybe<double> Facts::*;

/// A PhaseNodes counter is taken on entry, so it is the size that the tier before left.
constexpr std::array<std::pair<std::string_view, Fact>, 11> factMetrics{{
    {"CompilationTime_Accm", &Facts::time},
    {"CompilationMemory_Accm", &Facts::memory},
    {"CodeBytesEmitted", &Facts::codeBytes},
    {"InstalledCodeSize", &Facts::blobBytes},
    {"PhaseNodes_HighTier", &Facts::afterParsing},
    {"PhaseNodes_MidTier", &Facts::afterHighTier},
    {"PhaseNodes_LowTier", &Facts::afterMidTier},
    {"FinalNodeCount", &Facts::afterLowTier},
    {"PhaseTime_HighTier_Accm", &Facts::highTierTime},
    {"PhaseTime_MidTier_Accm", &Facts::midTierTime},
    {"PhaseTime_LowTier_Accm", &Facts::lowTierTime},
}};

template <class Integer>
Maybe<Integer> wholeNumber(Maybe<double> value) {
    const bool fits = value && *value < static_cast<double>(std::numeric_limits<Integer>::max());
    return fits ? Maybe<Integer>(static_cast<Integer>(*value)) : std::nullopt;
}

MaybeMillis asMillis(Maybe<double> value) {
    return value ? MaybeMillis(Millis(*value)) : std::nullopt;
}

std::vector<Facts> collectFacts(const Run& run) {
    std::vector<Fact> factOf;
    for (const Metric& metric : run.metrics) {
        const auto* found =
            std::ranges::find(factMetrics, run.strings[metric.name], &std::pair<std::string_view, Fact>::first);
        factOf.push_back(found == factMetrics.end() ? nullptr : found->second);
    }
    std::vector<Facts> facts(run.compilations.size());
    for (const MetricValue& row : run.metricValues) {
        // None of these is ever 0 if it was counted: a zero row is a metric that a scope pattern left out.
        if (const Fact fact = factOf[row.metric.index()]; fact != nullptr && *row.value > 0) {
            facts[row.compilation.index()].*fact = inCommonUnit(*row.value, run.metrics[row.metric].unit);
        }
    }
    return facts;
}

void addCheckpoints(RunBuilder& builder, CompilationId id, const Facts& facts) {
    MaybeInt before;
    const auto add = [&](std::string_view name, Maybe<double> nodes, Maybe<double> time) {
        const MaybeInt after = wholeNumber<std::int32_t>(nodes);
        if (after) {
            builder.run().phases.add({.compilation = id,
                                      .name = builder.string(name),
                                      .duration = asMillis(time),
                                      .startLive = before,
                                      .endLive = after});
            builder.run().compilations[id].phaseSource = PhaseSource::Checkpoints;
        }
        before = after;
    };
    add("After parsing", facts.afterParsing, {});
    add("After high tier", facts.afterHighTier, facts.highTierTime);
    add("After mid tier", facts.afterMidTier, facts.midTierTime);
    add("After low tier", facts.afterLowTier, facts.lowTierTime);
}

struct PhaseTimer {
    std::size_t rows = 0;
    Maybe<double> runs;
    MaybeMillis time;
};
using PhaseTimers = absl::flat_hash_map<std::pair<std::int32_t, std::string_view>, PhaseTimer>;

void fillTimers(PhaseTimers& timers, const Run& metrics) {
    for (const MetricValue& row : metrics.metricValues) {
        const Metric& metric = metrics.metrics[row.metric];
        const MaybeInt compileId = metrics.compilations[row.compilation].compileId;
        std::string_view name = metrics.strings[metric.name];
        const bool counts = takePrefix(name, "PhaseCount_");
        if (!counts && takePrefix(name, "PhaseTime_") && name.ends_with("_Flat")) {
            name.remove_suffix(5);
        } else if (!counts) {
            continue;
        }
        const auto timer = timers.find(std::pair(compileId.valueOr(-1), name));
        if (timer != timers.end() && counts) {
            timer->second.runs = row.value;
        } else if (timer != timers.end()) {
            timer->second.time = Millis(inCommonUnit(*row.value, metric.unit));
        }
    }
}

bool namesSameMethods(const Run& graphs, const Run& metrics) {
    absl::flat_hash_map<std::int32_t, MethodId> dumped;
    for (const Compilation& compilation : graphs.compilations) {
        dumped[compilation.compileId.valueOr(-1)] = compilation.method;
    }
    return std::ranges::all_of(metrics.compilations, [&](const Compilation& compilation) {
        const auto other = compilation.compileId ? dumped.find(*compilation.compileId) : dumped.end();
        return other == dumped.end() || methodKey(graphs, other->second) == methodKey(metrics, compilation.method);
    });
}

} // namespace

void deriveFromMetrics(RunBuilder& builder) {
    Run& run = builder.run();
    const std::vector<Facts> allFacts = collectFacts(run);
    for (const CompilationId id : run.compilations.ids()) {
        const Facts& facts = allFacts[id.index()];
        Compilation& compilation = run.compilations[id];
        if (compilation.began()) {
            compilation.duration = asMillis(facts.time);
            compilation.memoryBytes = wholeNumber<std::int64_t>(facts.memory);
            compilation.codeBytes = wholeNumber<std::int32_t>(facts.codeBytes);
            compilation.blobBytes = wholeNumber<std::int32_t>(facts.blobBytes);
            addCheckpoints(builder, id, facts);
        }
    }
}

void addPhaseTimes(Run& graphs, const Run& metrics) {
    if (!namesSameMethods(graphs, metrics)) {
        return;
    }
    PhaseTimers timers;
    const auto timerOf = [&](const Phase& phase) -> PhaseTimer& {
        return timers[{graphs.compilations[phase.compilation].compileId.valueOr(-2), graphs.strings[phase.name]}];
    };
    for (const Phase& phase : graphs.phases) {
        ++timerOf(phase).rows;
    }
    fillTimers(timers, metrics);
    for (Phase& phase : graphs.phases) {
        if (const PhaseTimer& timer = timerOf(phase); timer.rows == 1 && timer.runs == 1.0) {
            phase.duration = timer.time;
        }
    }
}

} // namespace jitlens::graal
