#include "analysis/common/chart_parts.h"
#include "analysis/common/not_recorded.h"
#include "analysis/common/selection.h"
#include "analysis/timeline/timeline.h"

#include <jitlens/model/method_names.h>

#include <absl/container/flat_hash_map.h>

namespace jitlens {
namespace {

struct QueueEvents {
    std::vector<double> arrivals;
    std::vector<double> departures;
};

/// What happens at one moment counts together, as the log does not order it.
std::vector<Mark> lengthSteps(QueueEvents events, MaybeMillis end) {
    std::ranges::sort(events.arrivals);
    std::ranges::sort(events.departures);
    constexpr double never = std::numeric_limits<double>::infinity();
    events.arrivals.push_back(never);
    events.departures.push_back(never);
    std::vector<Mark> steps;
    std::ptrdiff_t arrived = 0;
    std::ptrdiff_t left = 0;
    for (double now = events.arrivals.front(); now < never;
         now = std::min(events.arrivals[arrived], events.departures[left])) {
        while (events.arrivals[arrived] <= now) {
            ++arrived;
        }
        while (events.departures[left] <= now) {
            ++left;
        }
        if (const auto length = static_cast<double>(arrived - left); steps.empty() || steps.back().value != length) {
            steps.push_back({now, length});
        }
    }
    if (!steps.empty() && end > MaybeMillis(Millis(steps.back().at))) {
        steps.push_back({(*end).count(), steps.back().value});
    }
    return steps;
}

struct ThreadWork {
    std::string_view name;
    std::int64_t compilations = 0;
    std::int64_t failures = 0;
    MaybeMillis busy;
    MaybeMillis waited;
    MaybeLong codeBytes;
    CompilationId longest;
};

std::vector<ThreadWork> threadWorkOf(const Run& run, const Query& query) {
    absl::flat_hash_map<StringId, std::size_t> rows;
    std::vector<ThreadWork> threads;
    for (const CompilationId id : begunCompilations(run, query)) {
        const Compilation& compilation = run.compilations[id];
        if (!compilation.thread) {
            continue;
        }
        const auto [entry, isNew] = rows.try_emplace(compilation.thread, threads.size());
        if (isNew) {
            threads.push_back({.name = run.strings[compilation.thread], .longest = id});
        }
        ThreadWork& thread = threads[entry->second];
        ++thread.compilations;
        thread.failures += compilation.outcome == Outcome::Failed ? 1 : 0;
        thread.busy += compilation.duration;
        thread.waited = std::max(thread.waited, compilation.queueWait());
        thread.codeBytes += compilation.codeBytes ? MaybeLong(*compilation.codeBytes) : std::nullopt;
        thread.longest = compilation.duration > run.compilations[thread.longest].duration ? id : thread.longest;
    }
    std::ranges::stable_sort(threads, isLaneBefore, &ThreadWork::name);
    return threads;
}

} // namespace

std::string_view laneOf(const Run& run, const Compilation& compilation) {
    return compilation.thread                          ? run.strings[compilation.thread]
           : compilation.compiler != Compiler::Unknown ? nameOf(compilation.compiler)
                                                       : "Compiler";
}

bool isLaneBefore(std::string_view left, std::string_view right) {
    const auto key = [](std::string_view name) {
        return std::tuple(name.substr(0, name.find_last_not_of("0123456789") + 1), name.size(), name);
    };
    return key(left) < key(right);
}

std::vector<QueueLength> queueLengths(const Run& run, std::span<const CompilationId> compilations) {
    PerTier<QueueEvents> queues;
    for (const CompilationId id : compilations) {
        const Compilation& each = run.compilations[id];
        if (each.queued && (each.start || each.outcome == Outcome::Queued)) {
            QueueEvents& queue =
                queues[each.tier == Tier::C1Plain || each.tier == Tier::C1Counters ? Tier::C1Profiled : each.tier];
            queue.arrivals.push_back((*each.queued).count());
            if (each.start) {
                queue.departures.push_back(std::max(*each.start, *each.queued).count());
            }
        }
    }
    const std::string_view optimiser = optimiserOf(run);
    std::vector<QueueLength> lengths;
    for (const Tier tier : allTiers) {
        if (!queues[tier].arrivals.empty()) {
            const std::string name(tier == Tier::C1Profiled ? nameOf(Compiler::C1)
                                   : tier == Tier::Unknown  ? "Unknown"
                                   : optimiser.empty()      ? "Tier 4"
                                                            : optimiser);
            lengths.push_back({name + " queue", tier, lengthSteps(std::move(queues[tier]), run.vm.uptime)});
        }
    }
    return lengths;
}

Table threadsTable(const Run& run, const Query& query) {
    const auto share = [uptime = query.filter.time ? MaybeMillis() : run.vm.uptime](const ThreadWork& row) {
        return row.busy && uptime > MaybeMillis(Millis::zero()) ? Cell(*row.busy / *uptime * 100) : Cell();
    };
    return TableBuilder<ThreadWork>("Compiler threads", threadWorkOf(run, query))
        .column("thread", "Thread", &ThreadWork::name)
        .column("compilations", "Compilations", &ThreadWork::compilations, Unit::Count)
        .column(
            "failed", "Failed",
            [known = run.records(Recorded::Failures)](const ThreadWork& row) {
                return known ? Cell(row.failures) : Cell();
            },
            Unit::Count)
        .column("compile_ms", "Busy", &ThreadWork::busy, Unit::Milliseconds, ColumnStyle::Cost)
        .help("Wall time, which includes safepoints and waiting for a processor.")
        .column("busy_percent", "Of the run", share, Unit::Percent)
        .column(
            "longest_ms", "Longest", [&run](const ThreadWork& row) { return run.compilations[row.longest].duration; },
            Unit::Milliseconds)
        .column("longest_queue_ms", "Longest wait", &ThreadWork::waited, Unit::Milliseconds)
        .help("The longest that one of its compilations had been in the queue.")
        .column("code_bytes", "Code", &ThreadWork::codeBytes, Unit::Bytes)
        .place([&run](const ThreadWork& row) { return Place::of(run, row.longest); })
        .notRecordedUnless(recordsAny(run, &Compilation::thread), logsLack("the compiler threads"))
        .build();
}

Table queueWaitsTable(const Run& run, const Query& query) {
    // Sorted with the waits beside them, which saves a visit to two compilations for each comparison.
    using Wait = std::pair<Millis, const Compilation*>;
    std::vector<Wait> waits;
    for (const CompilationId id : begunCompilations(run, query)) {
        if (const MaybeMillis wait = run.compilations[id].queueWait()) {
            waits.emplace_back(*wait, &run.compilations[id]);
        }
    }
    std::ranges::stable_sort(waits, std::greater(), &Wait::first);
    std::vector<const Compilation*> rows(waits.size());
    std::ranges::transform(waits, rows.begin(), &Wait::second);
    const auto method = [&run](const Compilation* row) { return run.index<MethodNames>().full(row->method); };
    return TableBuilder<const Compilation*>("Queue waits", std::move(rows))
        .column("compile_id", "Id", &Compilation::compileId)
        .column("method", "Method", method, Unit::None, ColumnStyle::Method)
        .column("tier", "Tier", &Compilation::tier, Unit::None, ColumnStyle::Tier)
        .column("queue_ms", "Wait", &Compilation::queueWait, Unit::Milliseconds, ColumnStyle::Cost)
        .help("From the request until a compiler thread took it up. Meanwhile the method runs in slower code.")
        .column("queued_ms", "Queued at", &Compilation::queued, Unit::Milliseconds)
        .column("compile_ms", "Compile time", &Compilation::duration, Unit::Milliseconds)
        .column("thread", "Thread", [&run](const Compilation* row) { return run.strings[row->thread]; })
        .place([&run](const Compilation* row) { return Place::of(run, CompilationId(row - run.compilations.data())); })
        .notRecordedUnless(recordsAny(run, &Compilation::queueWait), logsLack("when compilations were queued"))
        .build();
}

} // namespace jitlens
