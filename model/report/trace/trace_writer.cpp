#include "analysis/common/selection.h"
#include "analysis/timeline/timeline.h"
#include "report/trace/trace_events.h"

#include <jitlens/model/error.h>
#include <jitlens/model/method_names.h>
#include <jitlens/model/sharing.h>

#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

using Micros = TraceEvents::Micros;

/// Slices of one track may nest but not overlap, so what overlaps goes on to a further track of the same name.
class TrackGroup {
public:
    TrackGroup(TraceEvents& events, std::string_view name) : m_events(events), m_name(name) {}

    /// Slices come in order of their start.
    int trackFor(Micros from, Micros to) {
        auto free = std::ranges::find_if(m_tracks, [from](const Track& track) { return track.busyUntil <= from; });
        if (free == m_tracks.end()) {
            const std::string name =
                m_tracks.empty() ? m_name : absl::StrFormat("%s (%d)", m_name, m_tracks.size() + 1);
            free = m_tracks.insert(free, {m_events.addTrack(name)});
        }
        free->busyUntil = to;
        return free->id;
    }

private:
    struct Track {
        int id = 0;
        Micros busyUntil = 0;
    };
    TraceEvents& m_events;
    std::string m_name;
    std::vector<Track> m_tracks;
};

class RunTracer {
public:
    RunTracer(TraceEvents& events, const Run& run, const Filter& filter)
        : m_events(events), m_run(run), m_names(run.index<MethodNames>()), m_matcher(run, filter),
          m_selected(selectCompilations(run, {filter})), m_invalidations(selectInvalidations(run, {filter})) {}

    void write() {
        writeCompilations();
        writeTraps();
        writeInvalidations();
        writePauses();
        writeCounters();
    }

private:
    static MaybeMillis startOf(const Compilation& each) { return each.start ? each.start : each.installed; }

    Millis endOf(const Compilation& each) const {
        const MaybeMillis end = each.outcome == Outcome::Unfinished && each.thread ? m_run.vm.uptime : each.end();
        return *std::max(end, startOf(each));
    }

    void writeCompilations() {
        std::map<std::string_view, std::vector<const Compilation*>, decltype(&isLaneBefore)> lanes(isLaneBefore);
        for (const CompilationId id : m_selected) {
            if (const Compilation& each = m_run.compilations[id]; each.began() && startOf(each)) {
                lanes[laneOf(m_run, each)].push_back(&each);
            }
        }
        for (auto& [name, compilations] : lanes) {
            std::ranges::stable_sort(
                compilations, {}, [this](const Compilation* each) { return std::pair(startOf(*each), endOf(*each)); });
            TrackGroup tracks(m_events, name);
            for (const Compilation* each : compilations) {
                writeCompilation(tracks, *each);
            }
        }
    }

    void writeCompilation(TrackGroup& tracks, const Compilation& each) {
        const Micros from = TraceEvents::microsOf(*startOf(each));
        const Micros to = TraceEvents::microsOf(endOf(each));
        const int track = tracks.trackFor(from, to);
        const TraceEvents::Arguments arguments = {{"compile_id", each.compileId},
                                                  {"method", m_names.full(each.method)},
                                                  {"tier", each.tier},
                                                  {"osr_bci", each.osrBci},
                                                  {"outcome", nameOf(each.outcome)},
                                                  {"failure", m_run.strings[each.failure]},
                                                  {"recompile", each.recompile},
                                                  {"queue_ms", each.queueWait()},
                                                  {"code_bytes", each.codeBytes},
                                                  {"peak_nodes", each.peakNodes}};
        if (each.duration || to > from) {
            m_events.slice(track, "compilation", m_names.brief(each.method), from, to, arguments);
            writePhases(track, each, from, to);
        } else {
            m_events.instant(track, "compilation", m_names.brief(each.method), *startOf(each), arguments);
        }
    }

    // Rounded stamps can let a phase stick out of its parent or into its neighbour, which Perfetto would reject.
    void writePhases(int track, const Compilation& compilation, Micros from, Micros to) {
        struct Room {
            int depth = 0;
            Micros from = 0;
            Micros to = 0;
        };
        std::vector<Room> open = {{-1, from, to}};
        for (const PhaseId id : compilation.phases) {
            const Phase& phase = m_run.phases[id];
            if (!phase.start || !phase.duration) {
                continue;
            }
            while (open.back().depth >= phase.depth) {
                open.pop_back();
            }
            const Micros start = std::clamp(TraceEvents::microsOf(*phase.start), open.back().from, open.back().to);
            const Micros end = std::clamp(TraceEvents::microsOf(*phase.start + *phase.duration), start, open.back().to);
            // Most of C1's phases are quicker than the log's clock, and would only stack up at one moment.
            if (end > start) {
                m_events.slice(track, "phase", m_run.strings[phase.name], start, end,
                               {{"start_live", phase.startLive}, {"end_live", phase.endLive}});
            }
            open.back().from = end;
            open.push_back({phase.depth, start, end});
        }
    }

