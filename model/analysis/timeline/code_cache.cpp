#include "analysis/growth/chart_parts.h"
#include "analysis/timeline/timeline.h"

#include <jitlens/model/vm_flags.h>

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>

#include <charconv>

namespace jitlens {
namespace {

/// The size that the run's flags give the code cache, unless its readings contradict that.
MaybeLong reservedBytes(const Run& run, std::int64_t mostFree) {
    const std::string_view text = flagValue(run, "ReservedCodeCacheSize").value_or("");
    std::int32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const std::size_t suffix =
        end == text.data() + text.size() ? 0 : std::string_view("bkmg").find(absl::ascii_tolower(*end));
    if (error != std::errc() || suffix == std::string_view::npos) {
        return std::nullopt;
    }
    const std::int64_t bytes = number * (std::int64_t{1} << (10 * suffix));
    return bytes >= mostFree ? MaybeLong(bytes) : std::nullopt;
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

struct Blob {
    std::uint64_t from = 0;
    std::uint64_t to = 0;
    CompilationId compilation;
};

/// By address. Where an address was used again, only the later code is there in the end.
std::vector<Blob> finalBlobs(const Run& run) {
    std::vector<Blob> all;
    for (const CompilationId id : run.compilations.ids()) {
        const Compilation& each = run.compilations[id];
        if (each.address > MaybeLong(0) && each.blobBytes > MaybeInt(0)) {
            const auto from = static_cast<std::uint64_t>(*each.address);
            all.push_back({from, from + static_cast<std::uint64_t>(*each.blobBytes), id});
        }
    }
    std::ranges::sort(all, {}, [](const Blob& blob) { return std::pair(blob.from, blob.compilation); });
    const auto age = [&run](const Blob& blob) {
        return std::pair(run.compilations[blob.compilation].installed, blob.compilation);
    };
    std::vector<Blob> kept;
    for (const Blob& blob : all) {
        const bool overlaps = !kept.empty() && kept.back().to > blob.from;
        if (!overlaps) {
            kept.push_back(blob);
        } else if (age(kept.back()) < age(blob)) {
            kept.back() = blob;
        }
    }
    return kept;
}

/// The numbers of the rows of 2^shift bytes that hold code, or more than `most` of them.
std::vector<std::uint64_t> occupiedRows(const std::vector<Blob>& blobs, unsigned shift, std::size_t most) {
    std::vector<std::uint64_t> rows;
    for (const Blob& blob : blobs) {
        const std::uint64_t first = rows.empty() ? 0 : rows.back() + 1;
        for (std::uint64_t row = std::max(first, blob.from >> shift); row <= (blob.to - 1) >> shift; ++row) {
            rows.push_back(row);
            if (rows.size() > most) {
                return rows;
            }
        }
    }
    return rows;
}

} // namespace

std::optional<Panel> codeCachePanel(const Run& run, const Filter& filter) {
    const MaybeLong mostFree = mostFreeBytes(run);
    const MaybeLong reserved = mostFree ? reservedBytes(run, *mostFree) : std::nullopt;
    const std::vector<Mark> used = readingSteps(run, filter, [&](const CodeCacheReading& reading) {
        return reading.freeBytes ? Maybe<double>(static_cast<double>(reserved.valueOr(*mostFree)) -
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
    if (const auto size = static_cast<double>(reserved.valueOr(0));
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
        const std::vector<Mark> counts = readingSteps(run, query.filter, [](const CodeCacheReading& reading) {
            return reading.nmethods ? Maybe<double>(*reading.nmethods) : std::nullopt;
        });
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

Chart codeMapChart(std::span<const LabelledRun> runs, const Query& query) {
    constexpr std::size_t mostRows = 24;
    const Run& run = *runs.front().run;
    Chart chart{"Code cache address map", firstRunLabel(runs) + " · the last code at each address"};
    std::vector<Blob> blobs = finalBlobs(run);
    const bool recorded = !blobs.empty();
    const std::vector<CompilationId> selected = selectCompilations(run, query);
    std::vector<bool> isSelected(run.compilations.size());
    for (const CompilationId id : selected) {
        isSelected[id.index()] = true;
    }
    std::erase_if(blobs, [&isSelected](const Blob& blob) { return !isSelected[blob.compilation.index()]; });
    if (blobs.empty()) {
        return withNothingToDraw(std::move(chart), recorded, logsLack("where code lies"));
    }
    unsigned shift = 13;
    while (occupiedRows(blobs, shift, mostRows).size() > mostRows) {
        ++shift;
    }
    const std::vector<std::uint64_t> rows = occupiedRows(blobs, shift, mostRows);
    const std::uint64_t rowBytes = std::uint64_t{1} << shift;
    Panel panel{.domain = {.title = "Offset from the row's address",
                           .unit = Unit::Bytes,
                           .reach = static_cast<double>(rowBytes)}};
    for (const std::uint64_t row : rows) {
        panel.values.categories.push_back(absl::StrFormat("%#x", row << shift));
    }
    TierMarks live(run, Shape::Spans);
    Series retired{"Retired", Shape::Spans, {Colour::Role::Muted}};
    std::vector<CompilationId> retiredIds;
    for (const Blob& blob : blobs) {
        for (auto row = std::ranges::lower_bound(rows, blob.from >> shift);
             row != rows.end() && *row << shift < blob.to; ++row) {
            const std::uint64_t start = *row << shift;
            const Mark mark{static_cast<double>(std::max(blob.from, start) - start),
                            static_cast<double>(row - rows.begin()), 0,
                            static_cast<double>(std::min(blob.to - start, rowBytes))};
            if (run.compilations[blob.compilation].invalidation) {
                retired.marks.push_back(mark);
                retiredIds.push_back(blob.compilation);
            } else {
                live.add(blob.compilation, mark);
            }
        }
    }
    panel.series = live.take();
    if (!retiredIds.empty()) {
        panel.series.push_back(compilationSeries(run, std::move(retired), std::move(retiredIds)));
    }
    chart.panels.push_back(std::move(panel));
    chart.note = "Rows without a method's code are left out.";
    return chart;
}

} // namespace jitlens
