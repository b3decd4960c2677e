#include "analysis/common/chart_parts.h"
#include "analysis/common/not_recorded.h"
#include "analysis/common/selection.h"
#include "analysis/growth/growth.h"

#include <jitlens/model/method_names.h>

#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

using Labels = std::vector<std::string>;

std::function<std::string(std::size_t)> labelsFrom(Labels labels) {
    return [labels = std::move(labels)](std::size_t mark) { return labels[mark]; };
}

std::string stepLabel(const Run& run, const GrowthStep& step) {
    std::string label(stepName(run, step));
    if (step.kind == GrowthStep::Kind::OwnWork) {
        label += ", outside the phases nested in it";
    }
    if (step.outermost != step.phase) {
        label += absl::StrFormat("\nin %s", run.strings[run.phases[step.outermost].name]);
    }
    if (step.kind == GrowthStep::Kind::Phase && run.phases[step.phase].duration) {
        label += "\ntook " + formatQuantity((*run.phases[step.phase].duration).count(), Unit::Milliseconds);
    }
    return label;
}

/// The bars of a waterfall, sorted into a series for each kind.
class Waterfall {
public:
    void add(MaybeInt before, std::int32_t after, std::string label) {
        const std::size_t kind = !before ? 0 : after > *before ? 1 : after < *before ? 2 : 3;
        m_series[kind].marks.push_back({m_count++, static_cast<double>(after), static_cast<double>(before.valueOr(0))});
        m_labels[kind].push_back(std::move(label));
    }

    std::vector<Series> take() {
        std::vector<Series> used;
        for (std::size_t kind = 0; kind < m_series.size(); ++kind) {
            if (!m_labels[kind].empty()) {
                m_series[kind].label = labelsFrom(std::move(m_labels[kind]));
                m_series[kind].changes = kind > 0;
                used.push_back(std::move(m_series[kind]));
            }
        }
        return used;
    }

private:
    std::array<Series, 4> m_series = {
        Series{"Live nodes", Shape::Bars, {Colour::Role::Accent}}, Series{"Added", Shape::Bars, {Colour::Role::Bad}},
        Series{"Removed", Shape::Bars, {Colour::Role::Good}}, Series{"Unchanged", Shape::Bars, {Colour::Role::Muted}}};
    std::array<Labels, 4> m_labels;
    double m_count = 0;
};

Panel waterfallPanel(const Run& run, const std::vector<GrowthStep>& steps) {
    Panel panel{.values = {"Nodes", Unit::Nodes}};
    Waterfall waterfall;
    Series all{
        .name = "All nodes, dead ones too", .shape = Shape::Line, .colour = {Colour::Role::Muted}, .dashed = true};
    for (const GrowthStep& step : steps) {
        if (step.allNodes) {
            all.marks.push_back(
                {static_cast<double>(panel.domain.categories.size()), static_cast<double>(*step.allNodes)});
        }
        panel.domain.categories.emplace_back(stepName(run, step));
        waterfall.add(step.before, step.after, stepLabel(run, step));
    }
    if (steps.size() > 1) {
        panel.domain.categories.emplace_back("(end)");
        waterfall.add({}, steps.back().after, "At the end");
    }
    panel.series = waterfall.take();
    if (!all.marks.empty()) {
        panel.series.push_back(std::move(all));
    }
    return panel;
}

/// A strip above the waterfall that names the outermost phases with several steps.
Panel outerPhasePanel(const Run& run, const std::vector<GrowthStep>& steps, const Axis& domain) {
    Series spans{.shape = Shape::Spans, .colour = {Colour::Role::Muted}};
    Labels names;
    for (std::size_t first = 0, end = 0; first < steps.size(); first = end) {
        while (end < steps.size() && steps[end].outermost == steps[first].outermost) {
            ++end;
        }
        if (steps[first].outermost && end - first > 1) {
            spans.marks.push_back({static_cast<double>(first) - 0.5, 0, 0, static_cast<double>(end) - 0.5});
            names.emplace_back(run.strings[run.phases[steps[first].outermost].name]);
        }
    }
    spans.label = labelsFrom(std::move(names));
    return {.domain = domain, .values = {.hidden = true}, .series = {std::move(spans)}};
}

