#include "analysis/trends/figures.h"

#include "analysis/common/as_figure.h"
#include "analysis/common/not_recorded.h"

#include <jitlens/model/method_index.h>
#include <jitlens/model/metric_views.h>
#include <jitlens/model/totals.h>

#include <absl/container/flat_hash_set.h>

#include <algorithm>

namespace jitlens {
namespace {

Maybe<double> ifRecorded(const Run& run, Recorded what, double value) {
    return run.records(what) ? Maybe<double>(value) : std::nullopt;
}

Maybe<double> callsWith(const Run& run, MethodId method, Verdict verdict) {
    double calls = 0;
    for (const CompilationId id : run.index<MethodHistories>().of(method)) {
        if (run.compilations[id].outcome == Outcome::Installed) {
            for (const CallSiteId site : run.compilations[id].callSites) {
                calls += run.callSites[site].verdict == verdict ? 1 : 0;
            }
        }
    }
    return ifRecorded(run, Recorded::Inlining, calls);
}

Maybe<double> metricOfMethod(const Run& run, MethodId method, std::string_view name) {
    Maybe<double> sum;
    for (const CompilationId id : run.index<MethodHistories>().of(method)) {
        for (const auto row : run.compilations[id].metrics) {
            const MetricValue& value = run.metricValues[row];
            const Metric& metric = run.metrics[value.metric];
            if (value.value && run.strings[metric.name] == name) {
                sum += inCommonUnit(*value.value, metric.unit);
            }
        }
    }
    return sum;
}

struct MethodFigure {
    std::string_view key;
    std::string_view title;
    Unit unit = Unit::Count;
    Maybe<double> (*read)(const Run& run, const MethodCost& cost) = nullptr;
};

// clang-format off
constexpr auto figuresOfMethods = std::to_array<MethodFigure>({
    {"compile_ms", "Compile time", Unit::Milliseconds,
     [](const Run&, const MethodCost& cost) { return asFigure(cost.compileTime); }},
    {"recompile_ms", "Recompile time", Unit::Milliseconds,
     [](const Run&, const MethodCost& cost) { return asFigure(cost.recompileTime); }},
    {"compilations", "Compilations", Unit::Count,
     [](const Run&, const MethodCost& cost) { return Maybe<double>(cost.compilations); }},
    {"recompiles", "Recompiles", Unit::Count,
     [](const Run& run, const MethodCost& cost) {
         return recordsRecompiles(run) ? Maybe<double>(cost.recompiles) : std::nullopt; }},
    {"code_bytes", "Code size", Unit::Bytes,
     [](const Run&, const MethodCost& cost) { return asFigure(cost.codeBytes); }},
    {"peak_nodes", "Peak nodes", Unit::Nodes,
     [](const Run&, const MethodCost& cost) { return asFigure(cost.peakNodes); }},
    {"traps", "Traps", Unit::Count,
     [](const Run& run, const MethodCost& cost) { return ifRecorded(run, Recorded::Traps, cost.traps); }},
    {"inlined_calls", "Inlined calls", Unit::Count,
     [](const Run& run, const MethodCost& cost) { return callsWith(run, cost.method, Verdict::Inlined); }},
    {"refused_calls", "Refused calls", Unit::Count,
     [](const Run& run, const MethodCost& cost) { return callsWith(run, cost.method, Verdict::Refused); }},
    {"graal_inlining_considered", "Inlining considered", Unit::Count,
     [](const Run& run, const MethodCost& cost) {
         return metricOfMethod(run, cost.method, metric_names::inliningConsidered); }},
    {"graal_inlining_runs", "Inlining runs", Unit::Count,
     [](const Run& run, const MethodCost& cost) {
         return metricOfMethod(run, cost.method, metric_names::inliningRuns); }},
    {"graal_inlining_performed", "Inlining performed", Unit::Count,
     [](const Run& run, const MethodCost& cost) {
         return metricOfMethod(run, cost.method, metric_names::inliningPerformed); }},
});
// clang-format on

/// The built-in figures that pass the test, then each metric of any run once, by name.
std::vector<TrendFigure> listFigures(std::span<const LabelledRun> runs, std::span<const TrendFigure> builtIn,
                                     const std::function<bool(const Run&, std::string_view)>& recorded,
                                     std::span<const TrendFigure> (RunFigures::*metrics)() const) {
    std::vector<TrendFigure> figures;
    std::ranges::copy_if(builtIn, std::back_inserter(figures), [&](const TrendFigure& figure) {
        return std::ranges::any_of(runs, [&](const LabelledRun& each) { return recorded(*each.run, figure.key); });
    });
    const auto firstMetric = std::ssize(figures);
    absl::flat_hash_set<std::string_view> seen;
    for (const LabelledRun& each : runs) {
        for (const TrendFigure& metric : (each.run->index<RunFigures>().*metrics)()) {
            if (seen.insert(metric.key).second) {
                figures.push_back(metric);
            }
        }
    }
    std::ranges::sort(figures.begin() + firstMetric, figures.end(), {}, &TrendFigure::key);
    return figures;
}

} // namespace

std::span<const TrendFigure> builtInRunFigures() {
    static const std::vector<TrendFigure> figures = [] {
        const Run blank;
        std::vector<TrendFigure> list;
        for (const Total& total : blank.index<Totals>().all()) {
            list.push_back({std::string(total.key), std::string(total.title), total.unit});
        }
        return list;
    }();
    return figures;
}

std::span<const TrendFigure> builtInMethodFigures() {
    static const std::vector<TrendFigure> figures = [] {
        std::vector<TrendFigure> list;
        list.reserve(figuresOfMethods.size());
        for (const MethodFigure& figure : figuresOfMethods) {
            list.push_back({std::string(figure.key), std::string(figure.title), figure.unit});
        }
        return list;
    }();
    return figures;
}

RunFigures::RunFigures(const Run& run) : m_run(run), m_costs(methodCosts(run, {})), m_costOfMethod(run.methods.size()) {
    for (const MethodCost& cost : m_costs) {
        m_costOfMethod[cost.method.index()] = &cost;
    }
    for (const MethodFigure& figure : figuresOfMethods) {
        if (std::ranges::any_of(m_costs, [&](const MethodCost& cost) { return bool(figure.read(run, cost)); })) {
            m_methodKeys.push_back(figure.key);
        }
    }
    for (const NamedMetric& metric : run.index<MetricCatalogue>().all()) {
        const TrendFigure figure{std::string(metric.name), std::string(metric.name), metric.unit};
        // No value is filed under the sum of all timers.
        if (metric.total && metric.name != MetricCatalogue::allTimers) {
            m_runMetrics.push_back(figure);
        }
        if (metric.perCompilation) {
            m_methodMetrics.push_back(figure);
        }
    }
}

bool RunFigures::hasForMethods(std::string_view key) const {
    return std::ranges::count(m_methodKeys, key) != 0;
}

Maybe<double> RunFigures::ofRun(std::string_view key) const {
    const Total* total = m_run.index<Totals>().find(key);
    return total != nullptr ? total->value : metricTotal(m_run, key);
}

Maybe<double> RunFigures::ofMethod(MethodId method, std::string_view key) const {
    const MethodCost* cost = method ? m_costOfMethod[method.index()] : nullptr;
    if (cost == nullptr) {
        return {};
    }
    const auto figure = std::ranges::find(figuresOfMethods, key, &MethodFigure::key);
    return figure != figuresOfMethods.end() ? figure->read(m_run, *cost) : metricOfMethod(m_run, method, key);
}

std::vector<TrendFigure> runFigures(std::span<const LabelledRun> runs) {
    return listFigures(
        runs, builtInRunFigures(),
        [](const Run& run, std::string_view key) { return bool(run.index<Totals>().find(key)->value); },
        &RunFigures::runMetrics);
}

std::vector<TrendFigure> methodFigures(std::span<const LabelledRun> runs) {
    return listFigures(
        runs, builtInMethodFigures(),
        [](const Run& run, std::string_view key) { return run.index<RunFigures>().hasForMethods(key); },
        &RunFigures::methodMetrics);
}

} // namespace jitlens
