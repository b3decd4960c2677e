#include "analysis/areas.h"
#include "analysis/common/chart_parts.h"

#include <jitlens/model/metric_views.h>

namespace jitlens {
namespace {

Chart wholeScopeChart(std::span<const LabelledRun> runs, const Query& query) {
    return scopeChart(*runs.front().run, query).chart;
}

/// Among several runs, a chart of one must say which.
template <auto MakeChart>
Chart ofFirstRun(std::span<const LabelledRun> runs, const Query& query) {
    Chart chart = MakeChart(runs, query);
    if (runs.size() > 1) {
        chart.subtitle = firstRunLabel(runs) + (chart.subtitle.empty() ? "" : " · ") + chart.subtitle;
    }
    return chart;
}

} // namespace

void addMetricsViews(Views& views) {
    views.tables.insert(
        views.tables.end(),
        {{"metrics", "Every counter, timer and memory value, in its log's unit", metricsTable},
         {"metric-totals", "Each metric over the whole run", metricTotalsTable},
         {"method-metrics", "Each metric of each method, summed over its compilations", methodMetricsTable},
         {"metric-history", "How each metric moved from one compilation of a method to the next", metricHistoryTable},
         {"phase-timers", "The time that each phase took itself, from the _Flat timers", phaseTimersTable},
         {"scopes", "The scope tree with the own and total values of one metric",
          [](const Run& run, const Query& query) { return scopeTree(run, query).table; }},
         {"scope-messages", "What the compiler logged, with its scope",
          [](const Run& run, const Query& query) { return scopeMessagesTable(run, query, {}); }}});
    views.charts.insert(
        views.charts.end(),
        {{"scopes", "An icicle of one metric over the scope tree", ofFirstRun<wholeScopeChart>},
         {"top-methods", "The methods with the most of one metric", ofFirstRun<topMethodsChart>},
         {"metric-history", "A metric over the compilations of one method", ofFirstRun<metricHistoryChart>},
         {"phase-timers", "The phases that took the most time themselves", ofFirstRun<phaseTimersChart>}});
}

} // namespace jitlens
