#include "analysis/common/chart_parts.h"
#include "analysis/common/not_recorded.h"
#include "analysis/common/selection.h"
#include "analysis/costs/costs.h"

#include <jitlens/model/method_index.h>
#include <jitlens/model/method_names.h>

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

/// What some compilations took: one bar.
struct CostBar {
    std::string name;
    std::string detail;
    Place place;
    bool recorded = true;
    PerTier<double> ms{};
    PerTier<double> counts{};

    void add(const Compilation& compilation) {
        ms[compilation.tier] += compilation.duration.valueOr(Millis::zero()).count();
        ++counts[compilation.tier];
    }
    void add(const CostBar& other) {
        for (const Tier tier : allTiers) {
            ms[tier] += other.ms[tier];
            counts[tier] += other.counts[tier];
        }
    }
    double totalMs() const { return std::reduce(ms.begin(), ms.end()); }
    std::int64_t count() const { return std::llround(std::reduce(counts.begin(), counts.end())); }
};

/// What a chart counts, and whether the logs give its time.
struct CostKind {
    bool onlyRecompiles = false;
    bool timed = true;

    std::string_view noun() const { return onlyRecompiles ? "recompile" : "compilation"; }
    bool takes(const Compilation& each) const {
        return onlyRecompiles ? each.recompile && each.finished() : each.began();
    }
    Axis axis() const {
        return timed ? Axis{onlyRecompiles ? "Recompile time" : "Compile time", Unit::Milliseconds}
                     : Axis{onlyRecompiles ? "Recompiles" : "Compilations", Unit::Count};
    }
};

bool hasCompileTimes(const Run& run) {
    return recordsAny(run, &Compilation::duration);
}

Panel stackedByTier(std::vector<CostBar> list, const CostKind& kind, std::string_view optimiser) {
    const auto bars = std::make_shared<const std::vector<CostBar>>(std::move(list));
    Panel panel{.values = kind.axis(), .horizontal = bars->size() <= mostRunRows};
    for (const CostBar& bar : *bars) {
        panel.domain.categories.push_back(bar.recorded ? bar.name : bar.name + " (not recorded)");
    }
    std::vector<double> stacked(bars->size());
    for (const Tier tier : allTiers) {
        Series series{tierLegend(tier, optimiser), Shape::Bars, Colour::of(tier)};
        std::vector<std::size_t> rows;
        for (std::size_t row = 0; row < bars->size(); ++row) {
            const CostBar& bar = (*bars)[row];
            if (bar.counts[tier] > 0) {
                const double base =
                    std::exchange(stacked[row], stacked[row] + (kind.timed ? bar.ms : bar.counts)[tier]);
                series.marks.push_back({static_cast<double>(row), stacked[row], base});
                rows.push_back(row);
            }
        }
        series.label = [bars, rows, tier, kind](std::size_t mark) {
            const CostBar& bar = (*bars)[rows[mark]];
            return (bar.detail.empty() ? bar.name : bar.detail) + "\n" +
                   formatCount(std::llround(bar.counts[tier]), kind.noun());
        };
        series.place = [bars, rows](std::size_t mark) { return (*bars)[rows[mark]].place; };
        if (!rows.empty()) {
            panel.series.push_back(std::move(series));
        }
    }
    Series none{.colour = {Colour::Role::Muted}};
    for (std::size_t row = 0; row < bars->size(); ++row) {
        if ((*bars)[row].recorded && (*bars)[row].count() == 0) {
            none.marks.push_back({static_cast<double>(row), 0});
        }
    }
    if (!none.marks.empty()) {
        panel.series.push_back(std::move(none));
    }
    return panel;
}

enum class CostGroup : std::uint8_t { Package, Class, Method };

/// The costliest first. Each leads to its costliest compilation.
std::vector<CostBar> barsBy(CostGroup group, const Run& run, const std::vector<CompilationId>& ids,
                            const CostKind& kind) {
    const MethodNames& names = run.index<MethodNames>();
    absl::flat_hash_map<std::string_view, std::size_t> rows;
    std::vector<CostBar> bars;
    for (const CompilationId id : ids) {
        const Compilation& compilation = run.compilations[id];
        const MethodId method = compilation.method;
        const std::string_view key = group == CostGroup::Package  ? names.package(method)
                                     : group == CostGroup::Method ? names.full(method)
                                     : method                     ? run.strings[run.methods[method].holder]
                                                                  : "";
        const auto [entry, isNew] = rows.try_emplace(key, bars.size());
        if (isNew) {
            const std::string_view name = group == CostGroup::Package ? key
                                          : group == CostGroup::Class ? names.simpleClass(method)
                                                                      : names.brief(method);
            bars.push_back({std::string(!name.empty()                 ? name
                                        : group == CostGroup::Package ? "(no package)"
                                                                      : "(unknown)"),
                            std::string(key), Place::of(run, id)});
        }
        CostBar& bar = bars[entry->second];
        bar.add(compilation);
        if (compilation.duration > run.compilations[bar.place.compilation].duration) {
            bar.place = Place::of(run, id);
        }
    }
    std::ranges::stable_sort(bars, std::greater(), [&kind](const CostBar& bar) {
        return std::pair(kind.timed ? bar.totalMs() : 0, bar.count());
    });
    return bars;
}

