#include "core/parallel.h"
#include "core/run_builder.h"
#include "core/run_schema.h"

#include <jitlens/model/method_index.h>

#include <algorithm>
#include <numeric>

namespace jitlens {
namespace {

using Steps = std::vector<std::function<void()>>;

/// For steps that write different fields.
void runSideBySide(const Run& run, const Steps& steps) {
    constexpr std::size_t worthThreads = 50'000;
    const std::size_t rows = run.callSites.size() + run.phases.size() + run.metricValues.size();
    parallelFor(steps.size(), rows < worthThreads ? 1 : 0, [&steps](std::size_t index) { steps[index](); });
}

/// Sorts a table, keeping the order of equal rows, and mends every id that points into it.
template <class Row, class Key>
void sortTable(Run& run, Rows<Row>& rows, Key key) {
    if (std::ranges::is_sorted(rows, {}, key)) {
        return;
    }
    std::vector<std::uint32_t> order(rows.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t index) { return std::invoke(key, rows[index]); });

    std::vector<Id<Row>> moved(rows.size());
    for (std::size_t index = 0; index < order.size(); ++index) {
        moved[order[index]] = Id<Row>(index);
    }
    Steps mends;
    schema::forEach(schema::tables, [&](const auto& table) {
        mends.emplace_back([&moved, &pointing = table.of(run)] {
            for (auto& row : pointing) {
                schema::forEachOfType<Id<Row>>(row, [&](Id<Row>& id) { id = id ? moved[id.index()] : id; });
            }
        });
    });
    runSideBySide(run, mends);
    // In place, as the tables are most of the program's memory.
    for (std::size_t index = 0; index < rows.size(); ++index) {
        while (moved[index].index() != index) {
            const std::uint32_t target = moved[index].index();
            std::swap(rows[index], rows[target]);
            std::swap(moved[index], moved[target]);
        }
    }
}

/// Gives each owner the range of its rows. False if some owner's rows are not neighbours.
template <class Owner, class Row>
bool findRanges(Rows<Owner>& owners, IdRange<Row> Owner::*range, const Rows<Row>& rows, Id<Owner> Row::*owner) {
    for (Owner& each : owners) {
        each.*range = {};
    }
    for (std::uint32_t first = 0, end = 0; first < rows.size(); first = end) {
        const Id<Owner> id = rows[first].*owner;
        while (end < rows.size() && rows[end].*owner == id) {
            ++end;
        }
        if (id && !std::exchange(owners[id].*range, {first, end - first}).empty()) {
            return false;
        }
    }
    return true;
}

/// Makes the rows of each owner neighbours, and gives it their range.
struct Grouping {
    template <class Owner, class Row>
    Grouping(Run& run, Rows<Owner>& owners, IdRange<Row> Owner::*range, Rows<Row>& rows, Id<Owner> Row::*owner)
        : findAll([&owners, &rows, range, owner] { return findRanges(owners, range, rows, owner); }),
          sort([&run, &rows, owner] { sortTable(run, rows, owner); }) {}

