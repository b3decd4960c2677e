#pragma once

#include <jitlens/model/metric_views.h>

// What the views of metrics share.
namespace jitlens {

inline constexpr std::string_view ownSuffix = "_Flat";

bool isOwnTimer(const NamedMetric& metric);
/// A whole number where it is one, so that a counter never reads "26.0".
Cell numberCell(Maybe<double> value);
Maybe<double> commonValue(const Run& run, const MetricValue& value);
/// By MetricId: whether it is part of the metric.
std::vector<bool> partsOf(const Run& run, const NamedMetric& metric);

/// Which values a query keeps. One that covers the whole run passes only if the query picks no compilations.
class ValueFilter {
public:
    ValueFilter(const Run& run, const Query& query);

    bool keeps(CompilationId compilation) const { return compilation ? m_kept[compilation.index()] : m_keepsAll; }

private:
    bool m_keepsAll;
    std::vector<bool> m_kept;
};

/// The sums of one or more compilations for every metric, over all scopes.
class MetricSums {
public:
    explicit MetricSums(const Run& run);

    void add(CompilationId compilation);
    void clear();
    /// By place in the catalogue.
    Maybe<double> operator[](std::size_t metric) const { return m_sums[metric]; }
    /// The metrics that have a sum, in the catalogue's order.
    std::vector<std::size_t> recorded() const;

private:
    const Run* m_run;
    const MetricCatalogue* m_catalogue;
    std::vector<Maybe<double>> m_sums;
    std::vector<std::size_t> m_recorded;
};

/// One metric of one compilation, over all scopes. `parts` is from `partsOf`.
Maybe<double> sumOf(const Run& run, CompilationId compilation, const std::vector<bool>& parts);

struct MeasuredMethod {
    MethodId method;
    std::vector<CompilationId> compilations;
};
/// The methods of the query's compilations that have metrics, in order of their first.
std::vector<MeasuredMethod> measuredMethods(const Run& run, const Query& query);

/// The query's metric if it has values for compilations, or the first to show if the query names none.
const NamedMetric* perCompilationMetric(const Run& run, const Query& query);
NotRecorded noMetrics(const Run& run);
NotRecorded noCompilationMetrics(const Run& run);
/// Why a view by compilation has nothing to draw for this query.
Chart withoutCompilationMetric(Chart chart, const Run& run, const Query& query);
std::string unknownMetricNote(std::string_view name);

} // namespace jitlens
