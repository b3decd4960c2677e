#include "charts/hover.h"

#include "charts/chart_text.h"

namespace jitlens {
namespace {

constexpr double pointerReach = 8;

double distanceTo(const QRectF& box, const QPointF& point) {
    const double dx = std::max({box.left() - point.x(), point.x() - box.right(), 0.0});
    const double dy = std::max({box.top() - point.y(), point.y() - box.bottom(), 0.0});
    return std::sqrt(dx * dx + dy * dy);
}

/// What answers to the pointer: for a step all of the stretch that it holds.
QRectF targetOf(const PanelFrame& frame, const Series& series, std::size_t index) {
    const Mark& mark = series.marks[index];
    if (series.shape == Shape::Steps && index + 1 < series.marks.size()) {
        return QRectF(frame.pointAt(mark.at, mark.value), frame.pointAt(series.marks[index + 1].at, mark.value))
            .normalized();
    }
    return frame.boxOf(series, mark);
}

/// How far a mark is from the pointer. A line, or a bar in its category, answers from anywhere along the value axis,
/// but only if nothing else is near.
double remotenessOf(const PanelFrame& frame, const Series& series, const QRectF& box, const QPointF& position) {
    const double distance = distanceTo(box, position);
    if (distance <= pointerReach) {
        return series.shape == Shape::Points ? distance - 3 : distance;
    }
    const bool horizontal = frame.panel->horizontal;
    const QPointF level = horizontal ? QPointF(box.left(), position.y()) : QPointF(position.x(), box.top());
    const bool answersAfar = isCurve(series) || series.shape == Shape::Bars;
    const double along = answersAfar ? distanceTo(box, level) : 1e9;
    return along <= (series.shape == Shape::Line ? 3 * pointerReach : 1) ? distance + along * 10
                                                                         : std::numeric_limits<double>::infinity();
}

QString valueText(const Axis& axis, double value) {
    if (axis.categories.empty()) {
        return lineOf(axis.isTime ? formatQuantity(value, Unit::Milliseconds) : formatQuantity(value, axis.unit));
    }
    const double index = std::round(value);
    const bool known = index >= 0 && index < static_cast<double>(axis.categories.size());
    return known ? lineOf(axis.categories[static_cast<std::size_t>(index)]).trimmed() : QString();
}

QString titled(const std::string& title, const QString& text) {
    return title.empty() ? text : lineOf(title) + ": " + text;
}

QString domainLine(const Axis& axis, const Series& series, const Mark& mark) {
    if (!axis.categories.empty()) {
        return valueText(axis, (mark.at + mark.until.valueOr(mark.at)) / 2);
    }
    if (series.shape == Shape::Spans && mark.until) {
        const QString length = valueText(axis, *mark.until - mark.at);
        return axis.isTime ? length + ", from " + valueText(axis, mark.at) : length;
    }
    const QString range = valueText(axis, mark.at) + (mark.until ? " to " + valueText(axis, *mark.until) : "");
    return axis.isTime ? (mark.until ? "From " : "At ") + range : titled(axis.title, range);
}

QString valueLine(const Panel& panel, const Series& series, const Mark& mark) {
    const Axis& axis = panel.values;
    if (hasRows(panel)) {
        const QString row = axis.categories.empty() ? QString() : valueText(axis, mark.value);
        return row.isEmpty() ? lineOf(series.name) : titled(series.name, row);
    }
    const std::string& title = !series.name.empty() ? series.name : !axis.title.empty() ? axis.title : panel.title;
    const QString range = valueText(axis, mark.base) + " to " + valueText(axis, mark.value);
    if (series.shape == Shape::Bars) {
        return titled(title, barFigure(series, mark, axis.unit) + (series.changes ? ", from " + range : ""));
    }
    return titled(title, series.shape == Shape::Ranges ? range : valueText(axis, mark.value));
}

} // namespace

std::optional<MarkIndex> markAt(const ChartLayout& layout, const QPointF& position) {
    std::optional<MarkIndex> nearest;
    double least = std::numeric_limits<double>::max();
    for (std::size_t panel = 0; panel < layout.frames.size(); ++panel) {
        const PanelFrame& frame = layout.frames[panel];
        // The name of a row stands for its bar.
        const double left = frame.panel->horizontal ? -frame.plot.left() : -4;
        if (!frame.plot.adjusted(left, -4, 4, 4).contains(position)) {
            continue;
        }
        for (std::size_t index = 0; index < frame.panel->series.size(); ++index) {
            const Series& series = frame.panel->series[index];
            for (std::size_t mark = 0; mark < series.marks.size(); ++mark) {
                if (series.shape != Shape::Steps && !frame.isInView(series.marks[mark])) {
                    continue;
                }
                // Of marks that overlap, the last is on top.
                const double remoteness = remotenessOf(frame, series, targetOf(frame, series, mark), position);
                if (remoteness <= least) {
                    least = remoteness;
                    nearest = {panel, index, mark};
                }
            }
        }
    }
    return nearest;
}

QRectF visibleBoxOf(const ChartLayout& layout, const MarkIndex& index) {
    const PanelFrame& frame = layout.frames.at(index.panel);
    const Series& series = frame.panel->series.at(index.series);
    const QRectF box = frame.boxOf(series, series.marks.at(index.mark));
    const auto inside = [&plot = frame.plot](const QPointF& point) {
        return QPointF(std::clamp(point.x(), plot.left(), plot.right()),
                       std::clamp(point.y(), plot.top(), plot.bottom()));
    };
    return {inside(box.topLeft()), inside(box.bottomRight())};
}

QStringList describeMark(const ChartLayout& layout, const MarkIndex& index) {
    const Panel& panel = *layout.frames[index.panel].panel;
    const Series& series = panel.series[index.series];
    const Mark& mark = series.marks[index.mark];
    QStringList lines;
    if (series.label) {
        for (const QString& line : QString::fromStdString(series.label(index.mark)).split('\n')) {
            lines.push_back(lineOf(line.toStdString()));
        }
    }
    if (!series.label || panel.domain.categories.empty()) {
        lines.push_back(domainLine(panel.domain, series, mark));
    }
    lines.push_back(valueLine(panel, series, mark));
    lines.removeAll(QString());
    return lines;
}

Place placeOf(const ChartLayout& layout, const MarkIndex& index) {
    const Series& series = layout.frames[index.panel].panel->series[index.series];
    return series.place ? series.place(index.mark) : Place();
}

} // namespace jitlens
