#pragma once

#include <jitlens/model/chart.h>

// Views of a run's counters, timers and memory values. `Query::metric` names one, in any case; without it, a view of
// one metric takes the most telling that it can show. Except in `metricsTable`, times are in milliseconds.
namespace jitlens {

/// A metric as the user picks it: all values of one name, whichever unit of time their logs used.
struct NamedMetric {
    std::string_view name;
    Unit unit = Unit::Count;
    std::vector<MetricId> parts;
    Maybe<double> total;   ///< as `metricTotal` gives it; none if it is `ranked`
    std::string_view text; ///< of one that has no number
    bool perCompilation = false;
    bool scoped = false;
    /// Its scopes are the entries of a top list. They may overlap and are not all that there is, so they have no sum.
    bool ranked = false;
};

/// Get it with `run.index<MetricCatalogue>()`.
class MetricCatalogue {
public:
    /// The sum of all timers that leave out nested ones. It is listed where several of them lie in scopes.
    static constexpr std::string_view allTimers = "All _Flat timers";

    explicit MetricCatalogue(const Run& run);

    /// By name.
    std::span<const NamedMetric> all() const { return m_metrics; }
    /// The place in `all` of the metric that a value belongs to.
    std::size_t indexOf(MetricId metric) const { return m_indexes[metric.index()]; }
    /// Null if there is none.
    const NamedMetric* find(std::string_view name) const;
    /// The few that say most about a compilation, best first.
    std::vector<const NamedMetric*> headline() const;
    /// The one to show first in a view by scope, or by compilation; null if there is none.
    const NamedMetric* firstScoped() const;
    const NamedMetric* firstPerCompilation() const;
    bool hasOwnTimers() const;

private:
    std::vector<NamedMetric> m_metrics;
    std::vector<std::size_t> m_indexes;
};

/// Every value, in its log's unit.
Table metricsTable(const Run& run, const Query& query);
/// A row for each metric, in the catalogue's order.
Table metricTotalsTable(const Run& run, const Query& query);

/// The scope tree with one metric's own and total values, costliest first among siblings.
struct ScopeTree {
    Table table;
    std::vector<ScopeId> scopes; ///< of its rows
};
ScopeTree scopeTree(const Run& run, const Query& query);
/// The messages in a scope and below it; with no scope, all.
Table scopeMessagesTable(const Run& run, const Query& query, ScopeId scope);
/// An icicle of the whole tree or of what lies in `focus`; for a ranked metric, a bar for each scope.
/// Each mark's place in `scopes` is [series][mark].
struct ScopeChart {
    Chart chart;
    std::vector<std::vector<ScopeId>> scopes;
};
ScopeChart scopeChart(const Run& run, const Query& query, ScopeId focus = {});

/// A row for each method and metric.
Table methodMetricsTable(const Run& run, const Query& query);
/// A row for each method, and a column for the query's metric and for each whose name holds `search`; with an empty
/// `search`, for the headline ones.
Table methodMetricMatrix(const Run& run, const Query& query, std::string_view search);
Chart topMethodsChart(std::span<const LabelledRun> runs, const Query& query);

/// How each metric moved from one compilation of a method to the next.
Table metricHistoryTable(const Run& run, const Query& query);
Chart metricHistoryChart(std::span<const LabelledRun> runs, const Query& query);

/// The time that each phase took itself, from the "_Flat" timers.
Table phaseTimersTable(const Run& run, const Query& query);
Chart phaseTimersChart(std::span<const LabelledRun> runs, const Query& query);

bool hasCompilationMetrics(const Run& run);
/// Whether the run counts inlining among its metrics, as Graal does.
bool hasInliningCounters(const Run& run);

} // namespace jitlens
