#include "analysis/common/chart_parts.h"
#include "analysis/common/not_recorded.h"
#include "analysis/common/selection.h"
#include "analysis/growth/growth.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

constexpr std::size_t mostChartedPhases = 12;

/// All runs of one phase of one compiler. Figures leave out the phases nested in it, so they add up.
struct PhaseTotal {
    Compiler compiler = Compiler::Unknown;
    std::string_view name;
    std::int64_t count = 0;
    MaybeMillis time;
    MaybeLong added;
    MaybeLong removed;
    MaybeMillis longest;
    MaybeInt largest;
    CompilationId worst; ///< where it grew the graph most or, without counts, took longest
};

class PhaseAdder {
public:
    explicit PhaseAdder(const Run& run) : m_run(run) {}

    void add(CompilationId id) {
        const Compilation& compilation = m_run.compilations[id];
        m_open.clear();
        for (const PhaseId phase : compilation.phases) {
            addTime(id, m_run.phases[phase]);
        }
        for (const GrowthStep& step : growthSteps(m_run, compilation)) {
            if (step.phase) {
                addNodes(id, step);
            }
        }
    }

    std::vector<PhaseTotal> take() {
        for (PhaseTotal& total : m_totals) {
            // Stamps are rounded, so nested phases can seem to outlast the one around them.
            total.time = total.time ? std::max(total.time, MaybeMillis(Millis::zero())) : total.time;
        }
        std::ranges::stable_sort(m_totals, std::greater(),
                                 [](const PhaseTotal& each) { return std::pair(each.time, each.added); });
        return std::move(m_totals);
    }

private:
    std::size_t indexOf(CompilationId id, const Phase& phase) {
        const Compiler compiler = m_run.compilations[id].compiler;
        const auto [entry, isNew] = m_indices.try_emplace(std::pair(compiler, phase.name), m_totals.size());
        if (isNew) {
            m_totals.push_back({.compiler = compiler, .name = m_run.strings[phase.name], .worst = id});
        }
        return entry->second;
    }

    void addTime(CompilationId id, const Phase& phase) {
        const std::size_t index = indexOf(id, phase);
        PhaseTotal& total = m_totals[index];
        ++total.count;
        total.time += phase.duration;
        if (phase.duration > total.longest) {
            total.longest = phase.duration;
            total.worst = total.largest ? total.worst : id;
        }
        m_open.resize(phase.depth);
        if (phase.duration && !m_open.empty() && m_open.back()) {
            m_totals[*m_open.back()].time += -*phase.duration;
        }
        m_open.push_back(phase.duration ? MaybeLong(static_cast<std::int64_t>(index)) : std::nullopt);
    }

    void addNodes(CompilationId id, const GrowthStep& step) {
        PhaseTotal& total = m_totals[indexOf(id, m_run.phases[step.phase])];
        // Nothing comes before the parser, so all that it leaves is its own.
        const std::int32_t change = step.change().valueOr(step.after);
        total.added += std::max(change, 0);
        total.removed += -std::min(change, 0);
        if (MaybeInt(change) > total.largest) {
            total.largest = change;
            total.worst = id;
        }
    }

    const Run& m_run;
    absl::flat_hash_map<std::pair<Compiler, StringId>, std::size_t> m_indices;
    std::vector<PhaseTotal> m_totals;
    std::vector<MaybeLong> m_open; ///< the totals of the phases around this one, where those have a time
};

std::vector<PhaseTotal> phaseTotalsOf(const Run& run, const Query& query) {
    PhaseAdder adder(run);
    for (const CompilationId id : begunCompilations(run, query)) {
        adder.add(id);
    }
    return adder.take();
}

std::string phaseCategory(const PhaseTotal& total) {
    return total.compiler == Compiler::Unknown ? std::string(total.name)
                                               : absl::StrFormat("%s %s", nameOf(total.compiler), total.name);
}

/// Adds a bar for each phase that `valueOf` gives a value.
template <class ValueOf>
void addPhaseBars(Panel& panel, const Run& run, Series series, const std::vector<PhaseTotal>& totals, ValueOf valueOf) {
    std::vector<PhaseTotal> shown;
    for (std::size_t row = 0; row < totals.size(); ++row) {
        if (const Maybe<double> value = valueOf(totals[row])) {
            series.marks.push_back({static_cast<double>(row), *value});
            shown.push_back(totals[row]);
        }
    }
    series.label = [shown](std::size_t mark) {
        return phaseCategory(shown[mark]) + "\nran " + formatCount(shown[mark].count, "time");
    };
    series.place = [&run, shown](std::size_t mark) { return Place::of(run, shown[mark].worst); };
    if (!shown.empty()) {
        panel.series.push_back(std::move(series));
    }
}

