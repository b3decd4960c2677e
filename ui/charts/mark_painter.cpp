#include "charts/mark_painter.h"

#include <jitlens/ui/theme.h>

#include <QPainter>

namespace jitlens {
namespace {

/// Marks thinner than this are merged with their neighbours.
constexpr double thinnestMark = 2.5;
constexpr std::size_t mostRoundDots = 2500;

QColor translucent(QColor colour, float alpha) {
    colour.setAlphaF(alpha);
    return colour;
}

/// Unlike `QRectF::intersected`, this keeps a box without width, and gives it one pixel.
QRectF cutTo(const QRectF& box, const QRectF& plot) {
    const auto cut = [](double from, double to, double low, double high) {
        const double start = std::max(low, std::min(from, high - 1));
        return std::pair(start, std::max(std::min(to, high) - start, 1.0));
    };
    const auto [left, width] = cut(box.left(), box.right(), plot.left(), plot.right());
    const auto [top, height] = cut(box.top(), box.bottom(), plot.top(), plot.bottom());
    return {left, top, width, height};
}

QRectF flipped(const QRectF& box) {
    return {box.topLeft().transposed(), box.size().transposed()};
}

/// Collects the boxes of one series, with the domain along x. Thin ones that touch become one.
class BoxMerger {
public:
    explicit BoxMerger(const QRectF& plot) : m_plot(plot), m_columns(static_cast<std::size_t>(plot.width()) + 1) {}

    void add(const QRectF& box) {
        if (box.width() >= thinnestMark) {
            m_boxes.push_back(box.adjusted(0, 0, box.width() > 4 ? -0.75 : 0, 0));
            return;
        }
        const auto first = static_cast<std::size_t>(box.left() - m_plot.left());
        const std::size_t end = std::min(first + static_cast<std::size_t>(std::lround(box.width())), m_columns.size());
        for (std::size_t column = first; column < end; ++column) {
            cover(m_columns[column], {box.top(), box.bottom()});
        }
    }

    std::vector<QRectF> take() {
        std::map<Stretch, std::size_t> latest;
        for (std::size_t column = 0; column < m_columns.size(); ++column) {
            const double x = m_plot.left() + static_cast<double>(column);
            for (const Stretch& stretch : m_columns[column]) {
                const auto found = latest.find(stretch);
                if (found != latest.end() && m_boxes[found->second].right() > x - 0.5) {
                    m_boxes[found->second].setRight(x + 1);
                } else {
                    latest[stretch] = m_boxes.size();
                    m_boxes.emplace_back(x, stretch.first, 1, stretch.second - stretch.first);
                }
            }
        }
        return std::move(m_boxes);
    }

private:
    using Stretch = std::pair<double, double>;

    static void cover(std::vector<Stretch>& covered, const Stretch& added) {
        for (Stretch& stretch : covered) {
            if (added.first <= stretch.second && stretch.first <= added.second) {
                stretch = {std::min(stretch.first, added.first), std::max(stretch.second, added.second)};
                return;
            }
        }
        covered.push_back(added);
    }

    QRectF m_plot;
    std::vector<std::vector<Stretch>> m_columns;
    std::vector<QRectF> m_boxes;
};

void fillBoxes(QPainter& painter, const std::vector<QRectF>& boxes, const QColor& colour) {
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRects(boxes.data(), static_cast<int>(boxes.size()));
}

template <class BoxOf>
std::vector<QRectF> mergedBoxes(const PanelFrame& frame, const std::vector<Mark>& marks, BoxOf boxOf) {
    const bool horizontal = frame.panel->horizontal;
    BoxMerger merger(horizontal ? flipped(frame.plot) : frame.plot);
    for (const Mark& mark : marks) {
        if (!frame.isInView(mark)) {
            continue;
        }
        if (const QRectF box = boxOf(mark); std::isfinite(box.right() + box.bottom())) {
            const QRectF cut = cutTo(box, frame.plot);
            merger.add(horizontal ? flipped(cut) : cut);
        }
    }
    std::vector<QRectF> boxes = merger.take();
    if (horizontal) {
        std::ranges::transform(boxes, boxes.begin(), flipped);
    }
    return boxes;
}

void paintMarker(QPainter& painter, const PanelFrame& frame, const Marker& marker, const QPalette& palette) {
    const bool stretches = !marker.marks.empty() && marker.marks.front().until;
    const std::vector<QRectF> bands = mergedBoxes(frame, marker.marks, [&](const Mark& mark) {
        return stretches ? frame.bandOf(mark) : frame.bandOf(mark).adjusted(-1, 0, 1, 0);
    });
    const bool lone = !stretches && bands.size() <= 20;
    fillBoxes(painter, bands, translucent(colourOf(marker.colour, palette), lone ? 0.9F : 0.28F));
}

/// Thin lines from the end of each step of a waterfall to the next step.
void paintConnectors(QPainter& painter, const PanelFrame& frame, const QPalette& palette) {
    QList<QLineF> lines;
    for (const Series& series : frame.panel->series) {
        for (const Mark& mark : series.shape == Shape::Bars ? std::span(series.marks) : std::span<const Mark>()) {
            if (mark.at + 1 < frame.domain.high) {
                lines.emplace_back(frame.pointAt(mark.at, mark.value), frame.pointAt(mark.at + 1, mark.value));
            }
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colourOf({Colour::Role::Muted}, palette), 1, Qt::SolidLine, Qt::FlatCap));
    painter.drawLines(lines);
}

/// Fills the area beneath a curve, column by column: filling a jagged polygon takes far longer.
void paintBeneath(QPainter& painter, const PanelFrame& frame, const QPolygonF& curve, const QColor& colour) {
    std::vector<QRectF> boxes;
    for (qsizetype index = 1; index < curve.size(); ++index) {
        const QPointF corner(curve[index].x(), frame.plot.bottom());
        if (corner.x() > curve[index - 1].x() && corner.y() > curve[index - 1].y()) {
            boxes.emplace_back(curve[index - 1], corner);
        }
    }
    fillBoxes(painter, boxes, colour);
}

/// Each piece of a dense curve is short or upright, so its box draws it well enough.
void paintDenseCurve(QPainter& painter, const QPolygonF& curve, const QColor& colour) {
    std::vector<QRectF> boxes;
    QList<QLineF> slopes;
    for (qsizetype index = 1; index < curve.size(); ++index) {
        const QRectF box = QRectF(curve[index - 1], curve[index]).normalized();
        const QRectF stroke = box.adjusted(-0.6, -0.6, 0.6, 0.6);
        if (std::min(box.width(), box.height()) > 1) {
            slopes.emplace_back(curve[index - 1], curve[index]);
        } else if (const QRectF both = boxes.empty() ? stroke : boxes.back() | stroke;
                   !boxes.empty() && std::min(both.width(), both.height()) < 2) {
            boxes.back() = both;
        } else {
            boxes.push_back(stroke);
        }
    }
    fillBoxes(painter, boxes, colour);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1.3));
    painter.drawLines(slopes);
}

