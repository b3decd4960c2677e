#include "analysis/common/places.h"
#include "analysis/metrics/metric_sums.h"
#include "analysis/metrics/scope_paths.h"

#include <jitlens/model/method_names.h>

namespace jitlens {

Table metricsTable(const Run& run, const Query& query) {
    const NamedMetric* named = query.metric.empty() ? nullptr : run.index<MetricCatalogue>().find(query.metric);
    const std::vector<bool> parts =
        named != nullptr ? partsOf(run, *named) : std::vector<bool>(run.metrics.size(), query.metric.empty());
    const ValueFilter filter(run, query);
    std::vector<const MetricValue*> rows;
    for (const MetricValue& value : run.metricValues) {
        if (filter.keeps(value.compilation) && parts[value.metric.index()]) {
            rows.push_back(&value);
        }
    }
    using Row = const MetricValue*;
    const auto& names = run.index<MethodNames>();
    Table table =
        TableBuilder("Metrics", std::move(rows))
            .column("compile_id", "Id", [&run](Row row) { return compileIdOf(run, row->compilation); })
            .help("The JVM's number for the compilation; none for a stub, or a value of the whole run")
            .column(
                "method", "Method",
                [&run, &names](Row row) {
                    const Compilation* owner = row->compilation ? &run.compilations[row->compilation] : nullptr;
                    return owner == nullptr ? Cell()
                           : owner->method  ? names.full(owner->method)
                                            : run.strings[owner->comment];
                },
                Unit::None, ColumnStyle::Method)
            .column("scope", "Scope",
                    [&run](Row row) {
                        // Empty rather than "not recorded": the value is known to lie outside any scope.
                        Cell path;
                        path.emplace<std::string>(scopePath(run, row->scope));
                        return path;
                    })
            .column("metric", "Metric", [&run](Row row) { return run.strings[run.metrics[row->metric].name]; })
            .column(
                "value", "Value",
                [&run](Row row) { return row->value ? numberCell(row->value) : run.strings[row->text]; }, Unit::Count)
            .column("unit", "Unit", [&run](Row row) { return unitSymbol(run.metrics[row->metric].unit); })
            .place([&run](Row row) {
                return row->compilation && run.compilations[row->compilation].method ? Place::of(run, row->compilation)
                                                                                     : Place();
            })
            .notRecordedUnless(!run.metricValues.empty(), noMetrics(run))
            .build();
    if (!query.metric.empty() && named == nullptr && !table.notRecorded) {
        table.note = unknownMetricNote(query.metric);
    }
    return table;
}

Table metricTotalsTable(const Run& run, const Query& /*query*/) {
    std::vector<const NamedMetric*> rows;
    for (const NamedMetric& metric : run.index<MetricCatalogue>().all()) {
        rows.push_back(&metric);
    }
    using Row = const NamedMetric*;
    return TableBuilder("Metric totals", std::move(rows))
        .column("metric", "Metric", [](Row row) { return row->name; })
        .help("A name that ends in _Accm includes nested timers or trackers; one in _Flat leaves them out")
        .column(
            "total", "Total", [](Row row) { return row->total ? numberCell(row->total) : row->text; }, Unit::Count)
        .help("Over the whole run. Heavy hitters have none, as they overlap")
        .column("unit", "Unit", [](Row row) { return unitSymbol(row->unit); })
        .column("per_compilation", "By compilation", [](Row row) { return row->perCompilation; })
        .column("per_scope", "By scope", [](Row row) { return row->scoped; })
        .notRecordedUnless(!run.metricValues.empty(), noMetrics(run))
        .build();
}

} // namespace jitlens
