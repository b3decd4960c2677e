#include "charts/mark_painter.h"

#include <jitlens/ui/theme.h>

#include <QPen>

namespace jitlens {
namespace {

/// Takes points as (domain, value) in pixels, and keeps the first, the extremes and the last of each pixel column.
class CurveThinner {
public:
    CurveThinner(double from, double to) : m_from(std::min(from, to)), m_to(std::max(from, to)) {}

    void add(const QPointF& point) {
        if (!std::isfinite(point.x() + point.y())) {
            return;
        }
        const bool inView = point.x() >= m_from && point.x() <= m_to;
        if (m_previous && !(inView && m_count > 0)) {
            addCrossings(*m_previous, point);
        }
        if (inView) {
            keep(point);
        }
        m_previous = point;
    }
    QPolygonF take() {
        flush();
        return std::move(m_curve);
    }

private:
    void addCrossings(const QPointF& from, const QPointF& to) {
        for (const double edge : {m_from, m_to}) {
            if ((from.x() < edge) != (to.x() < edge)) {
                keep({edge, from.y() + (to.y() - from.y()) * (edge - from.x()) / (to.x() - from.x())});
            }
        }
    }
    void keep(const QPointF& point) {
        if (m_count > 0 && static_cast<int>(point.x()) != static_cast<int>(m_first.x())) {
            flush();
        }
        if (m_count++ == 0) {
            m_first = m_lowest = m_highest = point;
        }
        m_lowest = point.y() < m_lowest.y() ? point : m_lowest;
        m_highest = point.y() > m_highest.y() ? point : m_highest;
        m_last = point;
    }
    void flush() {
        if (std::exchange(m_count, 0) == 0) {
            return;
        }
        const bool lowestFirst = m_lowest.x() < m_highest.x() || m_lowest == m_first;
        for (const QPointF& point :
             {m_first, lowestFirst ? m_lowest : m_highest, lowestFirst ? m_highest : m_lowest, m_last}) {
            const qsizetype size = m_curve.size();
            if (size >= 2 && m_curve[size - 2].y() == point.y() && m_curve.back().y() == point.y()) {
                m_curve.back() = point;
            } else if (size == 0 || m_curve.back() != point) {
                m_curve.push_back(point);
            }
        }
    }

    double m_from;
    double m_to;
    std::optional<QPointF> m_previous;
    std::size_t m_count = 0;
    QPointF m_first;
    QPointF m_lowest;
    QPointF m_highest;
    QPointF m_last;
    QPolygonF m_curve;
};

} // namespace

QPolygonF curveOf(const PanelFrame& frame, const Series& series) {
    CurveThinner thinner(frame.domain.lowPixel, frame.domain.highPixel);
    std::optional<double> held;
    for (const Mark& mark : series.marks) {
        const QPointF point(frame.domain.pixelOf(mark.at), frame.values.pixelOf(mark.value));
        if (series.shape == Shape::Steps && held) {
            thinner.add({point.x(), *held});
        }
        thinner.add(point);
        held = point.y();
    }
    QPolygonF curve = thinner.take();
    if (frame.panel->horizontal) {
        std::ranges::transform(curve, curve.begin(), &QPointF::transposed);
    }
    return curve;
}

QPen curvePen(const Series& series, const QPalette& palette) {
    QPen pen(colourOf(series.colour, palette), series.dashed ? 1.3 : 1.8, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin);
    if (series.dashed) {
        pen.setDashPattern({3.5, 2.5});
    }
    return pen;
}

} // namespace jitlens