    std::function<bool()> findAll;
    std::function<void()> sort; ///< it changes ids in any table
    bool found = false;
};

template <class Event>
void findCompilations(const Run& run, Rows<Event>& events) {
    for (Event& event : events) {
        if (event.compilation || !event.compileId) {
            continue;
        }
        const auto found = std::ranges::partition_point(run.compilations, [&](const Compilation& each) {
            return each.compileId && each.compileId < event.compileId;
        });
        if (found != run.compilations.end() && found->compileId == event.compileId) {
            event.compilation = CompilationId(static_cast<std::size_t>(found - run.compilations.begin()));
        }
    }
}

void linkInvalidations(Run& run) {
    for (Compilation& compilation : run.compilations) {
        compilation.invalidation = {};
    }
    for (Trap& trap : run.traps) {
        trap.invalidation = {};
    }
    for (const InvalidationId id : run.invalidations.ids()) {
        const Invalidation& invalidation = run.invalidations[id];
        if (invalidation.compilation && !run.compilations[invalidation.compilation].invalidation) {
            run.compilations[invalidation.compilation].invalidation = id;
        }
        if (invalidation.trap) {
            run.traps[invalidation.trap].invalidation = id;
        }
    }
}

void markRecompiles(Run& run) {
    struct Attempt {
        MethodId method;
        MaybeInt entry;
        MaybeMillis moment;
        CompilationId id;
    };
    std::vector<Attempt> attempts;
    attempts.reserve(run.compilations.size());
    const bool recorded = recordsRecompiles(run);
    MaybeMillis moment; // one with no time of its own keeps its place among the ids
    for (const CompilationId id : run.compilations.ids()) {
        Compilation& each = run.compilations[id];
        each.recompile = false;
        moment = each.start ? each.start : each.installed ? each.installed : moment;
        if (recorded && each.finished() && each.method) {
            attempts.push_back({each.method, each.osr ? MaybeInt(each.osrBci.valueOr(-1)) : MaybeInt(), moment, id});
        }
    }
    std::ranges::sort(attempts, {}, [](const Attempt& each) {
        return std::tuple(each.method.index(), each.entry.valueOr(-2), each.moment.valueOr({}).count(),
                          each.id.index());
    });
    int installedRank = -1;
    for (std::size_t index = 0; index < attempts.size(); ++index) {
        const Attempt& attempt = attempts[index];
        if (index > 0 && (attempts[index - 1].method != attempt.method || attempts[index - 1].entry != attempt.entry)) {
            installedRank = -1;
        }
        Compilation& compilation = run.compilations[attempt.id];
        compilation.recompile = installedRank >= rankOf(compilation.tier);
        if (compilation.outcome == Outcome::Installed) {
            installedRank = std::max(installedRank, rankOf(compilation.tier));
        }
    }
}

void findPeakNodes(Run& run) {
    for (Compilation& compilation : run.compilations) {
        compilation.peakNodes = {};
        if (compilation.phaseSource == PhaseSource::Times) {
            continue;
        }
        for (const PhaseId id : compilation.phases) {
            const Phase& phase = run.phases[id];
            compilation.peakNodes = std::max({compilation.peakNodes, phase.startLive, phase.endLive});
        }
    }
}

void findLastMoment(Run& run) {
    MaybeMillis& last = run.vm.uptime;
    for (const Compilation& each : run.compilations) {
        last = std::max({last, each.queued, each.start, each.end(), each.installed});
    }
    for (const Pause& each : run.pauses) {
        last = each.start ? std::max<MaybeMillis>(last, *each.start + each.duration) : last;
    }
    const auto includeLast = [&last](const auto& rows) { last = rows.empty() ? last : std::max(last, rows.back().at); };
    includeLast(run.traps);
    includeLast(run.invalidations);
    includeLast(run.codeCache);
    includeLast(run.refinements);
}

} // namespace

void finishRun(Run& run) {
    run.cache = RunCache();
    run.sourceLocations.resize(run.sources.size());
    sortTable(run, run.compilations, [](const Compilation& each) {
        return each.compileId ? std::int64_t{*each.compileId} : std::numeric_limits<std::int64_t>::max();
    });
    sortTable(run, run.traps, &Trap::at);
    sortTable(run, run.invalidations, &Invalidation::at);
    std::ranges::stable_sort(run.codeCache, {}, [](const CodeCacheReading& each) { return each.at.valueOr({}); });

    std::array groupings = {
        Grouping(run, run.compilations, &Compilation::callSites, run.callSites, &CallSite::compilation),
        Grouping(run, run.compilations, &Compilation::phases, run.phases, &Phase::compilation),
        Grouping(run, run.compilations, &Compilation::annotations, run.annotations, &Annotation::compilation),
        Grouping(run, run.compilations, &Compilation::metrics, run.metricValues, &MetricValue::compilation),
        Grouping(run, run.traps, &Trap::frames, run.trapFrames, &TrapFrame::trap)};
    Steps steps = {[&run] { markRecompiles(run); }, [&run] { findLastMoment(run); },
                   [&run] {
                       findCompilations(run, run.traps);
                       findCompilations(run, run.invalidations);
                       linkInvalidations(run);
                   }};
    for (Grouping& each : groupings) {
        steps.emplace_back([&each] { each.found = each.findAll(); });
    }
    runSideBySide(run, steps);
    for (const Grouping& each : groupings) {
        if (!each.found) {
            each.sort();
            each.findAll();
        }
    }
    findPeakNodes(run);
}

} // namespace jitlens
