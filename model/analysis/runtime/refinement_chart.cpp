#include "analysis/common/as_figure.h"
#include "analysis/runtime/gc.h"

#include <jitlens/model/gc_views.h>

#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

constexpr std::size_t mostMarkedPauses = 400;

/// What one pause reported. A log that is cut between the two lines has only one.
struct Reading {
    double at = 0;
    MaybeInt gcId;
    const RefinementStats* mutator = nullptr;
    const RefinementStats* concurrent = nullptr;
};
using Readings = std::vector<Reading>;

/// What the horizontal axis shows.
struct Domain {
    bool timed = true; ///< else it goes by GC id
    std::optional<TimeRange> range;
};

enum class Threads : std::uint8_t { Mutator, Concurrent, All };
using Measure = Maybe<double> (*)(const RefinementStats&);

Maybe<double> refinedCards(const RefinementStats& stats) {
    return static_cast<double>(stats.refined);
}
Maybe<double> dirtiedCards(const RefinementStats& stats) {
    return static_cast<double>(stats.dirtied);
}
Maybe<double> refinementTime(const RefinementStats& stats) {
    return stats.time.count();
}
Maybe<double> refinementRate(const RefinementStats& stats) {
    return stats.cardsPerMs();
}

Maybe<double> positionOf(MaybeMillis moment, MaybeInt gcId, Domain domain) {
    if (domain.timed) {
        return asFigure(moment);
    }
    return asFigure(gcId);
}

Readings readingsOf(const Run& run, Domain domain) {
    Readings readings;
    for (const Refinement* row : refinementsIn(run, domain.range)) {
        const Maybe<double> at = positionOf(row->at, row->gcId, domain);
        if (!at) {
            continue;
        }
        if (readings.empty() || readings.back().gcId != row->gcId) {
            readings.push_back({*at, row->gcId});
        }
        (row->threads == RefiningThreads::Mutator ? readings.back().mutator : readings.back().concurrent) = &row->stats;
    }
    return readings;
}

Maybe<double> valueOf(const Reading& reading, Threads threads, Measure measure) {
    if (threads == Threads::All) {
        return reading.mutator && reading.concurrent ? measure(*reading.mutator + *reading.concurrent) : std::nullopt;
    }
    const RefinementStats* stats = threads == Threads::Mutator ? reading.mutator : reading.concurrent;
    return stats ? measure(*stats) : std::nullopt;
}

std::string collectionName(MaybeInt gcId) {
    return gcId ? absl::StrFormat("GC(%d)", *gcId) : "GC";
}

/// `series` comes with its name and looks.
void addReadings(Panel& panel, Series series, const Readings& readings, Threads threads, Measure measure) {
    auto ids = std::make_shared<std::vector<MaybeInt>>();
    series.marks.reserve(readings.size());
    for (const Reading& reading : readings) {
        if (const Maybe<double> value = valueOf(reading, threads, measure)) {
            series.marks.push_back({reading.at, *value});
            ids->push_back(reading.gcId);
        }
    }
    series.label = [ids](std::size_t mark) { return collectionName((*ids)[mark]); };
    series.shape = series.marks.size() == 1 || measure == refinementRate ? Shape::Points : Shape::Line;
    if (!series.marks.empty()) {
        panel.series.push_back(std::move(series));
    }
}

/// Pauses in one colour: all of one run among several, or those of one sort.
template <class Keep>
Series pauseSeries(const Run& run, Domain domain, std::string name, Colour colour, Keep keep) {
    Series series{.name = std::move(name), .shape = Shape::Points, .colour = colour};
    auto pauses = std::make_shared<std::vector<const Pause*>>();
    for (const Pause* pause : pausesIn(run, domain.range)) {
        const Maybe<double> at = positionOf(pause->start, pause->gcId, domain);
        if (at && keep(*pause)) {
            series.marks.push_back({*at, pause->duration.count()});
            pauses->push_back(pause);
        }
    }
    series.label = [&run, pauses](std::size_t mark) {
        const Pause& pause = *(*pauses)[mark];
        return absl::StrFormat("%s %s%s%s", collectionName(pause.gcId), run.strings[pause.kind],
                               pause.cause ? ": " : "", run.strings[pause.cause]);
    };
    return series;
}

Marker markerOf(const Series& pauses, Domain domain) {
    Marker marker{pauses.name, pauses.colour, pauses.marks};
    for (Mark& mark : marker.marks) {
        mark = {.at = mark.at, .until = domain.timed ? Maybe<double>(mark.at + mark.value) : std::nullopt};
    }
    return marker;
}

struct Panels {
    Panel cards;
    Panel time;
    Panel rate;
    Panel pauses;

    explicit Panels(const Axis& domain)
        : cards{.domain = domain, .values = {.title = "Cards", .unit = Unit::Count}, .weight = 1.3},
          time{.domain = domain, .values = {.title = "Refinement time", .unit = Unit::Milliseconds}},
          rate{.domain = domain, .values = {.title = "Rate", .unit = Unit::CardsPerMs}},
          pauses{.domain = domain, .values = {.title = "Pause length", .unit = Unit::Milliseconds}, .weight = 0.8} {}

