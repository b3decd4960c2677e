#include "analysis/common/as_figure.h"
#include "analysis/common/chart_parts.h"
#include "analysis/common/not_recorded.h"
#include "analysis/deopts/deopts.h"
#include "analysis/timeline/timeline.h"

#include <jitlens/model/method_names.h>

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

constexpr std::size_t mostTrapRows = 4;

/// Gathers the panels of one run's timeline. Each leaves itself out where it has nothing to show.
class TimelineBuilder {
public:
    TimelineBuilder(const Run& run, const Query& query)
        : m_run(run), m_filter(query.filter), m_matcher(run, query.filter), m_selected(selectCompilations(run, query)),
          m_time(runTimeAxis(run, query.filter)) {}

    std::vector<Panel> build() {
        addStarts();
        addLanes();
        addQueues();
        addWaits();
        addTraps();
        if (std::optional<Panel> cache = codeCachePanel(m_run, m_filter)) {
            cache->weight = 0.8;
            m_panels.push_back(*std::move(cache));
        }
        addPauses();
        return std::move(m_panels);
    }

private:
    void add(std::string title, Axis values, std::vector<Series> series, double weight = 1) {
        if (!series.empty()) {
            m_panels.push_back({std::move(title), m_time, std::move(values), false, weight, std::move(series)});
        }
    }

    void addStarts() {
        TierMarks starts(m_run, Shape::Tally);
        for (const CompilationId id : m_selected) {
            const Compilation& each = m_run.compilations[id];
            if (const MaybeMillis at = each.start ? each.start : each.installed; at && each.began()) {
                starts.add(id, {(*at).count()});
            }
        }
        add("Compilations", {"begun", Unit::Count}, starts.take(), 1.2);
    }

    /// One that never finished lasted as long as the log.
    MaybeMillis endOf(const Compilation& compilation) const {
        const bool cutShort = compilation.outcome == Outcome::Unfinished && compilation.start && compilation.thread;
        return cutShort ? std::max(m_run.vm.uptime, compilation.start) : compilation.end();
    }

    void addLanes() {
        std::map<std::string_view, double, decltype(&isLaneBefore)> rows(isLaneBefore);
        absl::flat_hash_map<std::string_view, double*> rowOfLane;
        std::vector<std::pair<CompilationId, const double*>> spans;
        for (const CompilationId id : m_selected) {
            if (const Compilation& each = m_run.compilations[id]; each.began() && endOf(each)) {
                double*& row = rowOfLane[laneOf(m_run, each)];
                row = row != nullptr ? row : &rows[laneOf(m_run, each)];
                spans.emplace_back(id, row);
            }
        }
        Axis lanes;
        for (auto& [name, row] : rows) {
            row = static_cast<double>(lanes.categories.size());
            lanes.categories.emplace_back(name);
        }
        TierMarks marks(m_run, Shape::Spans);
        for (const auto& [id, row] : spans) {
            const Compilation& each = m_run.compilations[id];
            marks.add(id, {(*each.start).count(), *row, 0, (*endOf(each)).count()});
        }
        add("Compiler threads", std::move(lanes), marks.take());
    }

    void addQueues() {
        std::vector<Series> series;
        for (QueueLength& queue : queueLengths(m_run, m_selected)) {
            std::erase_if(queue.steps,
                          [this](const Mark& step) { return !m_matcher.matches(MaybeMillis(Millis(step.at))); });
            series.push_back({queue.name, Shape::Steps, Colour::of(queue.tier), std::move(queue.steps)});
        }
        add("Queue length", {.unit = Unit::Count}, std::move(series), 0.8);
    }

    void addWaits() {
        TierMarks waits(m_run, Shape::Points);
        for (const CompilationId id : m_selected) {
            const Compilation& each = m_run.compilations[id];
            if (each.began() && each.queueWait() > MaybeMillis(Millis::zero())) {
                waits.add(id, {(*each.start).count(), (*each.queueWait()).count()});
            }
        }
        add("Queue wait", {.unit = Unit::Milliseconds}, waits.take(), 0.8);
    }

    void addTraps() {
        std::vector<TrapId> traps;
        for (const TrapId id : m_run.traps.ids()) {
            if (const Trap& trap = m_run.traps[id]; trap.at && m_matcher.matches(trap)) {
                traps.push_back(id);
            }
        }
        if (traps.empty()) {
            return;
        }
        Axis reasons;
        const std::map<StringId, double> rows = rowsOfReasons(m_run, traps, mostTrapRows, reasons);
        Series series{.shape = Shape::Points, .colour = {Colour::Role::Bad}};
        for (const TrapId id : traps) {
            series.marks.push_back({(*m_run.traps[id].at).count(), rows.at(m_run.traps[id].reason)});
        }
        series.label = [&run = m_run, traps](std::size_t mark) {
            const Trap& trap = run.traps[traps[mark]];
            return absl::StrFormat("%s%s\n%s, %s", run.index<MethodNames>().withoutPackage(trap.method),
                                   trap.bci ? absl::StrFormat(" @%d", *trap.bci) : "", run.strings[trap.reason],
                                   run.strings[trap.action]);
        };
        series.place = [&run = m_run, traps](std::size_t mark) { return Place::of(run, traps[mark]); };
        add("Traps", std::move(reasons), {std::move(series)});
    }

    void addPauses() {
        std::vector<const Pause*> pauses;
        Series series{.colour = {Colour::Role::Category, 6}};
        for (const Pause& pause : m_run.pauses) {
            if (pause.start && m_matcher.matches(pause.start)) {
                pauses.push_back(&pause);
                series.marks.push_back(
                    {(*pause.start).count(), pause.duration.count(), 0, (*pause.start + pause.duration).count()});
            }
        }
        series.label = [&run = m_run, pauses](std::size_t mark) {
            return absl::StrFormat("%s\n%s", run.strings[pauses[mark]->kind], run.strings[pauses[mark]->cause]);
        };
        series.place = [&run = m_run](std::size_t /*mark*/) { return Place{.run = &run, .topic = Topic::Gc}; };
        if (!pauses.empty()) {
            add("GC pauses", {.unit = Unit::Milliseconds}, {std::move(series)}, 0.8);
        }
    }

    const Run& m_run;
    Filter m_filter;
    FilterMatcher m_matcher;
    std::vector<CompilationId> m_selected;
    Axis m_time;
    std::vector<Panel> m_panels;
};

} // namespace

Axis runTimeAxis(const Run& run, const Filter& filter) {
    return {.title = "Time since the JVM started",
            .unit = Unit::Milliseconds,
            .isTime = true,
            .reach = filter.time ? std::nullopt : asFigure(run.vm.uptime)};
}

Chart timelineChart(std::span<const LabelledRun> runs, const Query& query) {
    const Run& run = *runs.front().run;
    Chart chart{"Timeline", firstRunLabel(runs), TimelineBuilder(run, query).build()};
    if (chart.panels.empty()) {
        return withNothingToDraw(std::move(chart), recordsAny(run, &Compilation::start),
                                 logsLack("when anything happened"));
    }
    if (!run.compilations.empty() && !recordsAny(run, &Compilation::queued)) {
        chart.notRecorded = logsLack(recordsAny(run, &Compilation::thread) ? "the compile queues"
                                                                           : "the compiler threads and their queues");
    }
    return chart;
}

} // namespace jitlens
