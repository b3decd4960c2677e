#pragma once

#include <jitlens/model/chart.h>

#include <array>

// What the charts of compilations have in common.
namespace jitlens {

inline constexpr std::array allTiers = {Tier::C1Plain, Tier::C1Counters, Tier::C1Profiled, Tier::Optimised,
                                        Tier::Unknown};

/// More runs than this stand side by side, not one beneath the other.
inline constexpr std::size_t mostRunRows = 24;

/// One value for each tier.
template <class T>
struct PerTier : std::array<T, allTiers.size()> {
    T& operator[](Tier tier) { return this->at(static_cast<std::size_t>(tier)); }
    const T& operator[](Tier tier) const { return this->at(static_cast<std::size_t>(tier)); }
};

/// The compiler of the run's highest tier: "C2", "Graal"; empty if there is none or more than one.
std::string_view optimiserOf(const Run& run);

/// For a legend: "Tier 3 (C1)".
std::string tierLegend(Tier tier, std::string_view optimiser);

/// "compilation 94, C2, OSR at 12, failed"
std::string compilationFacts(const Compilation& compilation);

/// A series of one mark for each of the compilations, which names them and leads to them.
Series compilationSeries(const Run& run, Series series, std::vector<CompilationId> compilations);

/// Collects marks that stand for compilations, and gives a series for each tier that has any.
class TierMarks {
public:
    TierMarks(const Run& run, Shape shape) : m_run(run), m_shape(shape) {}

    void add(CompilationId compilation, const Mark& mark);
    std::vector<Series> take();

private:
    const Run& m_run;
    Shape m_shape;
    PerTier<std::vector<Mark>> m_marks;
    PerTier<std::vector<CompilationId>> m_compilations;
};

/// Names the run that a chart of one run shows.
std::string firstRunLabel(std::span<const LabelledRun> runs);

/// Gives a chart without panels its sentence: that nothing passed the filter or, if the logs lack it, `missing`.
Chart withNothingToDraw(Chart chart, bool recorded, NotRecorded missing);

} // namespace jitlens