    void addMeasures(const Series& looks, const Readings& readings, Threads threads) {
        addReadings(cards, looks, readings, threads, refinedCards);
        addReadings(time, looks, readings, threads, refinementTime);
        addReadings(rate, looks, readings, threads, refinementRate);
    }
};

void addOnlyRun(Panels& panels, const Run& run, Domain domain) {
    const auto category = [](int index) { return Colour{Colour::Role::Category, index}; };
    const Readings readings = readingsOf(run, domain);
    panels.addMeasures({.name = "Refined by concurrent threads", .colour = category(0)}, readings, Threads::Concurrent);
    panels.addMeasures({.name = "Refined by mutator threads", .colour = category(1)}, readings, Threads::Mutator);
    addReadings(panels.cards, {.name = "Dirtied", .colour = category(2), .dashed = true}, readings, Threads::All,
                dirtiedCards);

    for (const bool full : {false, true}) {
        Series pauses = pauseSeries(run, domain, full ? "Full collection" : "Pause",
                                    {full ? Colour::Role::Bad : Colour::Role::Muted},
                                    [&](const Pause& pause) { return isFullCollection(run, pause) == full; });
        if (pauses.marks.empty()) {
            continue;
        }
        // Where every reading is a pause, or pauses fill the width, marks across the panels would only hide the lines.
        if (full || (domain.timed && pauses.marks.size() <= mostMarkedPauses)) {
            for (Panel* panel : {&panels.cards, &panels.time, &panels.rate}) {
                panel->markers.push_back(markerOf(pauses, domain));
            }
        }
        panels.pauses.series.push_back(std::move(pauses));
    }
}

void addOneOfSeveralRuns(Panels& panels, const LabelledRun& run, Domain domain) {
    const Readings readings = readingsOf(*run.run, domain);
    panels.addMeasures({.name = run.label, .colour = Colour::of(run)}, readings, Threads::All);
    const Series mutator{.name = run.label + ", mutator's part", .colour = Colour::of(run), .dashed = true};
    addReadings(panels.cards, mutator, readings, Threads::Mutator, refinedCards);
    addReadings(panels.time, mutator, readings, Threads::Mutator, refinementTime);
    Series pauses = pauseSeries(*run.run, domain, run.label, Colour::of(run), [](const Pause&) { return true; });
    if (!pauses.marks.empty()) {
        panels.pauses.series.push_back(std::move(pauses));
    }
}

std::string refinementSubtitle(const LabelledRun& run, std::optional<TimeRange> range) {
    const std::optional<RefinementStats> total = gcTotals(*run.run, range).refinement();
    if (!total) {
        return run.label;
    }
    return absl::StrFormat("%s: %s refined in %s. Each reading is the work since the pause before it.", run.label,
                           formatCount(total->refined, "card"),
                           formatQuantity(total->time.count(), Unit::Milliseconds));
}

void addSentence(std::string& note, std::string_view sentence) {
    note.append(note.empty() || sentence.empty() ? "" : " ").append(sentence);
}

} // namespace

Chart refinementChart(std::span<const LabelledRun> runs, const Query& query) {
    Chart chart{.title = "G1 refinement"};
    std::vector<LabelledRun> shown;
    for (const LabelledRun& run : runs) {
        if (!run.run->refinements.empty() || !run.run->pauses.empty()) {
            shown.push_back(run);
        }
    }
    const auto refines = [](const LabelledRun& run) { return !run.run->refinements.empty(); };
    if (std::ranges::none_of(runs, refines)) {
        chart.notRecorded = refinementNotRecorded();
        chart.title = shown.empty() ? chart.title : "GC pauses";
    } else if (const auto without = runs.size() - std::ranges::count_if(runs, refines); without > 0) {
        chart.note = formatCount(static_cast<std::int64_t>(without), "run") + " recorded no refinement.";
    }
    if (shown.empty()) {
        return chart;
    }

    const bool timed = std::ranges::all_of(shown, [](const LabelledRun& run) { return hasGcClock(*run.run); });
    const Domain domain{timed, query.filter.time};
    Panels panels(timed ? Axis{.title = "Time in the run", .unit = Unit::Milliseconds, .isTime = true}
                        : Axis{.title = "Collection (GC id)"});
    if (shown.size() == 1) {
        addOnlyRun(panels, *shown.front().run, domain);
        chart.subtitle = refinementSubtitle(shown.front(), domain.range);
        addSentence(chart.note, fullCollectionNote(*shown.front().run));
    } else {
        for (const LabelledRun& run : shown) {
            addOneOfSeveralRuns(panels, run, domain);
        }
        chart.subtitle = chart.notRecorded ? "" : "The work of all threads since the pause before";
    }
    addSentence(chart.note, timed ? "" : "A log has no clock, so the pauses are evenly spaced.");
    for (Panel* panel : {&panels.cards, &panels.time, &panels.rate, &panels.pauses}) {
        if (!panel->series.empty()) {
            chart.panels.push_back(std::move(*panel));
        }
    }
    if (chart.panels.empty() && domain.range) {
        chart.note = "No pause lies in this time range.";
    }
    return chart;
}

} // namespace jitlens
