#include "analysis/common/as_figure.h"
#include "analysis/common/chart_parts.h"
#include "analysis/common/not_recorded.h"
#include "analysis/timeline/timeline.h"

#include <jitlens/model/inlining_reasons.h>

namespace jitlens {
namespace {

/// The size that the run's flags give the code cache, unless its readings contradict that.
Maybe<double> reservedBytes(const Run& run, std::int64_t mostFree) {
    const VmLimit size = vmLimit(run, "ReservedCodeCacheSize");
    return size.given && size.value >= static_cast<double>(mostFree) ? size.value : std::nullopt;
}

MaybeLong mostFreeBytes(const Run& run) {
    return run.codeCache.empty() ? MaybeLong()
                                 : std::ranges::max_element(run.codeCache, {}, &CodeCacheReading::freeBytes)->freeBytes;
}

/// One step for each change of a figure, and a last one that holds it to the final reading.
template <class Figure>
std::vector<Mark> readingSteps(const Run& run, const Filter& filter, Figure figure) {
    std::vector<Mark> steps;
    for (const CodeCacheReading& reading : run.codeCache) {
        if (const Maybe<double> value = figure(reading);
            value && reading.at && (!filter.time || filter.time->contains(reading.at))) {
            if (steps.size() >= 2 && steps.back().value == steps[steps.size() - 2].value) {
                steps.pop_back();
            }
            steps.push_back({(*reading.at).count(), *value});
        }
    }
    return steps;
}

/// Code as it was installed, where the JVM's own readings are missing. It cannot show what was freed.
std::vector<Mark> installedSteps(const Run& run, const Query& query) {
    std::vector<Mark> steps;
    for (const CompilationId id : selectCompilations(run, query)) {
        const Compilation& each = run.compilations[id];
        const MaybeMillis at = each.installed ? each.installed : each.end();
        if (const MaybeInt bytes = each.blobBytes ? each.blobBytes : each.codeBytes; at && bytes) {
            steps.push_back({(*at).count(), static_cast<double>(*bytes)});
        }
    }
    std::ranges::stable_sort(steps, {}, &Mark::at);
    for (std::size_t index = 1; index < steps.size(); ++index) {
        steps[index].value += steps[index - 1].value;
    }
    return steps;
}

std::string cacheSentence(const Run& run) {
    const auto full = std::ranges::find_if(run.codeCache, &CodeCacheReading::full);
    if (full != run.codeCache.end()) {
        return full->at ? "it filled at " + formatQuantity((*full->at).count(), Unit::Milliseconds) : "it filled";
    }
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    for (const CodeCacheReading& reading : run.codeCache) {
        least = std::min(least, reading.freeBytes.valueOr(least));
    }
    return "no report of being full; at least " + formatQuantity(static_cast<double>(least), Unit::Bytes) +
           " stayed free";
}

} // namespace

std::optional<Panel> codeCachePanel(const Run& run, const Filter& filter) {
    const MaybeLong mostFree = mostFreeBytes(run);
    const Maybe<double> reserved = mostFree ? reservedBytes(run, *mostFree) : std::nullopt;
    const std::vector<Mark> used = readingSteps(run, filter, [&](const CodeCacheReading& reading) {
        return reading.freeBytes ? Maybe<double>(reserved.valueOr(static_cast<double>(*mostFree)) -
                                                 static_cast<double>(*reading.freeBytes))
                                 : std::nullopt;
    });
    if (used.empty()) {
        return std::nullopt;
    }
    Panel panel{"Code cache", runTimeAxis(run, filter), {.unit = Unit::Bytes}};
    panel.series.push_back(
        {reserved ? "Used" : "Growth since it was emptiest", Shape::Steps, {Colour::Role::Accent}, used});
    // A limit far above would flatten the curve.
    if (const double size = reserved.valueOr(0);
        reserved && std::ranges::max(used, {}, &Mark::value).value > size / 4) {
        panel.series.push_back({.name = "Reserved",
                                .shape = Shape::Line,
                                .colour = {Colour::Role::Muted},
                                .marks = {{used.front().at, size}, {used.back().at, size}},
                                .dashed = true});
    }
    Marker full{"Full", {Colour::Role::Bad}};
    for (const CodeCacheReading& reading : run.codeCache) {
        if (reading.full && reading.at && (!filter.time || filter.time->contains(reading.at))) {
            full.marks.push_back({(*reading.at).count()});
        }
    }
    panel.markers.push_back(std::move(full));
    return panel;
}

Chart codeCacheChart(std::span<const LabelledRun> runs, const Query& query) {
    const Run& run = *runs.front().run;
    Chart chart{"Code cache", firstRunLabel(runs)};
    const Axis time = runTimeAxis(run, query.filter);
    if (std::optional<Panel> used = codeCachePanel(run, query.filter)) {
        chart.subtitle += " · " + cacheSentence(run);
        used->title = "Size";
        chart.panels.push_back(*std::move(used));
        const std::vector<Mark> counts =
            readingSteps(run, query.filter, [](const CodeCacheReading& reading) { return asFigure(reading.nmethods); });
        if (!counts.empty()) {
            chart.panels.push_back({"Compiled methods in it",
                                    time,
                                    {.unit = Unit::Count},
                                    false,
                                    0.55,
                                    {{"", Shape::Steps, {Colour::Role::Good}, counts}}});
        }
    } else if (std::vector<Mark> installed = installedSteps(run, query); !installed.empty() && !mostFreeBytes(run)) {
        chart.panels.push_back({"Code installed so far",
                                time,
                                {.unit = Unit::Bytes},
                                false,
                                1,
                                {{"", Shape::Steps, {}, std::move(installed)}}});
        chart.notRecorded = logsLack("the code cache itself, so nothing that it freed is taken off");
    } else {
        return withNothingToDraw(std::move(chart), static_cast<bool>(mostFreeBytes(run)), logsLack("the code cache"));
    }
    return chart;
}

} // namespace jitlens
