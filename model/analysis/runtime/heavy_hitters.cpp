#include <jitlens/model/heavy_hitters.h>
#include <jitlens/model/totals.h>

#include <absl/strings/str_format.h>

#include <map>

namespace jitlens {
namespace {

constexpr std::size_t mostChartedHitters = 20;

struct HeavyHitter {
    std::size_t rank = 0;
    std::string_view name;
    double ms = 0;
    double count = 0;
};

std::vector<HeavyHitter> heavyHittersOf(const Run& run) {
    const auto isHitter = [&](ScopeId scope) {
        const ScopeId parent = scope ? run.scopes[scope].parent : ScopeId();
        return parent && !run.scopes[parent].parent &&
               run.strings[run.scopes[parent].name] == heavy_hitter_names::scope;
    };
    std::map<ScopeId, HeavyHitter> byScope;
    for (const MetricValue& value : run.metricValues) {
        if (!value.value || !isHitter(value.scope)) {
            continue;
        }
        HeavyHitter& hitter = byScope[value.scope];
        hitter.name = run.strings[run.scopes[value.scope].name];
        const Metric& metric = run.metrics[value.metric];
        if (run.strings[metric.name] == heavy_hitter_names::time) {
            hitter.ms += inCommonUnit(*value.value, metric.unit);
        } else if (run.strings[metric.name] == heavy_hitter_names::count) {
            hitter.count += *value.value;
        }
    }
    std::vector<HeavyHitter> hitters;
    for (auto& [scope, hitter] : byScope) {
        hitter.rank = hitters.size() + 1;
        hitters.push_back(hitter);
    }
    return hitters;
}

/// Inside a parallel loop, each worker's copy of a function is named "NAME_tN".
std::string_view withoutWorker(std::string_view name) {
    const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    const bool numbered = stem.size() < name.size() && stem.size() > 2 && stem.ends_with("_t");
    return numbered ? stem.substr(0, stem.size() - 2) : name;
}

using HittersByName = std::map<std::string_view, HeavyHitter>;

HittersByName withWorkersAdded(const std::vector<HeavyHitter>& hitters) {
    HittersByName sums;
    for (const HeavyHitter& hitter : hitters) {
        HeavyHitter& sum = sums[withoutWorker(hitter.name)];
        sum.ms += hitter.ms;
        sum.count += hitter.count;
    }
    return sums;
}

/// By their longest time in any run.
std::vector<std::string> slowestNames(const std::vector<HittersByName>& runs) {
    std::map<std::string_view, double> longest;
    for (const HittersByName& hitters : runs) {
        for (const auto& [name, hitter] : hitters) {
            longest[name] = std::max(longest[name], hitter.ms);
        }
    }
    std::vector<std::string> names;
    names.reserve(longest.size());
    for (const auto& [name, ms] : longest) {
        names.emplace_back(name);
    }
    std::ranges::stable_sort(names, std::greater(), [&](const std::string& name) { return longest.at(name); });
    return names;
}

Series hitterSeries(const HittersByName& hitters, const std::vector<std::string>& names) {
    Series series;
    std::vector<std::string> labels;
    for (std::size_t row = 0; row < names.size(); ++row) {
        if (const auto found = hitters.find(names[row]); found != hitters.end()) {
            series.marks.push_back({static_cast<double>(row), found->second.ms});
            labels.push_back(
                absl::StrFormat("%s, run %s times", names[row], formatQuantity(found->second.count, Unit::Count)));
        }
    }
    series.label = [labels = std::move(labels)](std::size_t mark) { return labels[mark]; };
    return series;
}

NotRecorded heavyHittersNotRecorded() {
    return {"No heavy hitters were recorded. SystemDS lists them when it is run with this option.",
            std::string(systemDsFlags)};
}

constexpr std::string_view overlapNote =
    "Times overlap: a function's includes its instructions, and parallel threads add up.";

} // namespace

Table heavyHittersTable(const Run& run, const Query& /*query*/) {
    std::vector<HeavyHitter> hitters = heavyHittersOf(run);
    const bool recorded = !hitters.empty();
    const auto perCall = [](const HeavyHitter& row) { return row.count > 0 ? Cell(row.ms / row.count) : Cell(); };
    const auto count = [](const HeavyHitter& row) { return static_cast<std::int64_t>(std::min(row.count, 9e18)); };
    Table table = TableBuilder<HeavyHitter>("Heavy hitters", std::move(hitters))
                      .column("rank", "Rank", &HeavyHitter::rank)
                      .column("instruction", "Instruction", &HeavyHitter::name)
                      .help("An instruction or a function. A name that ends in _tN is one worker of a parallel loop")
                      .column("ms", "Time", &HeavyHitter::ms, Unit::Milliseconds, ColumnStyle::Cost)
                      .column("count", "Count", count, Unit::Count)
                      .column("ms_per_call", "Each", perCall, Unit::Milliseconds)
                      .notRecordedUnless(recorded, heavyHittersNotRecorded())
                      .build();
    table.note = recorded ? overlapNote : "";
    return table;
}

Chart heavyHittersChart(std::span<const LabelledRun> runs, const Query& /*query*/) {
    Chart chart{.title = "Heavy hitters"};
    std::vector<HittersByName> hitters;
    for (const LabelledRun& run : runs) {
        hitters.push_back(withWorkersAdded(heavyHittersOf(*run.run)));
    }
    std::vector<std::string> names = slowestNames(hitters);
    if (names.empty()) {
        chart.notRecorded = heavyHittersNotRecorded();
        return chart;
    }
    const bool several = runs.size() > 1;
    chart.subtitle =
        several ? "Time of each instruction in " + formatCount(std::ssize(runs), "run") : runs.front().label;
    if (names.size() > mostChartedHitters) {
        chart.subtitle += absl::StrFormat(": the slowest %d of %d", mostChartedHitters, names.size());
        names.resize(mostChartedHitters);
    }
    chart.note = std::string(overlapNote) + (several ? " Where a run's list lacks a name, its time is unknown." : "");

    Panel panel{
        .domain = {.categories = names}, .values = {.title = "Time", .unit = Unit::Milliseconds}, .horizontal = true};
    for (std::size_t i = 0; i < runs.size(); ++i) {
        Series series = hitterSeries(hitters[i], names);
        if (several) {
            series.name = runs[i].label;
            series.colour = Colour::of(runs[i]);
            series.shape = Shape::Points;
        }
        if (!series.marks.empty()) {
            panel.series.push_back(std::move(series));
        }
    }
    chart.panels.push_back(std::move(panel));
    return chart;
}

} // namespace jitlens
