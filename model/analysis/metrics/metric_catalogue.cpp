#include "analysis/metrics/metric_sums.h"

#include <jitlens/model/heavy_hitters.h>

#include <absl/strings/match.h>

#include <algorithm>
#include <map>

namespace jitlens {
namespace {

Unit commonUnitOf(Unit unit) {
    const bool time = unit == Unit::Nanoseconds || unit == Unit::Microseconds || unit == Unit::Seconds;
    return time ? Unit::Milliseconds : unit;
}

struct MetricTally {
    Maybe<double> runWide;
    Maybe<double> overCompilations;
    StringId text;
    bool scoped = false;
};

std::vector<MetricTally> tallyMetrics(const Run& run) {
    std::vector<MetricTally> tallies(run.metrics.size());
    for (const MetricValue& value : run.metricValues) {
        MetricTally& tally = tallies[value.metric.index()];
        (value.compilation ? tally.overCompilations : tally.runWide) += commonValue(run, value);
        tally.scoped = tally.scoped || (value.scope && value.value);
        tally.text = tally.text ? tally.text : value.text;
    }
    return tallies;
}

void summarise(NamedMetric& metric, const Run& run, const std::vector<MetricTally>& tallies) {
    MetricTally sum;
    for (const MetricId part : metric.parts) {
        const MetricTally& tally = tallies[part.index()];
        sum.runWide += tally.runWide;
        sum.overCompilations += tally.overCompilations;
        metric.scoped = metric.scoped || tally.scoped;
        metric.text = metric.text.empty() ? run.strings[tally.text] : metric.text;
    }
    metric.ranked = metric.name.ends_with(heavy_hitter_names::time) || metric.name.ends_with(heavy_hitter_names::count);
    metric.total = metric.ranked ? std::nullopt : std::max(sum.runWide, sum.overCompilations);
    metric.perCompilation = static_cast<bool>(sum.overCompilations);
}

/// The first with a total above zero, failing that the first at all.
const NamedMetric* firstWith(std::span<const NamedMetric> metrics, bool NamedMetric::*property) {
    const auto best = std::ranges::max_element(
        metrics, {}, [&](const NamedMetric& each) { return std::pair(each.*property, each.total > 0.0); });
    return best != metrics.end() && (*best).*property ? &*best : nullptr;
}

} // namespace

MetricCatalogue::MetricCatalogue(const Run& run) : m_indexes(run.metrics.size()) {
    std::map<std::pair<std::string_view, Unit>, std::vector<MetricId>> parts;
    for (const MetricId id : run.metrics.ids()) {
        parts[{run.strings[run.metrics[id].name], commonUnitOf(run.metrics[id].unit)}].push_back(id);
    }
    const std::vector<MetricTally> tallies = tallyMetrics(run);
    NamedMetric timers{.name = allTimers, .unit = Unit::Milliseconds};
    for (auto& [key, ids] : parts) {
        NamedMetric metric{.name = key.first, .unit = key.second, .parts = std::move(ids)};
        summarise(metric, run, tallies);
        if (isOwnTimer(metric) && metric.scoped) {
            timers.parts.insert(timers.parts.end(), metric.parts.begin(), metric.parts.end());
        }
        m_metrics.push_back(std::move(metric));
    }
    if (timers.parts.size() > 1) {
        summarise(timers, run, tallies);
        timers.perCompilation = false; // no value is filed under it
        m_metrics.insert(std::ranges::lower_bound(m_metrics, allTimers, {}, &NamedMetric::name), std::move(timers));
    }
    for (std::size_t index = 0; index < m_metrics.size(); ++index) {
        for (const MetricId part : m_metrics[index].parts) {
            if (run.strings[run.metrics[part].name] == m_metrics[index].name) {
                m_indexes[part.index()] = index;
            }
        }
    }
}

const NamedMetric* MetricCatalogue::find(std::string_view name) const {
    auto found = std::ranges::find(m_metrics, name, &NamedMetric::name);
    if (found == m_metrics.end()) {
        found = std::ranges::find_if(m_metrics, [&](const NamedMetric& each) {
            return absl::EqualsIgnoreCase({each.name.data(), each.name.size()}, {name.data(), name.size()});
        });
    }
    return found == m_metrics.end() ? nullptr : &*found;
}

std::vector<const NamedMetric*> MetricCatalogue::headline() const {
    std::vector<const NamedMetric*> metrics;
    for (const std::string_view name :
         {"CompilationTime_Accm", "FinalNodeCount", "InliningPerformed", "InstalledCodeSize", "InliningConsidered",
          "BytecodesParsed", "OptimizationEvents"}) {
        if (const NamedMetric* metric = find(name); metric != nullptr && metric->perCompilation) {
            metrics.push_back(metric);
        }
    }
    if (const NamedMetric* first = firstWith(m_metrics, &NamedMetric::perCompilation);
        first != nullptr && metrics.empty()) {
        metrics.push_back(first);
    }
    return metrics;
}

const NamedMetric* MetricCatalogue::firstScoped() const {
    for (const NamedMetric* metric : {find(allTimers), firstPerCompilation()}) {
        if (metric != nullptr && metric->scoped) {
            return metric;
        }
    }
    const auto time = std::ranges::find_if(
        m_metrics, [](const NamedMetric& each) { return each.scoped && each.unit == Unit::Milliseconds; });
    return time != m_metrics.end() ? &*time : firstWith(m_metrics, &NamedMetric::scoped);
}

const NamedMetric* MetricCatalogue::firstPerCompilation() const {
    const std::vector<const NamedMetric*> metrics = headline();
    return metrics.empty() ? nullptr : metrics.front();
}

bool MetricCatalogue::hasOwnTimers() const {
    return std::ranges::any_of(m_metrics, isOwnTimer);
}

} // namespace jitlens
