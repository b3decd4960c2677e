#include "analysis/areas.h"
#include "analysis/common/selection.h"
#include "analysis/methods/methods.h"
#include "analysis/trends/figures.h"

#include <jitlens/model/method_keys.h>

#include <absl/strings/str_format.h>

#include <algorithm>

namespace jitlens {
namespace {

/// The compiled methods that a query names, costliest first.
std::vector<MethodId> methodsAskedFor(const Run& run, const Query& query) {
    std::vector<bool> asked(run.methods.size());
    for (const CompilationId id : selectCompilations(run, query)) {
        if (const MethodId method = run.compilations[id].method) {
            asked[method.index()] = true;
        }
    }
    std::vector<MethodId> methods;
    for (const MethodCost& cost : run.index<RunFigures>().compiledMethods()) {
        if (asked[cost.method.index()]) {
            methods.push_back(cost.method);
        }
    }
    return methods;
}

Chart trendView(std::span<const LabelledRun> runs, const Query& query) {
    if (!namesMethods(query)) {
        return trendChart(trendOf(runs, query.metric));
    }
    for (const LabelledRun& each : runs.first(query.method || query.compilation ? 1 : runs.size())) {
        const std::vector<MethodId> methods = methodsAskedFor(*each.run, query);
        if (methods.empty()) {
            continue;
        }
        const MethodId method = bestFit(*each.run, methods, query.filter.methodText);
        Trend trend = trendOf(runs, query.metric, Place::of(*each.run, method));
        if (methods.size() > 1) {
            trend.note += absl::StrFormat("%sThis is one of %d methods that match.", trend.note.empty() ? "" : " ",
                                          methods.size());
        }
        return trendChart(trend);
    }
    return {.title = "Trend across runs", .note = "No run compiled a method that matches."};
}

struct FigureRow {
    MethodId method;
    const TrendFigure* figure = nullptr;
    Maybe<double> value;
};

/// The figure that the query names, or else all that are built in.
std::span<const TrendFigure> figuresAskedFor(const Run& run, const Query& query) {
    const auto& figures = run.index<RunFigures>();
    const bool ofMethods = namesMethods(query);
    const std::span<const TrendFigure> builtIn = ofMethods ? builtInMethodFigures() : builtInRunFigures();
    if (query.metric.empty()) {
        return builtIn;
    }
    for (const auto list : {builtIn, ofMethods ? figures.methodMetrics() : figures.runMetrics()}) {
        if (const auto found = std::ranges::find(list, query.metric, &TrendFigure::key); found != list.end()) {
            return {found, 1};
        }
    }
    return {};
}

Table trendRows(const Run& run, const Query& query) {
    const auto& figures = run.index<RunFigures>();
    const std::span<const TrendFigure> asked = figuresAskedFor(run, query);
    std::vector<FigureRow> rows;
    for (const MethodId method : namesMethods(query) ? methodsAskedFor(run, query) : std::vector{MethodId()}) {
        for (const TrendFigure& figure : asked) {
            const Maybe<double> value = method ? figures.ofMethod(method, figure.key) : figures.ofRun(figure.key);
            if (value || !query.metric.empty()) {
                rows.push_back({method, &figure, value});
            }
        }
    }
    return TableBuilder<FigureRow>("Figures to follow across runs", std::move(rows))
        .column(
            "method", "Method", [&run](const FigureRow& row) { return run.index<MethodKeys>().of(row.method); },
            Unit::None, ColumnStyle::Method)
        .column("metric", "Figure", [](const FigureRow& row) { return row.figure->key; })
        .column("value", "Value", &FigureRow::value, Unit::Count)
        .column("unit", "Unit", [](const FigureRow& row) { return unitSymbol(row.figure->unit); })
        .place([&run](const FigureRow& row) { return row.method ? Place::of(run, row.method) : Place(); })
        .notRecordedUnless(!asked.empty(), {absl::StrFormat("This run has no figure \"%s\".", query.metric)})
        .build();
}

} // namespace

void addTrendsViews(Views& views) {
    views.charts.push_back({"trend", "A total (--metric), or one method's figure (--method), across runs", trendView});
    views.tables.push_back({"trend", "The totals, or a method's figures, of each run", trendRows});
}

} // namespace jitlens