/// Keeps the largest, and gives a panel with their names.
template <class Size>
Panel panelOfLargest(std::vector<PhaseTotal>& totals, const std::string& title, Unit unit, Size size) {
    std::erase_if(totals, [&size](const PhaseTotal& total) { return !size(total); });
    std::ranges::stable_sort(totals, std::greater(), size);
    Panel panel{.title = title, .values = {.unit = unit}, .horizontal = true};
    if (totals.size() > mostChartedPhases) {
        panel.title += absl::StrFormat(": the top %d of %d", mostChartedPhases, totals.size());
        totals.resize(mostChartedPhases);
    }
    std::ranges::transform(totals, std::back_inserter(panel.domain.categories), phaseCategory);
    return panel;
}

Panel phaseTimePanel(const Run& run, std::vector<PhaseTotal> totals) {
    Panel panel =
        panelOfLargest(totals, "Time", Unit::Milliseconds, [](const PhaseTotal& total) { return total.time; });
    addPhaseBars(panel, run, {}, totals, [](const PhaseTotal& total) { return (*total.time).count(); });
    return panel;
}

Panel phaseNodesPanel(const Run& run, std::vector<PhaseTotal> totals) {
    Panel panel = panelOfLargest(totals, "Live nodes, net", Unit::Nodes, [](const PhaseTotal& total) {
        return total.added ? MaybeLong(std::abs(*total.added - *total.removed)) : std::nullopt;
    });
    for (const bool grows : {true, false}) {
        const Series kind{grows ? "Added" : "Removed", Shape::Bars, {grows ? Colour::Role::Bad : Colour::Role::Good}};
        addPhaseBars(panel, run, kind, totals, [grows](const PhaseTotal& total) {
            const auto gain = static_cast<double>(*total.added - *total.removed);
            return (gain >= 0) == grows ? Maybe<double>(gain) : std::nullopt;
        });
    }
    return panel;
}

} // namespace

Table phaseTotalsTable(const Run& run, const Query& query) {
    return TableBuilder<PhaseTotal>("Phases over the whole run", phaseTotalsOf(run, query))
        .column("compiler", "Compiler",
                [](const PhaseTotal& row) {
                    return row.compiler == Compiler::Unknown ? Cell() : Cell(nameOf(row.compiler));
                })
        .column("phase", "Phase", &PhaseTotal::name)
        .column("count", "Runs", &PhaseTotal::count, Unit::Count)
        .column("ms", "Own time", &PhaseTotal::time, Unit::Milliseconds, ColumnStyle::Cost)
        .help("Without the phases nested in it, so that the column adds up.")
        .column("longest_ms", "Longest", &PhaseTotal::longest, Unit::Milliseconds)
        .help("Its longest single run, with the phases nested in it.")
        .column("nodes_added", "Added", &PhaseTotal::added, Unit::Nodes, ColumnStyle::Cost)
        .help("Live nodes gained, summed over the runs of the phase that grew the graph.")
        .column("nodes_removed", "Removed", &PhaseTotal::removed, Unit::Nodes)
        .help("Live nodes lost, summed over the runs of the phase that shrank the graph.")
        .place([&run](const PhaseTotal& row) { return Place::of(run, row.worst); })
        .notRecordedUnless(!run.phases.empty(), howToGetNodeCounts(run))
        .build();
}

Chart phaseTotalsChart(std::span<const LabelledRun> runs, const Query& query) {
    const Run& run = *runs.front().run;
    Chart chart{"Phases over the whole run", firstRunLabel(runs) + " · each without the phases nested in it"};
    const std::vector<PhaseTotal> totals = phaseTotalsOf(run, query);
    chart.panels = {phaseTimePanel(run, totals), phaseNodesPanel(run, totals)};
    std::erase_if(chart.panels, [](const Panel& panel) { return panel.series.empty(); });
    if (chart.panels.empty()) {
        return withNothingToDraw(std::move(chart), !run.phases.empty(), howToGetNodeCounts(run));
    }
    if (!recordsAny(run, [](const Compilation& each) { return each.phaseSource == PhaseSource::Nodes; })) {
        chart.notRecorded = howToGetNodeCounts(run);
    }
    return chart;
}

} // namespace jitlens
