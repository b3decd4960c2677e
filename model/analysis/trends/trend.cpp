#include "analysis/trends/figures.h"

#include <jitlens/model/compare.h>
#include <jitlens/model/error.h>
#include <jitlens/model/method_keys.h>

#include <absl/strings/str_format.h>

#include <algorithm>

namespace jitlens {
namespace {

/// Up to this many runs, each has its own colour; more would repeat them and say nothing.
constexpr std::size_t mostColouredRuns = 8;

TrendFigure figureNamed(std::span<const LabelledRun> runs, std::string_view key, bool ofMethod) {
    const std::span<const TrendFigure> builtIn = ofMethod ? builtInMethodFigures() : builtInRunFigures();
    if (const auto found = std::ranges::find(builtIn, key, &TrendFigure::key); found != builtIn.end()) {
        return *found;
    }
    const std::vector<TrendFigure> recorded = ofMethod ? methodFigures(runs) : runFigures(runs);
    if (key.empty()) {
        const auto time = std::ranges::find(recorded, Unit::Milliseconds, &TrendFigure::unit);
        return time != recorded.end() ? *time : recorded.empty() ? builtIn.front() : recorded.front();
    }
    if (const auto found = std::ranges::find(recorded, key, &TrendFigure::key); found != recorded.end()) {
        return *found;
    }
    std::string message =
        absl::StrFormat("there is no figure \"%s\" %s; choose a metric from `table metrics` or one of", key,
                        ofMethod ? "for a method" : "for whole runs (a method's need --method)");
    for (const TrendFigure& figure : builtIn) {
        message.append(" ").append(figure.key);
    }
    throw UsageError(message);
}

Colour groupColour(RunGroup group) {
    return group == RunGroup::None ? Colour{Colour::Role::Muted}
                                   : Colour{Colour::Role::Category, group == RunGroup::Base ? 0 : 1};
}

/// A bar for each recorded point that passes the test.
Series runBars(const Trend& trend, const std::function<bool(const TrendPoint&)>& test) {
    Series series;
    std::vector<Place> places;
    for (std::size_t i = 0; i < trend.points.size(); ++i) {
        if (const TrendPoint& point = trend.points[i]; point.value && test(point)) {
            series.marks.push_back({.at = static_cast<double>(i), .value = *point.value});
            places.push_back(point.place);
        }
    }
    series.place = [places = std::move(places)](std::size_t mark) { return places[mark]; };
    return series;
}

Panel runPanel(const Trend& trend, bool grouped) {
    Panel panel{.domain = {.title = "Run"}, .values = {.title = trend.figure.title, .unit = trend.figure.unit}};
    std::vector<LabelledRun> runs;
    std::ranges::transform(trend.points, std::back_inserter(runs), &TrendPoint::run);
    panel.domain.categories = shortLabels(runs);
    const auto add = [&panel](Series series, std::string name, Colour colour) {
        if (!series.marks.empty()) {
            series.name = std::move(name);
            series.colour = colour;
            panel.series.push_back(std::move(series));
        }
    };
    if (grouped) {
        for (const RunGroup group : {RunGroup::Base, RunGroup::New, RunGroup::None}) {
            add(runBars(trend, [group](const TrendPoint& point) { return point.run.group == group; }),
                group == RunGroup::None ? "in no group" : std::string(nameOf(group)), groupColour(group));
        }
    } else if (trend.points.size() <= mostColouredRuns) {
        for (const TrendPoint& own : trend.points) {
            add(runBars(trend, [&own](const TrendPoint& point) { return &point == &own; }), own.run.label,
                Colour::of(own.run));
        }
    } else {
        add(runBars(trend, [](const TrendPoint& /*point*/) { return true; }), trend.figure.title, {});
    }
    return panel;
}

Panel spreadPanel(const Trend& trend) {
    Panel panel{.title = "Median and range of each group",
                .values = {.title = trend.figure.title, .unit = trend.figure.unit},
                .horizontal = true,
                .weight = 0.4};
    for (const RunGroup group : {RunGroup::Base, RunGroup::New}) {
        std::vector<double> values;
        for (const TrendPoint& point : trend.points) {
            if (point.value && point.run.group == group) {
                values.push_back(*point.value);
            }
        }
        if (values.empty()) {
            continue;
        }
        const Spread spread = spreadOf(std::move(values));
        const auto at = static_cast<double>(panel.domain.categories.size());
        panel.domain.categories.push_back(std::string(nameOf(group)) + ", " +
                                          formatCount(static_cast<std::int64_t>(spread.runs), "run"));
        panel.series.push_back({.shape = Shape::Ranges,
                                .colour = groupColour(group),
                                .marks = {{.at = at, .value = *spread.high, .base = *spread.low}}});
        panel.series.push_back({.shape = Shape::Points,
                                .colour = groupColour(group),
                                .marks = {{.at = at, .value = *spread.median}},
                                .label = [](std::size_t /*mark*/) { return std::string("median"); }});
    }
    return panel;
}

} // namespace

Trend trendOf(std::span<const LabelledRun> runs, std::string_view key, const Place& subject) {
    const bool ofMethod = subject && subject.method;
    Trend trend{.figure = figureNamed(runs, key, ofMethod)};
    if (ofMethod) {
        trend.method = subject.run->index<MethodKeys>().of(subject.method);
    }
    std::int64_t missing = 0;
    for (const LabelledRun& each : runs) {
        const Run& run = *each.run;
        TrendPoint point{.run = each, .place = {.run = &run, .topic = Topic::Overview}};
        if (ofMethod) {
            const MethodId method = run.index<MethodKeys>().match(*subject.run, subject.method);
            point.value = run.index<RunFigures>().ofMethod(method, trend.figure.key);
            point.place = method ? Place::of(run, method) : point.place;
        } else {
            point.value = run.index<RunFigures>().ofRun(trend.figure.key);
        }
        missing += point.value ? 0 : 1;
        trend.points.push_back(std::move(point));
    }
    if (missing > 0) {
        trend.note = absl::StrFormat("%s of %d did not %s.", formatCount(missing, "run"), runs.size(),
                                     ofMethod ? "compile this method or record this figure" : "record this figure");
    }
    return trend;
}

std::vector<std::string> shortLabels(std::span<const LabelledRun> runs) {
    constexpr std::string_view separators = "-_./ ";
    constexpr std::size_t shortEnough = 12;
    std::vector<std::string_view> labels;
    std::ranges::transform(runs, std::back_inserter(labels), [](auto& run) { return std::string_view(run.label); });
    // Drops a word if all labels have it and one of them is still long.
    const auto drop = [&labels](bool atStart, std::string_view word) {
        const auto hasWord = [&](std::string_view label) {
            return label.size() > word.size() && (atStart ? label.starts_with(word) : label.ends_with(word));
        };
        if (word.empty() || !std::ranges::all_of(labels, hasWord) ||
            std::ranges::max(labels, {}, &std::string_view::size).size() <= shortEnough) {
            return false;
        }
        for (std::string_view& label : labels) {
            label = label.substr(atStart ? word.size() : 0, label.size() - word.size());
        }
        return true;
    };
    for (bool dropped = labels.size() > 1; dropped;) {
        const std::string_view first = labels.front();
        dropped = drop(false, first.substr(std::min(first.find_last_of(separators), first.size()))) ||
                  drop(true, first.substr(0, first.find_first_of(separators) + 1));
    }
    return {labels.begin(), labels.end()};
}

Chart trendChart(const Trend& trend) {
    Chart chart{.title = trend.figure.title + " across runs", .subtitle = trend.method, .note = trend.note};
    if (std::ranges::none_of(trend.points, [](const TrendPoint& point) { return bool(point.value); })) {
        chart.note.clear();
        chart.notRecorded = NotRecorded{
            absl::StrFormat("No run records %s%s.", trend.figure.key, trend.method.empty() ? "" : " for this method")};
        return chart;
    }
    Panel spread = spreadPanel(trend);
    const bool grouped = !spread.series.empty();
    chart.panels.push_back(runPanel(trend, grouped));
    if (grouped) {
        chart.panels.push_back(std::move(spread));
    }
    return chart;
}

Table trendTable(const Trend& trend) {
    const auto first = std::ranges::find_if(trend.points, [](const TrendPoint& point) { return bool(point.value); });
    const Maybe<double> start = first == trend.points.end() ? std::nullopt : first->value;
    const auto change = [start](const TrendPoint& point) {
        return ComparedTotal{.base = {.median = start}, .next = {.median = point.value}}.changePercent();
    };
    return TableBuilder<TrendPoint>(trend.figure.title + " across runs", trend.points)
        .column("run", "Run", [](const TrendPoint& point) { return point.run.label; })
        .column("group", "Group", [](const TrendPoint& point) { return std::string(nameOf(point.run.group)); })
        .column("value", trend.figure.title, &TrendPoint::value, trend.figure.unit, ColumnStyle::Cost)
        .column("change_percent", "Change", change, Unit::Percent)
        .help("Against the first run that recorded this figure")
        .place(&TrendPoint::place)
        .build();
}

} // namespace jitlens
