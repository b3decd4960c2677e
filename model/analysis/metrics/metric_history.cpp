#include "analysis/common/places.h"
#include "analysis/metrics/metric_sums.h"

#include <jitlens/model/method_index.h>
#include <jitlens/model/method_names.h>

#include <absl/strings/str_format.h>

#include <algorithm>

namespace jitlens {
namespace {

struct HistoryStep {
    CompilationId compilation;
    CompilationId previous;
    const NamedMetric* metric = nullptr;
    Maybe<double> value;
    Maybe<double> before;
};

/// All of them, whatever the query picks: a step is measured from the compilation before.
std::vector<CompilationId> measuredHistory(const Run& run, MethodId method) {
    std::vector<CompilationId> history;
    std::ranges::copy_if(run.index<MethodHistories>().of(method), std::back_inserter(history),
                         [&run](CompilationId id) { return !run.compilations[id].metrics.empty(); });
    return history;
}

std::vector<HistoryStep> historySteps(const Run& run, const Query& query) {
    const auto& catalogue = run.index<MetricCatalogue>();
    const NamedMetric* only = catalogue.find(query.metric);
    std::vector<HistoryStep> steps;
    MetricSums now(run);
    MetricSums before(run);
    for (const MeasuredMethod& method : measuredMethods(run, query)) {
        CompilationId previous;
        now.clear();
        for (const CompilationId id : measuredHistory(run, method.method)) {
            std::swap(now, before);
            now.clear();
            now.add(id);
            if (std::ranges::binary_search(method.compilations, id)) {
                for (const std::size_t metric : now.recorded()) {
                    if (query.metric.empty() || &catalogue.all()[metric] == only) {
                        steps.push_back({id, previous, &catalogue.all()[metric], now[metric], before[metric]});
                    }
                }
            }
            previous = id;
        }
    }
    return steps;
}

std::string compilationName(const Compilation& compilation, std::size_t position) {
    const std::string name = compilation.compileId ? absl::StrFormat("id %d", *compilation.compileId)
                                                   : absl::StrFormat("no. %d", position + 1);
    return compilation.osr ? name + " OSR" : name;
}

/// None if no compilation has the metric.
std::optional<Panel> historyPanel(const Run& run, std::span<const CompilationId> history, const NamedMetric& metric) {
    const std::vector<bool> parts = partsOf(run, metric);
    Panel panel{.domain = {.title = "Compilation"}, .values = {.title = std::string(metric.name), .unit = metric.unit}};
    Series bars;
    std::vector<CompilationId> drawn;
    std::vector<std::string> labels;
    Maybe<double> before;
    for (const CompilationId id : history) {
        const std::size_t position = panel.domain.categories.size();
        std::string label = panel.domain.categories.emplace_back(compilationName(run.compilations[id], position));
        const Maybe<double> value = sumOf(run, id, parts);
        if (const Maybe<double> change = value - before) {
            label += absl::StrFormat(": %s%s on the one before", *change < 0 ? "-" : "+",
                                     formatQuantity(std::abs(*change), metric.unit));
        }
        if (value) {
            bars.marks.push_back({.at = static_cast<double>(position), .value = *value});
            drawn.push_back(id);
            labels.push_back(std::move(label));
        }
        before = value;
    }
    if (drawn.empty()) {
        return {};
    }
    bars.label = [labels = std::move(labels)](std::size_t mark) { return labels[mark]; };
    bars.place = [&run, drawn = std::move(drawn)](std::size_t mark) { return Place::of(run, drawn[mark]); };
    panel.series.push_back(std::move(bars));
    return panel;
}

} // namespace

Table metricHistoryTable(const Run& run, const Query& query) {
    using Row = const HistoryStep&;
    const auto& names = run.index<MethodNames>();
    Table table =
        TableBuilder("Metric history", historySteps(run, query))
            .column(
                "method", "Method",
                [&run, &names](Row row) { return names.full(run.compilations[row.compilation].method); }, Unit::None,
                ColumnStyle::Method)
            .column("compile_id", "Id", [&run](Row row) { return run.compilations[row.compilation].compileId; })
            .column("metric", "Metric", [](Row row) { return row.metric->name; })
            .column(
                "value", "Value", [](Row row) { return numberCell(row.value); }, Unit::Count)
            .column("previous_id", "Previous id", [&run](Row row) { return compileIdOf(run, row.previous); })
            .column(
                "previous", "Previous", [](Row row) { return numberCell(row.before); }, Unit::Count)
            .help("In the last earlier compilation of the method that has metrics")
            .column(
                "change", "Change", [](Row row) { return numberCell(row.value - row.before); }, Unit::Count)
            .column("unit", "Unit", [](Row row) { return unitSymbol(row.metric->unit); })
            .place([&run](Row row) { return Place::of(run, row.compilation); })
            .notRecordedUnless(hasCompilationMetrics(run), noCompilationMetrics(run))
            .build();
    if (!query.metric.empty() && run.index<MetricCatalogue>().find(query.metric) == nullptr && !table.notRecorded) {
        table.note = unknownMetricNote(query.metric);
    }
    return table;
}

Chart metricHistoryChart(std::span<const LabelledRun> runs, const Query& query) {
    const Run& run = *runs.front().run;
    Chart chart{.title = "Metric history"};
    const std::vector<MeasuredMethod> methods = measuredMethods(run, query);
    const NamedMetric* metric = perCompilationMetric(run, query);
    if (methods.empty() || metric == nullptr) {
        return withoutCompilationMetric(std::move(chart), run, query);
    }
    const MethodId method = std::ranges::max_element(methods, {}, [](const MeasuredMethod& each) {
                                return each.compilations.size();
                            })->method;
    const std::vector<CompilationId> history = measuredHistory(run, method);
    constexpr std::size_t mostPanels = 3;
    for (const NamedMetric* each :
         query.metric.empty() ? run.index<MetricCatalogue>().headline() : std::vector{metric}) {
        if (std::optional<Panel> panel = historyPanel(run, history, *each); panel && chart.panels.size() < mostPanels) {
            chart.panels.push_back(std::move(*panel));
        }
    }
    if (chart.panels.empty()) {
        return withoutCompilationMetric(std::move(chart), run, query);
    }
    chart.title =
        chart.panels.size() == 1 ? chart.panels.front().values.title + " by compilation" : "Metrics by compilation";
    chart.subtitle = run.index<MethodNames>().full(method);
    for (Panel& panel : std::span(chart.panels).first(chart.panels.size() > 1 ? chart.panels.size() : 0)) {
        panel.title = std::exchange(panel.values.title, {});
        panel.domain.title.clear();
    }
    if (methods.size() > 1) {
        chart.note = absl::StrFormat("Of %d methods, this one was compiled most often.", methods.size());
    }
    return chart;
}

} // namespace jitlens
