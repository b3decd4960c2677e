#pragma once

#include <jitlens/model/method_index.h>
#include <jitlens/model/trends.h>

namespace jitlens {

/// The figures that every run has a place for, recorded or not.
std::span<const TrendFigure> builtInRunFigures();
std::span<const TrendFigure> builtInMethodFigures();

/// Every figure of a run and of its methods, by key. Get it with `run.index<RunFigures>()`.
class RunFigures {
public:
    explicit RunFigures(const Run& run);

    /// The metrics that have numbers for the run, and those that have them for single compilations.
    std::span<const TrendFigure> runMetrics() const { return m_runMetrics; }
    std::span<const TrendFigure> methodMetrics() const { return m_methodMetrics; }
    /// Costliest first.
    std::span<const MethodCost> compiledMethods() const { return m_costs; }
    /// Whether any method has this figure.
    bool hasForMethods(std::string_view key) const;

    Maybe<double> ofRun(std::string_view key) const;
    /// None for a method that was not compiled.
    Maybe<double> ofMethod(MethodId method, std::string_view key) const;

private:
    const Run& m_run;
    std::vector<TrendFigure> m_runMetrics;
    std::vector<TrendFigure> m_methodMetrics;
    std::vector<MethodCost> m_costs;
    std::vector<const MethodCost*> m_costOfMethod;
    std::vector<std::string_view> m_methodKeys;
};

} // namespace jitlens
