#include "analysis/common/chart_parts.h"
#include "analysis/costs/costs.h"

#include <jitlens/model/totals.h>

namespace jitlens {
namespace {

constexpr const char* predicatesName = "Predicates (PRED)";
constexpr const char* blocksName = "Statement blocks (SB)";
constexpr Colour predicatesColour{Colour::Role::Category, 1};
constexpr Colour blocksColour{Colour::Role::Category, 2};

Maybe<double> totalIn(const LabelledRun& run, std::string_view key) {
    return run.run->index<Totals>().find(key)->value;
}

/// A bar for each run, stacked from these totals; none if no run has any of them.
void addTotalsByRun(Chart& chart, std::span<const LabelledRun> runs, Panel panel,
                    const std::vector<std::pair<std::string_view, Series>>& parts) {
    panel.horizontal = runs.size() <= mostRunRows;
    std::vector<Maybe<double>> stacked(runs.size());
    for (const auto& part : parts) {
        Series series = part.second;
        std::vector<Place> places;
        for (std::size_t row = 0; row < runs.size(); ++row) {
            if (const Maybe<double> value = totalIn(runs[row], part.first)) {
                const double base = stacked[row].valueOr(0);
                series.marks.push_back({static_cast<double>(row), *(stacked[row] += value), base});
                places.push_back({.run = runs[row].run.get(), .topic = Topic::Overview});
            }
        }
        series.place = [places](std::size_t mark) { return places[mark]; };
        if (!places.empty()) {
            panel.series.push_back(std::move(series));
        }
    }
    for (std::size_t row = 0; row < runs.size(); ++row) {
        panel.domain.categories.push_back(runs[row].label + (stacked[row] ? "" : " (not recorded)"));
    }
    if (!panel.series.empty()) {
        chart.panels.push_back(std::move(panel));
    }
}

struct NamedFigure {
    std::string name;
    Colour colour;
    Maybe<double> value;
};

/// A bar for each figure that was recorded.
void addFigures(Chart& chart, Panel panel, const std::vector<NamedFigure>& figures) {
    panel.horizontal = true;
    for (const NamedFigure& figure : figures) {
        if (figure.value) {
            panel.series.push_back(
                {.colour = figure.colour, .marks = {{static_cast<double>(panel.series.size()), *figure.value}}});
            panel.domain.categories.push_back(figure.name);
        }
    }
    if (!panel.series.empty()) {
        chart.panels.push_back(std::move(panel));
    }
}

} // namespace

void addDagRecompilation(Chart& chart, std::span<const LabelledRun> runs) {
    const Panel time{.title = "HOP DAG recompile time", .values = {.unit = Unit::Milliseconds}};
    const Panel counts{.title = "HOP DAGs recompiled", .values = {.unit = Unit::Count}};
    if (runs.size() > 1) {
        addTotalsByRun(chart, runs, time, {{"hop_recompile_ms", {}}});
        addTotalsByRun(chart, runs, counts,
                       {{"hop_recompiled_pred", {predicatesName, Shape::Bars, predicatesColour}},
                        {"hop_recompiled_sb", {blocksName, Shape::Bars, blocksColour}}});
        return;
    }
    const LabelledRun& run = runs.front();
    if (const Maybe<double> spent = totalIn(run, "hop_recompile_ms")) {
        const Maybe<double> whole = metricTotal(*run.run, metric_names::scriptExecutionTime);
        addFigures(chart, time, {{"Recompilation", {}, spent}, {"Whole execution", {Colour::Role::Muted}, whole}});
        if (chart.subtitle.empty()) {
            const bool hasShare = whole > Maybe<double>(0);
            chart.subtitle = run.label + (hasShare ? " · " + formatQuantity(*spent / *whole * 100, Unit::Percent) +
                                                         " of the execution time"
                                                   : "");
        }
    }
    addFigures(chart, counts,
               {{predicatesName, predicatesColour, totalIn(run, "hop_recompiled_pred")},
                {blocksName, blocksColour, totalIn(run, "hop_recompiled_sb")}});
}

} // namespace jitlens
