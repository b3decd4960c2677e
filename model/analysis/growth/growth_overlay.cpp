#include "analysis/common/chart_parts.h"
#include "analysis/common/not_recorded.h"
#include "analysis/common/selection.h"
#include "analysis/growth/growth.h"

#include <jitlens/model/method_keys.h>
#include <jitlens/model/method_names.h>

#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

struct Curve {
    const LabelledRun* run = nullptr;
    CompilationId compilation;
    std::vector<GrowthStep> steps;
};

/// One place on the common axis, with the step that each curve has there.
struct Station {
    std::string_view name;
    std::vector<std::pair<std::size_t, const GrowthStep*>> steps; ///< by the index of their curve
};

/// The compilation of a method to set beside `model`: of its kind where there is one, and then the largest.
CompilationId counterpartOf(const Run& run, MethodId method, const Compilation& model) {
    const auto fit = [&](CompilationId id) {
        const Compilation& each = run.compilations[id];
        return std::tuple(static_cast<bool>(each.peakNodes), each.osr == model.osr, each.peakNodes);
    };
    const std::vector<CompilationId> ids =
        method ? selectCompilations(run, {.method = method}) : std::vector<CompilationId>();
    return ids.empty() ? CompilationId() : *std::ranges::max_element(ids, {}, fit);
}

/// The first run with node counts picks the method.
std::vector<Curve> curvesOf(std::span<const LabelledRun> runs, const Query& query) {
    const Run* leader = nullptr;
    CompilationId led;
    for (std::size_t index = 0; index < runs.size() && leader == nullptr; ++index) {
        const Run& run = *runs[index].run;
        const std::optional<Query> own = queryForRun(run, query, *runs.front().run);
        led = own ? largestGraph(run, *own) : CompilationId();
        leader = led && run.compilations[led].peakNodes ? &run : nullptr;
    }
    std::vector<Curve> curves;
    for (const LabelledRun& each : leader != nullptr ? runs : runs.first(0)) {
        const Run& run = *each.run;
        const Compilation& model = leader->compilations[led];
        const CompilationId id =
            &run == leader ? led : counterpartOf(run, run.index<MethodKeys>().match(*leader, model.method), model);
        if (std::vector<GrowthStep> steps = id ? growthSteps(run, run.compilations[id]) : std::vector<GrowthStep>();
            !steps.empty()) {
            curves.push_back({&each, id, std::move(steps)});
        }
    }
    return curves;
}

/// Merges a curve's steps into the stations along their longest common sequence of names, as phases repeat a
/// different number of times in each run.
std::vector<Station> merged(std::vector<Station> stations, const Curve& curve, std::size_t curveIndex) {
    constexpr std::size_t largestSearch = 4'000'000;
    const std::size_t rows = stations.size();
    const std::size_t columns = curve.steps.size();
    const auto nameAt = [&curve](std::size_t step) { return stepName(*curve.run->run, curve.steps[step]); };
    const bool searches = rows * columns <= largestSearch;
    std::vector<std::uint16_t> common(searches ? (rows + 1) * (columns + 1) : 0);
    const auto from = [&](std::size_t row, std::size_t column) -> std::uint16_t& {
        return common[row * (columns + 1) + column];
    };
    for (std::size_t row = searches ? rows : 0; row-- > 0;) {
        for (std::size_t column = columns; column-- > 0;) {
            from(row, column) = stations[row].name == nameAt(column)
                                    ? static_cast<std::uint16_t>(from(row + 1, column + 1) + 1)
                                    : std::max(from(row + 1, column), from(row, column + 1));
        }
    }
    std::vector<Station> result;
    for (std::size_t row = 0, column = 0; row < rows || column < columns;) {
        const bool both = row < rows && column < columns;
        const bool same = both && stations[row].name == nameAt(column);
        const bool stationFirst =
            both ? (searches ? from(row + 1, column) >= from(row, column + 1) : rows - row >= columns - column)
                 : row < rows;
        result.push_back(same || stationFirst ? std::move(stations[row++]) : Station{nameAt(column)});
        if (same || !stationFirst) {
            result.back().steps.emplace_back(curveIndex, &curve.steps[column++]);
        }
    }
    return result;
}

