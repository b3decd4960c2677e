#include "analysis/compare/sides.h"
#include "analysis/trends/figures.h"

#include <jitlens/model/method_keys.h>

#include <absl/strings/str_format.h>

#include <cmath>

namespace jitlens::compare {
namespace {

/// How much larger the nearest values of the two sides must be. Times vary more than counts.
double leastFactor(Unit unit) {
    return unit == Unit::Milliseconds ? 1.5 : 1.1;
}

/// None unless every run has a value.
std::optional<ComparedTotal> compareFigure(const Sides& sides, const TrendFigure& figure,
                                           const std::function<Maybe<double>(std::size_t run)>& valueIn) {
    std::array<std::vector<double>, 2> values;
    for (std::size_t run = 0; run < sides.runs().size(); ++run) {
        const Maybe<double> value = valueIn(run);
        if (!value) {
            return std::nullopt;
        }
        values[sides.isBase(run) ? 0 : 1].push_back(*value);
    }
    return ComparedTotal{figure.key, figure.title, figure.unit, spreadOf(values[0]), spreadOf(values[1])};
}

std::optional<Change> changeOf(const ComparedTotal& figure) {
    const bool rose = figure.next.low > figure.base.low;
    const double smaller = rose ? *figure.base.high : *figure.next.high;
    const double larger = rose ? *figure.next.low : *figure.base.low;
    if (larger - smaller < 1 || larger < smaller * leastFactor(figure.unit)) {
        return std::nullopt;
    }
    return Change{.kind = ChangeKind::Counter,
                  .base = describeRange(figure.base, figure.unit),
                  .next = describeRange(figure.next, figure.unit),
                  .explanation = absl::StrFormat("%s %s from %s to %s.", figure.title, rose ? "rose" : "fell",
                                                 formatQuantity(*figure.base.median, figure.unit),
                                                 formatQuantity(*figure.next.median, figure.unit))};
}

/// Graal's inlining counters, for each method that every run compiled.
void addMethodCounters(const Sides& sides, Comparison& comparison) {
    const Run& last = *sides.runs().back();
    for (const TrendFigure& figure : builtInMethodFigures()) {
        const auto hasFigure = [&figure](const Run& run) { return run.index<RunFigures>().hasForMethods(figure.key); };
        if (!figure.key.starts_with("graal_") || sides.count(hasFigure) != sides.runs().size()) {
            continue;
        }
        for (const MethodCost& cost : last.index<RunFigures>().compiledMethods()) {
            const auto methodIn = [&](std::size_t run) {
                return sides.run(run).index<MethodKeys>().match(last, cost.method);
            };
            const auto compared = compareFigure(sides, figure, [&](std::size_t run) {
                return sides.run(run).index<RunFigures>().ofMethod(methodIn(run), figure.key);
            });
            std::optional<Change> change = compared ? changeOf(*compared) : std::nullopt;
            if (change && !last.index<MethodKeys>().isVague(cost.method)) {
                change->method = last.index<MethodKeys>().of(cost.method);
                change->basePlace = Place::of(sides.run(0), methodIn(0));
                change->nextPlace = Place::of(last, cost.method);
                comparison.changes.push_back(std::move(*change));
            }
        }
    }
}

} // namespace

bool addCounterChanges(const Sides& sides, Comparison& comparison) {
    if (sides.count([](const Run& run) { return run.metricValues.empty(); }) > 0) {
        return false;
    }
    std::vector<ComparedTotal> shared;
    for (const TrendFigure& figure : sides.run(0).index<RunFigures>().runMetrics()) {
        const auto valueIn = [&](std::size_t run) { return sides.run(run).index<RunFigures>().ofRun(figure.key); };
        if (std::optional<ComparedTotal> compared = compareFigure(sides, figure, valueIn)) {
            shared.push_back(std::move(*compared));
        }
    }
    // They have no heat, so the largest change comes first.
    std::ranges::stable_sort(shared, std::greater(), [](const ComparedTotal& each) {
        return std::abs(std::log1p(std::abs(*each.next.median)) - std::log1p(std::abs(*each.base.median)));
    });
    for (const ComparedTotal& figure : shared) {
        if (std::optional<Change> change = changeOf(figure)) {
            change->basePlace = {.run = sides.runs().front(), .topic = Topic::Metrics};
            change->nextPlace = {.run = sides.runs().back(), .topic = Topic::Metrics};
            comparison.changes.push_back(std::move(*change));
        }
    }
    addMethodCounters(sides, comparison);
    return !shared.empty();
}

} // namespace jitlens::compare
