#include "analysis/common/as_figure.h"
#include "analysis/common/chart_parts.h"
#include "analysis/common/not_recorded.h"
#include "analysis/common/selection.h"
#include "analysis/timeline/timeline.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

/// A figure of a compilation, and the bins that it is counted in.
struct Distribution {
    std::string title;
    Unit unit = Unit::Bytes;
    Maybe<double> (*figure)(const Compilation&) = nullptr;
    std::vector<double> edges; ///< each the start of a bin; the first bin starts at zero
};

Maybe<double> compileMs(const Compilation& compilation) {
    return asFigure(compilation.duration);
}

/// Where the bins meet: 1, 2, 5, 10, 20 and so on.
std::vector<double> binEdges(double first) {
    std::vector<double> edges;
    for (int power = 0; power < 6; ++power) {
        for (const double times : {1, 2, 5}) {
            edges.push_back(first * times * std::pow(10, power));
        }
    }
    return edges;
}

std::pair<std::string, std::string_view> edgeText(double edge, Unit unit) {
    const bool large = edge >= 1000;
    return {absl::StrFormat("%g", large ? edge / 1000 : edge),
            unit == Unit::Bytes ? (large ? "kB" : "B") : (large ? "s" : "ms")};
}

std::string binName(const Distribution& distribution, std::size_t bin) {
    const std::vector<double>& edges = distribution.edges;
    const auto [from, fromUnit] = edgeText(edges[std::max<std::size_t>(bin, 1) - 1], distribution.unit);
    const auto [to, toUnit] = edgeText(edges[std::min(bin, edges.size() - 1)], distribution.unit);
    if (bin == 0 || bin == edges.size()) {
        return absl::StrFormat("%s %s %s", bin == 0 ? "<" : "≥", to, toUnit);
    }
    return fromUnit == toUnit ? absl::StrFormat("%s–%s %s", from, to, toUnit)
                              : absl::StrFormat("%s %s–%s %s", from, fromUnit, to, toUnit);
}

std::string spreadSentence(std::vector<double> values, Unit unit) {
    const auto percentile = [&](double share) {
        const auto rank =
            values.begin() + static_cast<std::ptrdiff_t>(std::ceil(share * static_cast<double>(values.size()))) - 1;
        std::ranges::nth_element(values, rank);
        return formatQuantity(*rank, unit);
    };
    return absl::StrFormat("median %s, 99%% up to %s, at most %s", percentile(0.5), percentile(0.99), percentile(1));
}

Chart histogramOf(std::span<const LabelledRun> runs, const Query& query, const Distribution& distribution) {
    struct Bin {
        double count = 0;
        Maybe<double> largest;
        CompilationId example;
    };
    const Run& run = *runs.front().run;
    std::map<std::size_t, PerTier<Bin>> bins;
    std::vector<double> values;
    for (const CompilationId id : begunCompilations(run, query)) {
        if (const Maybe<double> value = distribution.figure(run.compilations[id])) {
            const auto index = std::ranges::upper_bound(distribution.edges, *value) - distribution.edges.begin();
            Bin& bin = bins[index][run.compilations[id].tier];
            bin = {bin.count + 1, std::max(bin.largest, value), value > bin.largest ? id : bin.example};
            values.push_back(*value);
        }
    }
    Chart chart{distribution.title + " per compilation"};
    if (bins.empty()) {
        return withNothingToDraw(std::move(chart), recordsAny(run, distribution.figure),
                                 logsLack("each compilation's " + absl::AsciiStrToLower(distribution.title)));
    }
    chart.subtitle = firstRunLabel(runs) + " · " + spreadSentence(std::move(values), distribution.unit);
    Panel panel{.values = {"Compilations", Unit::Count}};
    const std::size_t first = bins.begin()->first;
    for (std::size_t index = first; index <= bins.rbegin()->first; ++index) {
        panel.domain.categories.push_back(binName(distribution, index));
    }
    std::vector<double> stacked(panel.domain.categories.size());
    const std::string_view optimiser = optimiserOf(run);
    for (const Tier tier : allTiers) {
        Series series{tierLegend(tier, optimiser), Shape::Bars, Colour::of(tier)};
        std::vector<CompilationId> examples;
        for (const auto& [index, byTier] : bins) {
            if (const Bin& bin = byTier[tier]; bin.count > 0) {
                double& top = stacked[index - first];
                series.marks.push_back({static_cast<double>(index - first), top + bin.count, top});
                top += bin.count;
                examples.push_back(bin.example);
            }
        }
        series.place = [&run, examples](std::size_t mark) { return Place::of(run, examples[mark]); };
        if (!examples.empty()) {
            panel.series.push_back(std::move(series));
        }
    }
    chart.panels.push_back(std::move(panel));
    return chart;
}

} // namespace

Chart compileTimeHistogram(std::span<const LabelledRun> runs, const Query& query) {
    return histogramOf(runs, query, {"Compile time", Unit::Milliseconds, compileMs, binEdges(1)});
}

Chart codeSizeHistogram(std::span<const LabelledRun> runs, const Query& query) {
    const auto figure = [](const Compilation& each) {
        return each.outcome == Outcome::Installed ? asFigure(each.codeBytes) : std::nullopt;
    };
    return histogramOf(runs, query, {"Code size", Unit::Bytes, figure, binEdges(100)});
}

Chart inlinedSizeHistogram(std::span<const LabelledRun> runs, const Query& query) {
    const auto figure = [](const Compilation& each) {
        return each.outcome == Outcome::Installed ? asFigure(each.inlinedBytes) : std::nullopt;
    };
    return histogramOf(runs, query, {"Inlined bytecode", Unit::Bytes, figure, binEdges(10)});
}

Chart timeBySizeChart(std::span<const LabelledRun> runs, const Query& query) {
    const Run& run = *runs.front().run;
    const auto size = [&run](const Compilation& each) {
        const Maybe<double> own =
            each.method && each.duration ? asFigure(run.methods[each.method].bytecodeBytes) : std::nullopt;
        return own > Maybe<double>(0) ? Maybe<double>(*own + each.inlinedBytes.valueOr(0)) : std::nullopt;
    };
    Chart chart{"Compile time against bytecode size", firstRunLabel(runs)};
    TierMarks points(run, Shape::Points);
    bool anyInstant = false;
    for (const CompilationId id : begunCompilations(run, query)) {
        if (const Maybe<double> bytes = size(run.compilations[id])) {
            const double ms = *compileMs(run.compilations[id]);
            points.add(id, {*bytes, ms});
            anyInstant = anyInstant || ms <= 0;
        }
    }
    const bool withInlined = recordsAny(run, &Compilation::inlinedBytes);
    chart.panels.push_back({.domain = {.title = withInlined ? "Bytecode, with what was inlined" : "Bytecode",
                                       .unit = Unit::Bytes,
                                       .logarithmic = true},
                            .values = {.title = "Compile time", .unit = Unit::Milliseconds, .logarithmic = true},
                            .series = points.take()});
    if (chart.panels.front().series.empty()) {
        return withNothingToDraw(std::move(chart), recordsAny(run, size),
                                 logsLack("both compile times and bytecode sizes"));
    }
    chart.note = anyInstant ? "Compilations quicker than the log's clock lie on the lower edge." : "";
    return chart;
}

} // namespace jitlens