/// Runs whose curves are single points are told apart better as bars.
Panel sizePanel(const std::vector<Curve>& curves) {
    Panel panel{.values = {.title = "Live nodes after parsing", .unit = Unit::Nodes},
                .horizontal = curves.size() <= mostRunRows};
    for (const Curve& curve : curves) {
        const Mark size{static_cast<double>(panel.series.size()), static_cast<double>(curve.steps.back().after)};
        const Place place = Place::of(*curve.run->run, curve.compilation);
        panel.series.push_back(
            {.colour = Colour::of(*curve.run), .marks = {size}, .place = [place](std::size_t) { return place; }});
        panel.domain.categories.push_back(curve.run->label);
    }
    return panel;
}

Panel curvePanel(const std::vector<Curve>& curves, const std::vector<Station>& stations) {
    Panel panel{.values = {.title = "Live nodes", .unit = Unit::Nodes}};
    for (const Curve& curve : curves) {
        const Place place = Place::of(*curve.run->run, curve.compilation);
        panel.series.push_back({.name = curve.run->label,
                                .shape = Shape::Line,
                                .colour = Colour::of(*curve.run),
                                .place = [place](std::size_t) { return place; }});
    }
    for (const Station& station : stations) {
        for (const auto& [curve, step] : station.steps) {
            panel.series[curve].marks.push_back(
                {static_cast<double>(panel.domain.categories.size()), static_cast<double>(step->after)});
        }
        panel.domain.categories.emplace_back(station.name);
    }
    // A curve that lies on an earlier one would hide it.
    for (auto series = panel.series.begin(); series != panel.series.end(); ++series) {
        series->dashed = std::any_of(panel.series.begin(), series, [&series](const Series& earlier) {
            return std::ranges::equal(earlier.marks, series->marks, {}, &Mark::value, &Mark::value);
        });
    }
    return panel;
}

} // namespace

std::optional<Chart> growthOverlayChart(std::span<const LabelledRun> runs, const Query& query) {
    const std::vector<Curve> curves = curvesOf(runs, query);
    if (curves.size() < 2) {
        return std::nullopt;
    }
    const auto compilationOf = [](const Curve& curve) -> const Compilation& {
        return curve.run->run->compilations[curve.compilation];
    };
    const Run& first = *curves.front().run->run;
    Chart chart{"Node growth per phase",
                absl::StrFormat("%s in %d runs",
                                first.index<MethodNames>().withoutPackage(compilationOf(curves.front()).method),
                                curves.size())};
    if (curves.size() < runs.size()) {
        chart.note = formatCount(std::ssize(runs) - std::ssize(curves), "run has", "runs have") +
                     " no node counts for this method.";
    }
    PhaseSource richest = PhaseSource::None;
    std::vector<Station> stations;
    for (std::size_t index = 0; index < curves.size(); ++index) {
        richest = std::max(richest, compilationOf(curves[index]).phaseSource);
        stations = merged(std::move(stations), curves[index], index);
    }
    if (stations.size() > mostStepsInFull) {
        const auto changesNothing = [](const Station& station) {
            return std::ranges::all_of(station.steps,
                                       [](const auto& each) { return each.second->change() == MaybeInt(0); });
        };
        stations.erase(std::remove_if(stations.begin() + 1, stations.end(), changesNothing), stations.end());
    }
    chart.panels.push_back(richest == PhaseSource::ParseOnly ? sizePanel(curves) : curvePanel(curves, stations));
    if (richest != PhaseSource::Nodes) {
        chart.title =
            richest == PhaseSource::ParseOnly ? "Node growth while parsing" : "Node growth between checkpoints";
        chart.notRecorded = howToGetNodeCounts(first);
    }
    return chart;
}

} // namespace jitlens
