#include "charts/mark_steps.h"

namespace jitlens {
namespace {

/// A mark's place in the order of steps.
struct Station {
    std::pair<std::size_t, double> track; ///< the panel, and the track within it
    double at = 0;
    MarkIndex index;

    auto order() const { return std::tuple(track, at, index.series, index.mark); }
};

Station stationOf(const ChartLayout& layout, const MarkIndex& index) {
    const Panel& panel = *layout.frames[index.panel].panel;
    const Series& series = panel.series[index.series];
    const Mark& mark = series.marks[index.mark];
    const double track = series.shape == Shape::Spans || !panel.values.categories.empty() ? mark.value
                         : series.shape == Shape::Bars                                    ? -1.0
                                                       : static_cast<double>(index.series);
    return {{index.panel, track}, mark.at, index};
}

/// Of the stations that pass, the one that `precedes` all others.
template <class Passes, class Precedes>
std::optional<Station> bestStation(const ChartLayout& layout, Passes passes, Precedes precedes) {
    std::optional<Station> best;
    for (std::size_t panel = 0; panel < layout.frames.size(); ++panel) {
        const std::vector<Series>& all = layout.frames[panel].panel->series;
        for (std::size_t series = 0; series < all.size(); ++series) {
            for (std::size_t mark = 0; mark < all[series].marks.size(); ++mark) {
                const Station station = stationOf(layout, {panel, series, mark});
                if (std::isfinite(station.at + station.track.second + all[series].marks[mark].value) &&
                    passes(station) && (!best || precedes(station, *best))) {
                    best = station;
                }
            }
        }
    }
    return best;
}

bool isEarlierStation(const Station& one, const Station& other) {
    return one.order() < other.order();
}

bool isLaterStation(const Station& one, const Station& other) {
    return other.order() < one.order();
}

std::optional<Station> steppedStation(const ChartLayout& layout, const Station& from, MarkStep step) {
    const bool forwards =
        step == MarkStep::Next || step == MarkStep::Ahead || step == MarkStep::Last || step == MarkStep::NextTrack;
    const auto sooner = forwards ? isEarlierStation : isLaterStation;
    const auto liesThatWay = [&](const Station& each) { return sooner(from, each); };
    const auto liesOnThatWay = [&](const Station& each) { return each.track == from.track && liesThatWay(each); };
    const auto nearer = [](double at) {
        return
            [at](const Station& one, const Station& other) { return std::abs(one.at - at) < std::abs(other.at - at); };
    };
    switch (step) {
    case MarkStep::Next:
    case MarkStep::Previous: return bestStation(layout, liesThatWay, sooner);
    case MarkStep::First:
    case MarkStep::Last: return bestStation(layout, liesOnThatWay, forwards ? isLaterStation : isEarlierStation);
    case MarkStep::Ahead:
    case MarkStep::Back: {
        const Scale& domain = layout.frames[from.index.panel].domain;
        return bestStation(layout, liesOnThatWay, nearer(from.at + (domain.high - domain.low) / (forwards ? 10 : -10)));
    }
    case MarkStep::NextTrack:
    case MarkStep::PreviousTrack: break;
    }
    const std::optional<Station> beside = bestStation(
        layout, [&](const Station& each) { return each.track != from.track && liesThatWay(each); }, sooner);
    return bestStation(
        layout, [&](const Station& each) { return beside && each.track == beside->track; }, nearer(from.at));
}

std::optional<MarkIndex> indexOfStation(const std::optional<Station>& station) {
    return station ? std::optional(station->index) : std::nullopt;
}

} // namespace

std::optional<MarkStep> stepOfKey(int key, const Panel& panel) {
    switch (key) {
    case Qt::Key_Right: return panel.horizontal ? MarkStep::NextTrack : MarkStep::Next;
    case Qt::Key_Left: return panel.horizontal ? MarkStep::PreviousTrack : MarkStep::Previous;
    case Qt::Key_Down: return panel.horizontal ? MarkStep::Next : MarkStep::NextTrack;
    case Qt::Key_Up: return panel.horizontal ? MarkStep::Previous : MarkStep::PreviousTrack;
    case Qt::Key_PageDown: return MarkStep::Ahead;
    case Qt::Key_PageUp: return MarkStep::Back;
    case Qt::Key_Home: return MarkStep::First;
    case Qt::Key_End: return MarkStep::Last;
    default: return std::nullopt;
    }
}

std::optional<MarkIndex> steppedMark(const ChartLayout& layout, const MarkIndex& from, MarkStep step) {
    return indexOfStation(steppedStation(layout, stationOf(layout, from), step));
}

std::optional<MarkIndex> firstMarkInView(const ChartLayout& layout, std::size_t panel) {
    const auto isInView = [&](const Station& each) {
        return each.index.panel >= panel && layout.frames[each.index.panel].isInView(markOf(layout, each.index));
    };
    return indexOfStation(bestStation(layout, isInView, isEarlierStation));
}

} // namespace jitlens
