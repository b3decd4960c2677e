#include "readers/g1/gc_log.h"
#include "readers/lines/ring_name.h"

#include <algorithm>
#include <numeric>

namespace jitlens::g1 {
namespace {

struct FileAge {
    std::size_t ring = 0; ///< the index of the ring's first file
    std::size_t rank = 0; ///< among all files, oldest first as far as names and file times tell
};

std::vector<FileAge> fileAges(std::span<const SourceInfo> files) {
    const auto nameOf = [&](std::size_t file) { return ringNameOf(files[file].name); };
    std::vector<FileAge> ages(files.size());
    absl::flat_hash_map<std::string_view, std::size_t> rings;
    for (std::size_t file = 0; file < files.size(); ++file) {
        ages[file].ring = rings.try_emplace(nameOf(file).ring, file).first->second;
    }
    std::vector<std::size_t> order(files.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t file) { return std::pair(ages[file].ring, nameOf(file)); });

    // Where a ring wrapped, a file is older than the one before it. Copying sets file times, but all within a moment.
    const auto wraps = [&](std::size_t file, std::size_t next) {
        std::error_code error;
        std::error_code nextError;
        const auto modified = std::filesystem::last_write_time(files[file].location.path, error);
        const auto nextModified = std::filesystem::last_write_time(files[next].location.path, nextError);
        return !error && !nextError && nextModified + std::chrono::seconds(2) < modified;
    };
    for (auto first = order.begin(); first != order.end();) {
        const auto last = std::find_if(first + 1, order.end(), [&](std::size_t file) {
            return ages[file].ring != ages[*first].ring || nameOf(file).number == RingName::live;
        });
        if (const auto newest = std::adjacent_find(first, last, wraps); newest != last) {
            std::rotate(first, newest + 1, last);
        }
        first = last;
    }
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        ages[order[rank]].rank = rank;
    }
    return ages;
}

template <class T>
bool differ(Maybe<T> a, Maybe<T> b) {
    return a && b && a != b;
}

template <class T>
void fillIn(T& value, const T& other) {
    if (!value) {
        value = other;
    }
}

bool contradict(const GcLog& a, const GcLog& b) {
    // The wall clock may be corrected while a process runs.
    constexpr std::int64_t wallClockSlackMs = 10'000;
    const MaybeLong startGap = a.clockZeroUnixMs - b.clockZeroUnixMs;
    return a.clock != b.clock || differ(a.processId, b.processId) || std::abs(startGap.valueOr(0)) > wallClockSlackMs;
}

/// Whether collections are missing between the two. Marking cycles take ids too, and so do pauses that go unlogged.
bool leavesGap(const GcLog& log, const GcLog& next) {
    const std::int64_t largestStep = log.pauses.empty() ? 8 : 3;
    const std::int64_t last = log.lastProgress ? log.lastProgress->gcId : 0;
    return next.firstProgress && next.firstProgress->gcId - last > largestStep;
}

/// How badly `next` fits after `log`; none if it cannot follow.
using Misfit = std::tuple<bool, bool, bool, MaybeMillis>;

std::optional<Misfit> misfit(const GcLog& log, const GcLog& next, std::span<const FileAge> ages) {
    const FileAge& from = ages[log.files.back()];
    const FileAge& to = ages[next.files.front()];
    const MaybeMillis wait = next.firstMoment - log.lastMoment;
    const bool goesBack = (log.lastProgress && next.firstProgress && *next.firstProgress <= *log.lastProgress) ||
                          wait.valueOr({}) < Millis(-1);
    if (goesBack || contradict(log, next) || differ(log.pausingId, next.pausingId) ||
        (log.exited && next.firstProgress)) {
        return std::nullopt;
    }
    const bool gap = leavesGap(log, next);
    const bool otherRing = from.ring != to.ring;
    if (otherRing && (gap || !log.lastProgress || !next.firstProgress)) {
        return std::nullopt;
    }
    return Misfit{gap, otherRing, to.rank != from.rank + 1, wait};
}

void takeFacts(GcLog& log, GcLog& other) {
    log.files.insert(log.files.end(), other.files.begin(), other.files.end());
    log.damage.insert(log.damage.end(), other.damage.begin(), other.damage.end());
    log.lastMoment = std::max(log.lastMoment, other.lastMoment);
    log.lastProgress = std::max(log.lastProgress, other.lastProgress);
    fillIn(log.firstProgress, other.firstProgress);
    fillIn(log.clockZeroUnixMs, other.clockZeroUnixMs);
    fillIn(log.processId, other.processId);
    fillIn(log.pausingId, other.pausingId);
    log.exited = log.exited || other.exited;
    log.collector = std::max(log.collector, other.collector);
    if (log.version.empty()) {
        log.version = std::move(other.version);
    }
}

