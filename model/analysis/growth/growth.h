#pragma once

#include <jitlens/model/chart.h>

namespace jitlens {

/// A stretch of a compilation that belongs to one phase alone, so the changes of all steps add up to the final size.
struct GrowthStep {
    enum class Kind : std::uint8_t {
        Phase,   ///< one with none nested in it
        OwnWork, ///< of a phase, before, between or after those nested in it
        Between, ///< outside every phase
        Start,   ///< the size that the first phase was given
    };
    Kind kind = Kind::Phase;
    PhaseId phase;
    PhaseId outermost;
    MaybeInt before; ///< live nodes; none for the first size on record
    std::int32_t after = 0;
    MaybeInt allNodes; ///< afterwards, dead ones included

    MaybeInt change() const { return MaybeInt(after) - before; }
};

/// In order; none if the phases have no live node counts.
std::vector<GrowthStep> growthSteps(const Run& run, const Compilation& compilation);
std::string_view stepName(const Run& run, const GrowthStep& step);

/// With more steps than this, a chart leaves out those that change nothing.
inline constexpr std::size_t mostStepsInFull = 32;

/// Of the compilations that the query selects, the one with the largest graph, or else the slowest with phases.
CompilationId largestGraph(const Run& run, const Query& query);

Chart nodeGrowthChart(std::span<const LabelledRun> runs, const Query& query);
/// One method's curve from each run; none unless at least two runs have node counts for it.
std::optional<Chart> growthOverlayChart(std::span<const LabelledRun> runs, const Query& query);

Table phaseTotalsTable(const Run& run, const Query& query);
Chart phaseTotalsChart(std::span<const LabelledRun> runs, const Query& query);

} // namespace jitlens
