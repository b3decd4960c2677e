#pragma once

#include "charts/panel_frame.h"
#include "charts/typography.h"

#include <QPalette>

class QPainter;

// Paints marks in time and space that depend on the plot's size, not on their number. All is cut to the plot by
// arithmetic, as Qt's SVG has no clipping.
namespace jitlens {

/// The part of a line that is in view, with at most a few points for each pixel of the domain.
QPolygonF curveOf(const PanelFrame& frame, const Series& series);

/// Whether Qt Charts would take too long to stroke it.
inline bool isDenseCurve(const QPolygonF& curve) {
    return curve.size() > 500;
}

QPen curvePen(const Series& series, const QPalette& palette);

void fillBoxes(QPainter& painter, const std::vector<QRectF>& boxes, const QColor& colour);

/// What lies beneath the grid: markers, and the areas under steps.
void paintBackdrop(QPainter& painter, const PanelFrame& frame, std::span<const QPolygonF> curves,
                   const QPalette& palette);

/// What lies beneath the lines: bars, spans, and lines that are dense.
void paintAreas(QPainter& painter, const PanelFrame& frame, std::span<const QPolygonF> curves, const Typography& type,
                const QPalette& palette);

/// What lies above them: points and whiskers.
void paintDots(QPainter& painter, const PanelFrame& frame, const QPalette& palette);

} // namespace jitlens