std::vector<CompilationId> costedCompilations(const Run& run, const Query& query, const CostKind& kind) {
    std::vector<CompilationId> ids = selectCompilations(run, query);
    std::erase_if(ids, [&](CompilationId id) { return !kind.takes(run.compilations[id]); });
    return ids;
}

CostBar sumOfBars(std::span<const CostBar> bars) {
    CostBar sum;
    for (const CostBar& bar : bars) {
        sum.add(bar);
    }
    return sum;
}

std::string costSentence(const CostBar& sum, const CostKind& kind) {
    return formatCount(sum.count(), kind.noun()) +
           (kind.timed ? " took " + formatQuantity(sum.totalMs(), Unit::Milliseconds) : "");
}

/// Draws the costliest groups of one run, and says what the others come to.
void addCostliest(Chart& chart, const LabelledRun& run, std::vector<CostBar> bars, const CostKind& kind,
                  CostGroup group) {
    const std::size_t most = kind.onlyRecompiles ? 15 : 10;
    constexpr std::array singular = {"other package", "other class", "other method"};
    constexpr std::array plural = {"other packages", "other classes", "other methods"};
    chart.subtitle = run.label + " · " + costSentence(sumOfBars(bars), kind);
    if (bars.size() > most) {
        const auto index = static_cast<std::size_t>(group);
        chart.note = absl::StrFormat(
            "In %s, %s.",
            formatCount(std::ssize(bars) - static_cast<std::int64_t>(most), singular[index], plural[index]),
            costSentence(sumOfBars(std::span(bars).subspan(most)), kind));
        bars.resize(most);
    }
    chart.panels.push_back(stackedByTier(std::move(bars), kind, optimiserOf(*run.run)));
    if (!kind.timed) {
        chart.notRecorded = logsLack("how long compilations took, so they are counted");
    }
}

void addCostByRun(Chart& chart, std::span<const LabelledRun> runs, const Query& query, bool onlyRecompiles) {
    const CostKind kind{onlyRecompiles,
                        std::ranges::any_of(runs, [](const LabelledRun& each) { return hasCompileTimes(*each.run); })};
    std::vector<CostBar> bars;
    for (const LabelledRun& each : runs) {
        const Run& run = *each.run;
        CostBar bar{each.label,
                    {},
                    {.run = &run, .topic = Topic::Overview},
                    run.records(Recorded::Compilations) && (!kind.timed || hasCompileTimes(run))};
        if (const std::optional<Query> own = bar.recorded ? queryForRun(run, query, *runs.front().run) : std::nullopt) {
            for (const CompilationId id : costedCompilations(run, *own, kind)) {
                bar.add(run.compilations[id]);
            }
        }
        bars.push_back(std::move(bar));
    }
    if (std::ranges::any_of(bars, &CostBar::recorded)) {
        chart.panels.push_back(stackedByTier(std::move(bars), kind, {}));
        if (!kind.timed) {
            chart.notRecorded = logsLack("how long compilations took, so they are counted");
        }
    }
}

} // namespace

Chart compileTimeChart(std::span<const LabelledRun> runs, const Query& query) {
    const Run& run = *runs.front().run;
    const CostKind kind{false, hasCompileTimes(run)};
    Chart chart{"Compile time by run"};
    if (runs.size() > 1) {
        addCostByRun(chart, runs, query, false);
    } else if (const std::vector<CompilationId> ids = costedCompilations(run, query, kind); !ids.empty()) {
        // Where one bar would hold nearly everything, the next finer grouping tells more.
        for (const CostGroup group : {CostGroup::Package, CostGroup::Class, CostGroup::Method}) {
            std::vector<CostBar> bars = barsBy(group, run, ids, kind);
            if (group == CostGroup::Method ||
                (bars.size() > 3 && bars.front().totalMs() <= 0.75 * sumOfBars(bars).totalMs())) {
                constexpr std::array names = {"package", "class", "method"};
                chart.title = kind.axis().title + " by " + names[static_cast<std::size_t>(group)];
                addCostliest(chart, runs.front(), std::move(bars), kind, group);
                break;
            }
        }
    }
    if (chart.panels.empty()) {
        return withNothingToDraw({"Compile time"}, run.records(Recorded::Compilations), logsLack("compilations"));
    }
    return chart;
}

Chart recompileTimeChart(std::span<const LabelledRun> runs, const Query& query) {
    const Run& run = *runs.front().run;
    const CostKind kind{true, hasCompileTimes(run)};
    Chart chart{"Recompile time"};
    if (runs.size() > 1) {
        chart.title = "Recompile time by run";
        addCostByRun(chart, runs, query, true);
    } else if (const std::vector<CompilationId> ids = costedCompilations(run, query, kind); !ids.empty()) {
        chart.title = kind.axis().title + " by method";
        addCostliest(chart, runs.front(), barsBy(CostGroup::Method, run, ids, kind), kind, CostGroup::Method);
    }
    addDagRecompilation(chart, runs);
    if (chart.panels.empty() && run.records(Recorded::Compilations) && recordsRecompiles(run)) {
        chart.note =
            query.filter == Filter() ? "No method was recompiled." : "No method that passes the filter was recompiled.";
    } else if (chart.panels.empty()) {
        chart.notRecorded = logsLack("recompilations; SystemDS reports its own with -stats");
    }
    return chart;
}

} // namespace jitlens
