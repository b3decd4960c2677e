#include "analysis/metrics/metric_sums.h"
#include "analysis/common/not_recorded.h"
#include "analysis/common/selection.h"

#include <jitlens/model/totals.h>

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_format.h>

#include <algorithm>
#include <cmath>

namespace jitlens {

bool isOwnTimer(const NamedMetric& metric) {
    return metric.unit == Unit::Milliseconds && metric.name.ends_with(ownSuffix);
}

Cell numberCell(Maybe<double> value) {
    const bool whole = value && std::abs(*value) < 9e18 && std::floor(*value) == *value;
    return whole ? Cell(static_cast<std::int64_t>(*value)) : Cell(value);
}

Maybe<double> commonValue(const Run& run, const MetricValue& value) {
    return value.value ? Maybe(inCommonUnit(*value.value, run.metrics[value.metric].unit)) : std::nullopt;
}

std::vector<bool> partsOf(const Run& run, const NamedMetric& metric) {
    std::vector<bool> parts(run.metrics.size());
    for (const MetricId part : metric.parts) {
        parts[part.index()] = true;
    }
    return parts;
}

ValueFilter::ValueFilter(const Run& run, const Query& query)
    : m_keepsAll(!namesMethods(query)), m_kept(selectionMask(run, query)) {}

MetricSums::MetricSums(const Run& run)
    : m_run(&run), m_catalogue(&run.index<MetricCatalogue>()), m_sums(m_catalogue->all().size()) {}

void MetricSums::add(CompilationId compilation) {
    for (const Id<MetricValue> id : m_run->compilations[compilation].metrics) {
        const MetricValue& value = m_run->metricValues[id];
        const std::size_t metric = m_catalogue->indexOf(value.metric);
        if (value.value && !m_sums[metric]) {
            m_recorded.push_back(metric);
        }
        m_sums[metric] += commonValue(*m_run, value);
    }
}

void MetricSums::clear() {
    for (const std::size_t metric : m_recorded) {
        m_sums[metric] = {};
    }
    m_recorded.clear();
}

std::vector<std::size_t> MetricSums::recorded() const {
    std::vector<std::size_t> metrics = m_recorded;
    std::ranges::sort(metrics);
    return metrics;
}

Maybe<double> sumOf(const Run& run, CompilationId compilation, const std::vector<bool>& parts) {
    Maybe<double> sum;
    for (const Id<MetricValue> id : run.compilations[compilation].metrics) {
        if (const MetricValue& value = run.metricValues[id]; parts[value.metric.index()]) {
            sum += commonValue(run, value);
        }
    }
    return sum;
}

std::vector<MeasuredMethod> measuredMethods(const Run& run, const Query& query) {
    std::vector<MeasuredMethod> methods;
    absl::flat_hash_map<MethodId, std::size_t> places;
    for (const CompilationId id : selectCompilations(run, query)) {
        const Compilation& compilation = run.compilations[id];
        if (compilation.method && !compilation.metrics.empty()) {
            const auto [place, added] = places.try_emplace(compilation.method, methods.size());
            if (added) {
                methods.push_back({compilation.method, {}});
            }
            methods[place->second].compilations.push_back(id);
        }
    }
    return methods;
}

const NamedMetric* perCompilationMetric(const Run& run, const Query& query) {
    const auto& catalogue = run.index<MetricCatalogue>();
    const NamedMetric* metric = query.metric.empty() ? catalogue.firstPerCompilation() : catalogue.find(query.metric);
    return metric != nullptr && metric->perCompilation ? metric : nullptr;
}

bool hasCompilationMetrics(const Run& run) {
    return run.index<MetricCatalogue>().firstPerCompilation() != nullptr;
}

NotRecorded noMetrics(const Run& run) {
    return {"This run has no counters or timers. Graal records them with these flags.",
            graalFlags(run, {"Counters=", "Timers=", "MetricsFile=metrics.csv"})};
}

NotRecorded noCompilationMetrics(const Run& run) {
    return {"This run has no metrics of single compilations. Graal records them with these flags.",
            noMetrics(run).flags};
}

Chart withoutCompilationMetric(Chart chart, const Run& run, const Query& query) {
    if (!hasCompilationMetrics(run)) {
        chart.notRecorded = noCompilationMetrics(run);
    } else if (!query.metric.empty() && run.index<MetricCatalogue>().find(query.metric) == nullptr) {
        chart.note = unknownMetricNote(query.metric);
    } else if (perCompilationMetric(run, query) == nullptr) {
        chart.note = absl::StrFormat("%s was recorded only for the run as a whole.", query.metric);
    } else {
        chart.note = "None of these compilations has a value for it.";
    }
    return chart;
}

std::string unknownMetricNote(std::string_view name) {
    return absl::StrFormat("This run has no metric named %s. The table metric-totals lists those that it has.", name);
}

} // namespace jitlens
