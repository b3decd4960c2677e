#include "charts/mark_painter.h"

#include "charts/thin_spans.h"

#include <jitlens/ui/theme.h>

#include <QPaintEngine>
#include <QPainter>

namespace jitlens {
namespace {

/// Marks thinner than this are merged with their neighbours.
constexpr double thinnestMark = 2.5;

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

/// Opaque, as blending a tall box wakes Qt's thread pool, which takes longer than the work.
QColor tinted(Colour colour, double strength, const QPalette& palette) {
    return blend(palette.color(QPalette::Base), colourOf(colour, palette), strength);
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

template <class BoxOf>
std::vector<QRectF> mergedBoxes(const PanelFrame& frame, const std::vector<Mark>& marks, BoxOf boxOf) {
    const bool horizontal = frame.panel->horizontal;
    BoxMerger merger(horizontal ? flipped(frame.plot) : frame.plot);
    for (const Mark& mark : marks) {
        if (!frame.isInView(mark)) {
            continue;
        }
        if (const std::optional<QRectF> box = boxOf(mark); box && std::isfinite(box->right() + box->bottom())) {
            const QRectF cut = cutTo(*box, frame.plot);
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
    fillBoxes(painter, bands, tinted(marker.colour, lone ? 1 : 0.25, palette));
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
    const double line = type.height();
    painter.setFont(type.font(TextStyle::Body));
    for (std::size_t index = 0; index < series.marks.size(); ++index) {
        const Mark& mark = series.marks[index];
        const bool isLong = frame.isInView(mark) && std::abs(frame.domain.pixelOf(mark.until.valueOr(mark.at)) -
                                                             frame.domain.pixelOf(mark.at)) >= 3 * line;
        const QRectF box = isLong ? cutTo(frame.boxOf(series, mark), frame.plot) : QRectF();
        if (!(box.width() >= 3 * line && box.height() >= line - 2)) {
            continue;
        }
        const QRectF inner = box.adjusted(4, 1, -4, -1);
        if (std::ranges::none_of(taken, [&inner](const QRectF& other) { return other.intersects(inner); })) {
            taken.push_back(inner);
            const std::string label = series.label(index);
            QString text = lineOf(label.substr(0, label.find('\n')));
            // Neighbours often share a class, so a method keeps its own name if not both fit.
            if (const QString name = text.section('(', 0, 0); type.width(text) > inner.width() && !name.contains(' ')) {
                text = type.width(name) <= inner.width() ? name : name.section('.', -1);
            }
            painter.drawText(QPointF(inner.left(), inner.center().y() + (metrics.ascent() - metrics.descent()) / 2),
                             metrics.elidedText(text, Qt::ElideRight, inner.width()));
        }
    }
}

} // namespace

void fillBoxes(QPainter& painter, const std::vector<QRectF>& boxes, const QColor& colour) {
    painter.setRenderHint(QPainter::Antialiasing, false);
    // Many times quicker on pixels, but an SVG would repeat the colour for each box.
    if (painter.paintEngine()->type() == QPaintEngine::Raster) {
        for (const QRectF& box : boxes) {
            painter.fillRect(box, colour);
        }
        return;
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRects(boxes.data(), static_cast<int>(boxes.size()));
}

void paintBackdrop(QPainter& painter, const PanelFrame& frame, std::span<const QPolygonF> curves,
                   const QPalette& palette) {
    const Panel& panel = *frame.panel;
    const bool fillsSteps = !panel.horizontal && panel.domain.isTime && panel.series.size() <= 3;
    for (std::size_t index = fillsSteps ? panel.series.size() : 0; index-- > 0;) {
        if (const Series& series = panel.series[index]; series.shape == Shape::Steps && !series.dashed) {
            paintBeneath(painter, frame, curves[index], tinted(series.colour, 0.18, palette));
        }
    }
    for (const Marker& marker : panel.markers) {
        paintMarker(painter, frame, marker, palette);
    }
}

void paintAreas(QPainter& painter, const PanelFrame& frame, std::span<const QPolygonF> curves, const Typography& type,
                const QPalette& palette) {
    const Panel& panel = *frame.panel;
    if (!panel.domain.categories.empty() && std::ranges::any_of(panel.series, &Series::changes)) {
        paintConnectors(painter, frame, palette);
    }
    const ThinSpans thin(frame);
    for (const Series& series : panel.series) {
        fillBoxes(painter, thin.boxesOf(series), colourOf(series.colour, palette));
    }
    for (std::size_t index = 0; index < panel.series.size(); ++index) {
        const Series& series = panel.series[index];
        const QColor colour = colourOf(series.colour, palette);
        if (series.shape == Shape::Bars || series.shape == Shape::Spans) {
            const auto boxOf = [&](const Mark& mark) {
                return series.shape == Shape::Spans && thin.holds(mark) ? std::nullopt
                                                                        : std::optional(frame.boxOf(series, mark));
            };
            fillBoxes(painter, mergedBoxes(frame, series.marks, boxOf), colour);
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

} // namespace jitlens
