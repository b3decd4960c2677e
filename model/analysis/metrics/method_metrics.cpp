#include "analysis/metrics/metric_sums.h"

#include <jitlens/model/method_names.h>

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>

#include <algorithm>

namespace jitlens {
namespace {

struct MethodSums {
    MethodId method;
    std::vector<Maybe<double>> values;
};

/// Largest first by the first metric.
std::vector<MethodSums> sumByMethod(const Run& run, const Query& query, std::span<const NamedMetric* const> metrics) {
    const NamedMetric* catalogueStart = run.index<MetricCatalogue>().all().data();
    std::vector<MethodSums> rows;
    MetricSums sums(run);
    for (const MeasuredMethod& method : measuredMethods(run, query)) {
        sums.clear();
        for (const CompilationId id : method.compilations) {
            sums.add(id);
        }
        rows.push_back({method.method, {}});
        for (const NamedMetric* metric : metrics) {
            rows.back().values.push_back(sums[static_cast<std::size_t>(metric - catalogueStart)]);
        }
    }
    if (!metrics.empty()) {
        std::ranges::stable_sort(rows, std::greater(), [](const MethodSums& row) { return row.values.front(); });
    }
    return rows;
}

std::vector<const NamedMetric*> matrixMetrics(const Run& run, const Query& query, std::string_view search) {
    const auto& catalogue = run.index<MetricCatalogue>();
    std::vector<const NamedMetric*> metrics = search.empty() ? catalogue.headline() : std::vector<const NamedMetric*>();
    const std::string wanted = absl::AsciiStrToLower(std::string(search));
    for (const NamedMetric& metric : catalogue.all()) {
        if (!search.empty() && metric.perCompilation &&
            absl::AsciiStrToLower(std::string(metric.name)).find(wanted) != std::string::npos) {
            metrics.push_back(&metric);
        }
    }
    if (const NamedMetric* first = perCompilationMetric(run, query)) {
        std::erase(metrics, first);
        metrics.insert(metrics.begin(), first);
    }
    constexpr std::size_t unsearchedColumns = 3;
    metrics.resize(search.empty() ? std::min(metrics.size(), unsearchedColumns) : metrics.size());
    return metrics;
}

} // namespace

Table methodMetricsTable(const Run& run, const Query& query) {
    struct Row {
        MethodId method;
        std::size_t compilations = 0;
        const NamedMetric* metric = nullptr;
        Maybe<double> total;
    };
    const auto& catalogue = run.index<MetricCatalogue>();
    const NamedMetric* only = catalogue.find(query.metric);
    std::vector<Row> rows;
    MetricSums sums(run);
    for (const MeasuredMethod& method : measuredMethods(run, query)) {
        sums.clear();
        for (const CompilationId id : method.compilations) {
            sums.add(id);
        }
        for (const std::size_t metric : sums.recorded()) {
            if (query.metric.empty() || &catalogue.all()[metric] == only) {
                rows.push_back({method.method, method.compilations.size(), &catalogue.all()[metric], sums[metric]});
            }
        }
    }
    if (only != nullptr) {
        std::ranges::stable_sort(rows, std::greater(), &Row::total);
    }
    const auto& names = run.index<MethodNames>();
    Table table = TableBuilder("Metrics by method", std::move(rows))
                      .column(
                          "method", "Method", [&names](const Row& row) { return names.full(row.method); }, Unit::None,
                          ColumnStyle::Method)
                      .column("compilations", "Compilations", &Row::compilations, Unit::Count)
                      .column("metric", "Metric", [](const Row& row) { return row.metric->name; })
                      .column(
                          "total", "Total", [](const Row& row) { return numberCell(row.total); }, Unit::Count)
                      .column("unit", "Unit", [](const Row& row) { return unitSymbol(row.metric->unit); })
                      .place([&run](const Row& row) { return Place::of(run, row.method); })
                      .notRecordedUnless(hasCompilationMetrics(run), noCompilationMetrics(run))
                      .build();
    if (!query.metric.empty() && only == nullptr && !table.notRecorded) {
        table.note = unknownMetricNote(query.metric);
    }
    return table;
}

Table methodMetricMatrix(const Run& run, const Query& query, std::string_view search) {
    constexpr std::size_t mostColumns = 24;
    std::vector<const NamedMetric*> metrics = matrixMetrics(run, query, search);
    const std::size_t matching = metrics.size();
    metrics.resize(std::min(matching, mostColumns));

    const auto& names = run.index<MethodNames>();
    TableBuilder builder("Methods by metric", sumByMethod(run, query, metrics));
    builder
        .column(
            "method", "Method", [&names](const MethodSums& row) { return names.full(row.method); }, Unit::None,
            ColumnStyle::Method)
        .place([&run](const MethodSums& row) { return Place::of(run, row.method); })
        .notRecordedUnless(hasCompilationMetrics(run), noCompilationMetrics(run));
    for (std::size_t column = 0; column < metrics.size(); ++column) {
        const std::string name(metrics[column]->name);
        builder
            .column(
                name, name, [column](const MethodSums& row) { return numberCell(row.values[column]); },
                metrics[column]->unit, ColumnStyle::Cost)
            .help(name + ", summed over the method's compilations");
    }
    Table table = builder.build();
    if (matching > mostColumns) {
        table.note = absl::StrFormat("These are the first %d of %d matching metrics.", mostColumns, matching);
    }
    return table;
}

Chart topMethodsChart(std::span<const LabelledRun> runs, const Query& query) {
    constexpr std::size_t mostMethods = 12;
    const Run& run = *runs.front().run;
    const NamedMetric* metric = perCompilationMetric(run, query);
    Chart chart{.title = metric != nullptr ? absl::StrFormat("Top methods by %s", metric->name) : "Top methods"};
    std::vector<MethodSums> rows;
    if (metric != nullptr) {
        rows = sumByMethod(run, query, {&metric, 1});
        std::erase_if(rows, [](const MethodSums& row) { return !row.values.front(); });
    }
    if (rows.empty()) {
        return withoutCompilationMetric(std::move(chart), run, query);
    }
    chart.subtitle = absl::StrFormat("%d of %s, each summed over its compilations", std::min(rows.size(), mostMethods),
                                     formatCount(std::ssize(rows), "method"));
    rows.resize(std::min(rows.size(), mostMethods));

    const auto& names = run.index<MethodNames>();
    Panel panel{.values = {.title = std::string(metric->name), .unit = metric->unit}, .horizontal = true};
    Series bars{.label = [&names, rows](std::size_t mark) { return std::string(names.full(rows[mark].method)); },
                .place = [&run, rows](std::size_t mark) { return Place::of(run, rows[mark].method); }};
    for (const MethodSums& row : rows) {
        bars.marks.push_back({.at = static_cast<double>(bars.marks.size()), .value = *row.values.front()});
        panel.domain.categories.emplace_back(names.withoutPackage(row.method));
    }
    panel.series.push_back(std::move(bars));
    chart.panels.push_back(std::move(panel));
    return chart;
}

} // namespace jitlens