    void writeTraps() {
        TrackGroup track(m_events, "Traps");
        for (const Trap& trap : m_run.traps) {
            if (trap.at && m_matcher.matches(trap)) {
                m_events.instant(track.trackFor(0, 0), "trap", m_run.strings[trap.reason], *trap.at,
                                 {{"compile_id", trap.compileId},
                                  {"method", m_names.full(trap.method)},
                                  {"bci", trap.bci},
                                  {"action", m_run.strings[trap.action]}});
            }
        }
    }

    void writeInvalidations() {
        TrackGroup track(m_events, "Invalidations");
        for (const InvalidationId id : m_invalidations) {
            const Invalidation& each = m_run.invalidations[id];
            const MethodId method = each.compilation ? m_run.compilations[each.compilation].method : MethodId();
            const std::string_view cause = each.cause == RetireCause::Unknown ? "" : nameOf(each.cause);
            if (each.at) {
                m_events.instant(track.trackFor(0, 0), "invalidation", method ? m_names.brief(method) : "code",
                                 *each.at,
                                 {{"compile_id", each.compileId},
                                  {each.inferred ? "inferred_cause" : "cause", cause},
                                  {"detail", m_run.strings[each.detail]}});
            }
        }
    }

    void writePauses() {
        TrackGroup tracks(m_events, "GC pauses");
        for (const Pause& pause : m_run.pauses) {
            if (!pause.start || !m_matcher.matches(pause.start)) {
                continue;
            }
            const Millis end = *pause.start + std::max(pause.duration, Millis::zero());
            const Micros from = TraceEvents::microsOf(*pause.start);
            const Micros to = TraceEvents::microsOf(end);
            m_events.slice(tracks.trackFor(from, to), "pause", m_run.strings[pause.kind], from, to,
                           {{"gc_id", pause.gcId}, {"cause", m_run.strings[pause.cause]}});
            writeCounter("Heap used (bytes)", pause.start, pause.heapBeforeBytes);
            writeCounter("Heap used (bytes)", end, pause.heapAfterBytes);
        }
    }

    template <class Number>
    void writeCounter(std::string_view name, MaybeMillis at, Maybe<Number> value) {
        if (at && value && m_matcher.matches(at)) {
            m_events.counter(name, *at, static_cast<double>(*value));
        }
    }

    void writeCounters() {
        for (const QueueLength& queue : queueLengths(m_run, m_selected)) {
            for (const Mark& step : queue.steps) {
                writeCounter(queue.name + " length", Millis(step.at), Maybe<double>(step.value));
            }
        }
        for (const CodeCacheReading& reading : m_run.codeCache) {
            writeCounter("Code cache free (bytes)", reading.at, reading.freeBytes);
        }
        TrackGroup track(m_events, "Code cache");
        for (const CodeCacheReading& reading : m_run.codeCache) {
            if (reading.full && reading.at && m_matcher.matches(reading.at)) {
                m_events.instant(track.trackFor(0, 0), "code-cache", "full", *reading.at, {});
            }
        }
        for (const Refinement& each : m_run.refinements) {
            writeCounter(each.threads == RefiningThreads::Mutator ? "Cards refined by mutators"
                                                                  : "Cards refined concurrently",
                         each.at, MaybeLong(each.stats.refined));
        }
    }

    TraceEvents& m_events;
    const Run& m_run;
    const MethodNames& m_names;
    FilterMatcher m_matcher;
    std::vector<CompilationId> m_selected;
    std::vector<InvalidationId> m_invalidations;
};

} // namespace

void writeTrace(std::span<const LabelledRun> runs, const Filter& filter, const TextSink& sink) {
    TraceEvents events(sink);
    for (const LabelledRun& each : runs) {
        events.beginProcess(each.label);
        RunTracer(events, *each.run, filter).write();
    }
    if (!events.hasTimedEvents()) {
        throw Error(absl::StrFormat("%s: nothing to trace: no event has a time%s", runs.front().label,
                                    filter == Filter() ? "" : " and passes the filter"));
    }
    events.finish();
}

} // namespace jitlens