void paintSpanLabels(QPainter& painter, const PanelFrame& frame, const Series& series, const Typography& type,
                     std::vector<QRectF>& taken) {
    const QFontMetricsF& metrics = type.metrics(TextStyle::Body);
    painter.setFont(type.font(TextStyle::Body));
    for (std::size_t index = 0; index < series.marks.size(); ++index) {
        const Mark& mark = series.marks[index];
        const QRectF box = frame.isInView(mark) ? cutTo(frame.boxOf(series, mark), frame.plot) : QRectF();
        if (box.width() < type.height() * 3 || box.height() < type.height() - 2) {
            continue;
        }
        const QRectF inner = box.adjusted(4, 1, -4, -1);
        if (std::ranges::none_of(taken, [&inner](const QRectF& other) { return other.intersects(inner); })) {
            taken.push_back(inner);
            const std::string label = series.label(index);
            const QString text = lineOf(label.substr(0, label.find('\n')));
            painter.drawText(QPointF(inner.left(), inner.center().y() + (metrics.ascent() - metrics.descent()) / 2),
                             metrics.elidedText(text, Qt::ElideRight, inner.width()));
        }
    }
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
std::vector<QPointF> distinctPoints(const PanelFrame& frame, const Series& series, double cell) {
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

void paintPoints(QPainter& painter, const PanelFrame& frame, const Series& series, const QColor& colour,
                 std::size_t inView) {
    const double radius = inView <= 60 ? 3.8 : inView <= 600 ? 2.8 : inView <= mostRoundDots ? 2 : 1.2;
    const std::vector<QPointF> points = distinctPoints(frame, series, inView <= mostRoundDots ? 1 : 2 * radius);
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

void paintAreas(QPainter& painter, const PanelFrame& frame, std::span<const QPolygonF> curves, const Typography& type,
                const QPalette& palette) {
    const Panel& panel = *frame.panel;
    for (const Marker& marker : panel.markers) {
        paintMarker(painter, frame, marker, palette);
    }
    if (!panel.domain.categories.empty() && std::ranges::any_of(panel.series, &Series::changes)) {
        paintConnectors(painter, frame, palette);
    }
    const bool fillsSteps = !panel.horizontal && panel.domain.isTime && panel.series.size() <= 3;
    for (std::size_t index = 0; index < panel.series.size(); ++index) {
        const Series& series = panel.series[index];
        const QColor colour = colourOf(series.colour, palette);
        if (series.shape == Shape::Bars || series.shape == Shape::Spans) {
            const auto boxOf = [&](const Mark& mark) { return frame.boxOf(series, mark); };
            fillBoxes(painter, mergedBoxes(frame, series.marks, boxOf), colour);
        } else if (series.shape == Shape::Steps && fillsSteps && !series.dashed) {
            paintBeneath(painter, frame, curves[index], translucent(colour, 0.16F));
        }
        if (isDenseCurve(curves[index])) {
            paintDenseCurve(painter, curves[index], colour);
        }
    }
    std::vector<QRectF> labelled;
    for (const Series& series : panel.series) {
        if (series.shape == Shape::Spans && series.label) {
            painter.setPen(textColourOn(colourOf(series.colour, palette)));
            paintSpanLabels(painter, frame, series, type, labelled);
        }
    }
}

void paintDots(QPainter& painter, const PanelFrame& frame, const QPalette& palette) {
    const std::vector<Series>& all = frame.panel->series;
    std::size_t inView = 0;
    for (const Series& series : all) {
        if (series.shape == Shape::Points) {
            inView += std::ranges::count_if(series.marks, [&frame](const Mark& mark) { return frame.isInView(mark); });
        }
    }
    const bool hasBars = std::ranges::count(all, Shape::Bars, &Series::shape) > 0;
    for (const Series& series : all) {
        const QColor colour = colourOf(series.colour, palette);
        if (series.shape == Shape::Ranges) {
            paintWhiskers(painter, frame, series, hasBars ? palette.color(QPalette::Text) : colour);
        } else if (series.shape == Shape::Points || (isCurve(series) && series.marks.size() == 1)) {
            paintPoints(painter, frame, series, colour, inView);
        }
    }
}

} // namespace jitlens
