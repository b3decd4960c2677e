#include "charts/mark_painter.h"

#include <jitlens/ui/theme.h>

#include <QPainter>

namespace jitlens {
namespace {

constexpr std::size_t mostRoundDots = 700;

QColor translucent(QColor colour, float alpha) {
    colour.setAlphaF(alpha);
    return colour;
}

void paintWhiskers(QPainter& painter, const PanelFrame& frame, const Series& series, const QColor& colour) {
    QList<QLineF> lines;
    for (const Mark& mark : series.marks) {
        if (!frame.isInView(mark)) {
            continue;
        }
        const QRectF box = frame.boxOf(series, mark);
        lines.emplace_back(frame.pointAt(mark.at, mark.base), frame.pointAt(mark.at, mark.value));
        const bool horizontal = frame.panel->horizontal;
        lines.emplace_back(box.topLeft(), horizontal ? box.bottomLeft() : box.topRight());
        lines.emplace_back(horizontal ? box.topRight() : box.bottomLeft(), box.bottomRight());
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1.5));
    painter.drawLines(lines);
}

/// One point for each cell of a grid that holds any.
std::vector<QPointF> distinctPoints(const PanelFrame& frame, const Series& series) {
    const double cell = series.marks.size() > mostRoundDots ? 3 : 1;
    const QRectF area = frame.plot.adjusted(-1, -1, 1, 1);
    const auto columns = static_cast<std::size_t>(area.width() / cell) + 1;
    std::vector<bool> seen(columns * (static_cast<std::size_t>(area.height() / cell) + 1));
    std::vector<QPointF> points;
    for (const Mark& mark : series.marks) {
        const QPointF point = frame.pointAt(mark.at, mark.value);
        if (std::isfinite(point.x() + point.y()) && area.contains(point)) {
            const QPointF grid = (point - area.topLeft()) / cell;
            const std::size_t index = static_cast<std::size_t>(grid.y()) * columns + static_cast<std::size_t>(grid.x());
            if (!seen[index]) {
                seen[index] = true;
                points.push_back(point);
            }
        }
    }
    return points;
}

/// The more the panel has, the smaller they are.
void paintPoints(QPainter& painter, const std::vector<QPointF>& points, const QColor& colour, std::size_t inView) {
    const double radius = inView <= 60 ? 3.8 : inView <= 300 ? 2.8 : inView <= mostRoundDots ? 2 : 1.5;
    if (inView > mostRoundDots) {
        std::vector<QRectF> boxes;
        boxes.reserve(points.size());
        for (const QPointF& point : points) {
            boxes.emplace_back(point - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
        }
        fillBoxes(painter, boxes, translucent(colour, 0.7F));
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(translucent(colour, inView <= 60 ? 0.95F : 0.7F));
    for (const QPointF& point : points) {
        painter.drawEllipse(point, radius, radius);
    }
}

} // namespace

void paintDots(QPainter& painter, const PanelFrame& frame, const QPalette& palette) {
    const std::vector<Series>& all = frame.panel->series;
    std::vector<std::vector<QPointF>> points;
    std::size_t inView = 0;
    for (const Series& series : all) {
        const bool dotted = series.shape == Shape::Points || (isCurve(series) && series.marks.size() == 1);
        points.push_back(dotted ? distinctPoints(frame, series) : std::vector<QPointF>());
        inView += points.back().size();
    }
    const bool hasBars = std::ranges::count(all, Shape::Bars, &Series::shape) > 0;
    for (std::size_t index = 0; index < all.size(); ++index) {
        const QColor colour = colourOf(all[index].colour, palette);
        if (all[index].shape == Shape::Ranges) {
            paintWhiskers(painter, frame, all[index], hasBars ? palette.color(QPalette::Text) : colour);
        }
        paintPoints(painter, points[index], colour, inView);
    }
}

} // namespace jitlens