void append(GcLog& log, GcLog next) {
    if (leavesGap(log, next)) {
        log.damage.push_back({next.files.front(), "Collections are missing before this file, so the totals are low"});
    }
    takeFacts(log, next);
    const bool splitsGroup = !next.refinements.empty() && next.refinements[0].threads == RefiningThreads::Concurrent;
    const std::size_t groupEnd = log.refinements.size() + (splitsGroup ? 1 : 0);
    log.refinements.insert(log.refinements.end(), next.refinements.begin(), next.refinements.end());
    noteRounding(std::span(log.refinements).first(groupEnd), next.openingTotal);
    log.pauses.insert(log.pauses.end(), next.pauses.begin(), next.pauses.end());
    log.sweeps += next.sweeps;
}

std::vector<GcLog> chainRotatedFiles(std::vector<GcLog> pieces, std::span<const FileAge> ages) {
    const auto continues = [](const GcLog& piece) { return piece.opensFile && piece.collector == Collector::NotNamed; };
    std::ranges::stable_sort(pieces, {}, [&](const GcLog& piece) {
        return std::tuple(continues(piece), piece.firstMoment, piece.firstProgress, ages[piece.files.front()].rank);
    });
    std::vector<GcLog> logs;
    for (GcLog& piece : pieces) {
        GcLog* best = nullptr;
        std::optional<Misfit> least;
        for (GcLog& log : continues(piece) ? std::span(logs) : std::span<GcLog>()) {
            const auto fit = log.files.back() == piece.files.front() ? std::nullopt : misfit(log, piece, ages);
            if (fit && (!least || *fit < *least)) {
                best = &log;
                least = fit;
            }
        }
        if (best != nullptr) {
            append(*best, std::move(piece));
        } else if (!piece.isFiller) {
            logs.push_back(std::move(piece));
        }
    }
    return logs;
}

/// Whether the last refinement of one log was printed during a pause of the other that has its id.
bool refinesInPauseOf(const GcLog& log, const GcLog& other) {
    if (log.refinements.empty() || !log.pauses.empty()) {
        return false;
    }
    const Refinement& last = log.refinements.back();
    const auto lastPauses = std::span(other.pauses).last(std::min<std::size_t>(other.pauses.size(), 8));
    return std::ranges::any_of(lastPauses, [&](const Pause& pause) {
        const Millis rounding(1);
        return pause.gcId == last.gcId && pause.start &&
               TimeRange{*pause.start - rounding, *pause.start + pause.duration + rounding}.contains(last.at);
    });
}

/// A JVM can write several logs at once, each with its own choice of lines.
bool showSameProcess(const GcLog& a, const GcLog& b) {
    if (a.files.back() == b.files.back() || contradict(a, b)) {
        return false;
    }
    if (a.pauses.empty() || b.pauses.empty()) {
        return refinesInPauseOf(a, b) || refinesInPauseOf(b, a);
    }
    const auto identity = [](const Pause& pause) { return std::tuple(pause.gcId, pause.start, pause.duration); };
    return identity(a.pauses.back()) == identity(b.pauses.back()) &&
           (a.refinements.empty() || b.refinements.empty() || a.refinements.back().stats == b.refinements.back().stats);
}

void mergeParallel(GcLog& log, GcLog other) {
    takeFacts(log, other);
    log.firstMoment = std::min(log.firstMoment, other.firstMoment);
    if (other.refinements.size() > log.refinements.size()) {
        log.refinements = std::move(other.refinements);
        log.firstProgress = other.firstProgress;
    }
    if (other.pauses.size() > log.pauses.size()) {
        log.pauses = std::move(other.pauses);
    }
    if (other.sweeps.count > log.sweeps.count) {
        log.sweeps = other.sweeps;
    }
}

} // namespace

std::vector<GcLog> assembleProcesses(std::vector<GcLog> pieces, std::span<const SourceInfo> files) {
    const std::vector<FileAge> ages = fileAges(files);
    std::vector<GcLog> chains = chainRotatedFiles(std::move(pieces), ages);

    const bool dated = std::ranges::all_of(chains, [](const GcLog& log) { return !!log.clockZeroUnixMs; });
    std::ranges::stable_sort(chains, {}, [&](const GcLog& log) {
        const double began = dated ? static_cast<double>(*log.clockZeroUnixMs) + (*log.firstMoment).count() : 0;
        return std::tuple(began, ages[log.files.back()].rank, log.offset);
    });

    std::vector<GcLog> logs;
    for (GcLog& chain : chains) {
        const auto same = std::ranges::find_if(logs, [&](const GcLog& log) { return showSameProcess(log, chain); });
        if (same != logs.end()) {
            mergeParallel(*same, std::move(chain));
        } else {
            logs.push_back(std::move(chain));
        }
    }
    return logs;
}

} // namespace jitlens::g1