void addWaterfall(Chart& chart, const Run& run, std::vector<GrowthStep> steps) {
    if (steps.size() > mostStepsInFull) {
        const auto isIdle = [](const GrowthStep& step) { return step.change() == MaybeInt(0); };
        const auto idle = std::ranges::count_if(steps, isIdle);
        if (idle > 0 && static_cast<std::size_t>(idle) < steps.size()) {
            std::erase_if(steps, isIdle);
            chart.note = "Left out: " + formatCount(idle, "phase") + " that did not change the number of live nodes.";
        }
    }
    Panel waterfall = waterfallPanel(run, steps);
    if (Panel outer = outerPhasePanel(run, steps, waterfall.domain); !outer.series.front().marks.empty()) {
        chart.panels.push_back(std::move(outer));
    }
    chart.panels.push_back(std::move(waterfall));
}

/// Where only the parser counts nodes, what can be told is which calls brought them in.
std::optional<Panel> calleePanel(const Run& run, const Compilation& compilation) {
    constexpr std::size_t mostCallees = 8;
    std::vector<CallSiteId> sites;
    for (const CallSiteId id : compilation.callSites) {
        if (run.callSites[id].depth == 1 && run.callSites[id].nodesAdded > MaybeInt(0)) {
            sites.push_back(id);
        }
    }
    if (sites.empty()) {
        return std::nullopt;
    }
    std::ranges::stable_sort(sites, std::greater(), [&run](CallSiteId id) { return run.callSites[id].nodesAdded; });
    sites.resize(std::min(sites.size(), mostCallees));
    Panel panel{.title = "Calls that added the most", .values = {.unit = Unit::Nodes}, .horizontal = true};
    Series bars{.colour = {Colour::Role::Bad}};
    for (const CallSiteId id : sites) {
        const CallSite& site = run.callSites[id];
        bars.marks.push_back({static_cast<double>(bars.marks.size()), static_cast<double>(*site.nodesAdded)});
        panel.domain.categories.push_back(std::string(run.index<MethodNames>().brief(site.callee)) +
                                          (site.bci ? absl::StrFormat(" @%d", *site.bci) : ""));
    }
    bars.place = [&run, sites](std::size_t mark) { return Place::of(run, sites[mark]); };
    panel.series.push_back(std::move(bars));
    return panel;
}

void addParseSize(Chart& chart, const Run& run, const Compilation& compilation, const GrowthStep& parsed) {
    Panel size{.title = "After parsing",
               .domain = {.categories = {"Live nodes"}},
               .values = {.unit = Unit::Nodes},
               .horizontal = true};
    size.series.push_back({.marks = {{0, static_cast<double>(parsed.after)}}});
    if (parsed.allNodes) {
        size.domain.categories.emplace_back("All nodes, dead ones too");
        size.series.push_back({.colour = {Colour::Role::Muted}, .marks = {{1, static_cast<double>(*parsed.allNodes)}}});
    }
    chart.panels.push_back(std::move(size));
    if (std::optional<Panel> callees = calleePanel(run, compilation)) {
        Axis& values = chart.panels.back().values;
        callees->values.reach = std::max(parsed.allNodes.valueOr(0), parsed.after);
        values.hidden = true;
        chart.panels.push_back(*std::move(callees));
    }
}

