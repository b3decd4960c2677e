#include "analysis/common/not_recorded.h"
#include "analysis/common/selection.h"
#include "analysis/metrics/metric_sums.h"

#include <absl/strings/str_format.h>

#include <algorithm>

namespace jitlens {
namespace {

struct TimerRow {
    std::string phase;
    std::string_view metric;
    double ms = 0;
    double share = 0; ///< in percent
    Maybe<double> runs;
};

/// By place in the catalogue: the run's totals, or the sums of the compilations that the query picks.
std::vector<Maybe<double>> sumsFor(const Run& run, const Query& query) {
    const bool wholeRun = query.filter == Filter() && !namesMethods(query);
    MetricSums picked(run);
    if (!wholeRun) {
        for (const CompilationId id : selectCompilations(run, query)) {
            picked.add(id);
        }
    }
    std::vector<Maybe<double>> sums;
    for (const NamedMetric& metric : run.index<MetricCatalogue>().all()) {
        sums.push_back(wholeRun ? metric.total : picked[sums.size()]);
    }
    return sums;
}

std::vector<TimerRow> timerRows(const Run& run, const Query& query) {
    const auto& catalogue = run.index<MetricCatalogue>();
    const std::span<const NamedMetric> metrics = catalogue.all();
    const std::vector<Maybe<double>> sums = sumsFor(run, query);
    std::vector<TimerRow> rows;
    double whole = 0;
    for (std::size_t index = 0; index < metrics.size(); ++index) {
        const std::string_view name = metrics[index].name;
        if (!isOwnTimer(metrics[index]) || !sums[index]) {
            continue;
        }
        TimerRow row{
            .phase = std::string(name.substr(0, name.size() - ownSuffix.size())), .metric = name, .ms = *sums[index]};
        if (constexpr std::string_view frontEnd = "PhaseTime_"; name.starts_with(frontEnd)) {
            row.phase.erase(0, frontEnd.size());
            const std::string counter = "PhaseCount_" + row.phase;
            const auto runs = std::ranges::lower_bound(metrics, counter, {}, &NamedMetric::name);
            if (runs != metrics.end() && runs->name == counter) {
                row.runs = sums[static_cast<std::size_t>(runs - metrics.begin())];
            }
        } else if (constexpr std::string_view backEnd = "LIRPhaseTime_"; name.starts_with(backEnd)) {
            row.phase.replace(0, backEnd.size(), "LIR ");
        }
        whole += row.ms;
        rows.push_back(std::move(row));
    }
    for (TimerRow& row : rows) {
        row.share = whole > 0 ? 100 * row.ms / whole : 0;
    }
    std::ranges::stable_sort(rows, std::greater(), &TimerRow::ms);
    return rows;
}

NotRecorded noTimers(const Run& run) {
    return {"This run has no phase timers. Graal records them with these flags.",
            graalFlags(run, {"Timers=", "MetricsFile=metrics.csv"})};
}

} // namespace

Table phaseTimersTable(const Run& run, const Query& query) {
    return TableBuilder("Time per phase", timerRows(run, query))
        .column("phase", "Phase", &TimerRow::phase)
        .column("ms", "Own time", &TimerRow::ms, Unit::Milliseconds, ColumnStyle::Cost)
        .help("Over all runs of the phase, without the nested phases that have a timer of their own")
        .column("percent", "Share", &TimerRow::share, Unit::Percent)
        .column(
            "runs", "Runs", [](const TimerRow& row) { return numberCell(row.runs); }, Unit::Count)
        .help("How often the phase ran, on the graphs of callees too")
        .column("metric", "Metric", &TimerRow::metric, Unit::None, ColumnStyle::Hidden)
        .notRecordedUnless(run.index<MetricCatalogue>().hasOwnTimers(), noTimers(run))
        .build();
}

Chart phaseTimersChart(std::span<const LabelledRun> runs, const Query& query) {
    constexpr std::size_t mostPhases = 15;
    const Run& run = *runs.front().run;
    Chart chart{.title = "Time per phase"};
    const std::vector<TimerRow> rows = timerRows(run, query);
    if (!run.index<MetricCatalogue>().hasOwnTimers()) {
        chart.notRecorded = noTimers(run);
        return chart;
    }
    if (rows.empty()) {
        chart.note = "None of these compilations has timers.";
        return chart;
    }
    Panel panel{.values = {.title = "Own time", .unit = Unit::Milliseconds}, .horizontal = true};
    Series bars;
    double shown = 0;
    for (const TimerRow& row : std::span(rows).first(std::min(rows.size(), mostPhases))) {
        bars.marks.push_back({.at = static_cast<double>(bars.marks.size()), .value = row.ms});
        panel.domain.categories.push_back(row.phase);
        shown += row.share;
    }
    chart.subtitle = absl::StrFormat("%d of %s, with %.0f %% of the time; nested phases are left out of each",
                                     bars.marks.size(), formatCount(std::ssize(rows), "timer"), shown);
    panel.series.push_back(std::move(bars));
    chart.panels.push_back(std::move(panel));
    return chart;
}

} // namespace jitlens
