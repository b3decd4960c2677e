#include "analysis/common/chart_parts.h"
#include "analysis/common/not_recorded.h"
#include "analysis/common/selection.h"
#include "analysis/timeline/timeline.h"

#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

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

/// Live code by tier, then wrappers, then code that was retired.
std::vector<Series> blobSeries(const Run& run, const std::vector<Blob>& blobs, const std::vector<std::uint64_t>& rows,
                               unsigned shift) {
    TierMarks live(run, Shape::Spans);
    std::array others = {Series{"Native wrappers", Shape::Spans, {Colour::Role::Category, 6}},
                         Series{"Retired", Shape::Spans, {Colour::Role::Muted}}};
    std::array<std::vector<CompilationId>, 2> otherIds;
    for (const Blob& blob : blobs) {
        const Compilation& compilation = run.compilations[blob.compilation];
        for (auto row = std::ranges::lower_bound(rows, blob.from >> shift);
             row != rows.end() && *row << shift < blob.to; ++row) {
            const std::uint64_t start = *row << shift;
            const Mark mark{static_cast<double>(std::max(blob.from, start) - start),
                            static_cast<double>(row - rows.begin()), 0,
                            static_cast<double>(std::min(blob.to - start, std::uint64_t{1} << shift))};
            if (compilation.invalidation || compilation.outcome == Outcome::Wrapper) {
                others[compilation.invalidation ? 1 : 0].marks.push_back(mark);
                otherIds[compilation.invalidation ? 1 : 0].push_back(blob.compilation);
            } else {
                live.add(blob.compilation, mark);
            }
        }
    }
    std::vector<Series> series = live.take();
    for (std::size_t kind = 0; kind < others.size(); ++kind) {
        if (!otherIds[kind].empty()) {
            series.push_back(compilationSeries(run, std::move(others[kind]), std::move(otherIds[kind])));
        }
    }
    return series;
}

} // namespace

Chart codeMapChart(std::span<const LabelledRun> runs, const Query& query) {
    constexpr std::size_t mostRows = 24;
    const Run& run = *runs.front().run;
    Chart chart{"Code cache address map", firstRunLabel(runs) + " · the last code at each address"};
    std::vector<Blob> blobs = finalBlobs(run);
    const bool recorded = !blobs.empty();
    const std::vector<bool> isSelected = selectionMask(run, query);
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
    panel.series = blobSeries(run, blobs, rows, shift);
    chart.panels.push_back(std::move(panel));
    chart.note = "Rows without a method's code are left out.";
    return chart;
}

} // namespace jitlens