void addPhaseTimes(Chart& chart, const Run& run, const Compilation& compilation) {
    Panel panel{.values = {.title = "Time", .unit = Unit::Milliseconds}, .horizontal = true};
    Series outer{.name = "Phase", .colour = Colour::of(compilation.tier)};
    Series nested{.name = "Nested in the one above", .colour = {Colour::Role::Muted}};
    for (const PhaseId id : compilation.phases) {
        const Phase& phase = run.phases[id];
        if (phase.duration) {
            const auto row = static_cast<double>(panel.domain.categories.size());
            (phase.depth == 0 ? outer : nested).marks.push_back({row, (*phase.duration).count()});
            panel.domain.categories.push_back(
                std::string(3 * std::size_t{phase.depth}, ' ').append(run.strings[phase.name]));
        }
    }
    if (panel.domain.categories.empty()) {
        return;
    }
    outer.name = nested.marks.empty() ? "" : outer.name;
    panel.series.push_back(std::move(outer));
    if (!nested.marks.empty()) {
        panel.series.push_back(std::move(nested));
    }
    chart.title = "Time per phase";
    chart.panels.push_back(std::move(panel));
}

std::string growthSubtitle(const Run& run, const Compilation& compilation) {
    std::string subtitle = absl::StrFormat("%s · %s", run.index<MethodNames>().withoutPackage(compilation.method),
                                           compilationFacts(compilation));
    if (compilation.peakNodes && compilation.phaseSource != PhaseSource::ParseOnly) {
        subtitle += " · at most " + formatCount(*compilation.peakNodes, "live node");
    }
    return subtitle;
}

Chart growthOf(const Run& run, CompilationId id) {
    Chart chart{"Node growth per phase"};
    if (!id) {
        return withNothingToDraw(std::move(chart), !run.compilations.empty(), howToGetNodeCounts(run));
    }
    const Compilation& compilation = run.compilations[id];
    chart.subtitle = growthSubtitle(run, compilation);
    const std::vector<GrowthStep> steps = growthSteps(run, compilation);
    if (steps.empty()) {
        addPhaseTimes(chart, run, compilation);
    } else if (compilation.phaseSource == PhaseSource::ParseOnly) {
        chart.title = "Node growth while parsing";
        addParseSize(chart, run, compilation, steps.back());
    } else {
        addWaterfall(chart, run, steps);
        if (!compilation.peakNodes) {
            for (Series& series : chart.panels.back().series) {
                series.name = series.name == "Live nodes" ? "All nodes" : series.name;
            }
            chart.note = "The log has no live counts: these are all nodes, dead ones included.";
        }
    }
    if (compilation.phaseSource == PhaseSource::Checkpoints) {
        chart.title = "Node growth between checkpoints";
        chart.note = "The graph was measured at these checkpoints only: each bar covers many phases.";
    }
    if (!compilation.began()) {
        chart.note = "No compiler worked on this, so it has no phases.";
    } else if (compilation.compiler == Compiler::C1 &&
               recordsAny(run, [](const Compilation& each) { return each.phaseSource == PhaseSource::Nodes; })) {
        chart.note = "C1 counts no nodes. The optimising compiler's compilations in this run have them.";
    } else if (steps.empty() && compilation.phaseSource == PhaseSource::Nodes) {
        chart.note = "The compilation ended before any phase did.";
    } else if (compilation.phaseSource != PhaseSource::Nodes) {
        chart.notRecorded = howToGetNodeCounts(run);
    }
    return chart;
}

} // namespace

Chart nodeGrowthChart(std::span<const LabelledRun> runs, const Query& query) {
    if (runs.size() == 1) {
        return growthOf(*runs.front().run, largestGraph(*runs.front().run, query));
    }
    if (std::optional<Chart> overlay = growthOverlayChart(runs, query)) {
        return *std::move(overlay);
    }
    // With no two curves to overlay, the run that tells the most is shown alone.
    const LabelledRun* best = runs.data();
    CompilationId bestId;
    for (const LabelledRun& each : runs) {
        const std::optional<Query> own = queryForRun(*each.run, query, *runs.front().run);
        const CompilationId id = own ? largestGraph(*each.run, *own) : CompilationId();
        if (id && (!bestId || each.run->compilations[id].phaseSource > best->run->compilations[bestId].phaseSource)) {
            best = &each;
            bestId = id;
        }
    }
    Chart chart = growthOf(*best->run, bestId);
    chart.subtitle += absl::StrFormat("%s%s only", chart.subtitle.empty() ? "" : " · ", best->label);
    return chart;
}

} // namespace jitlens
