#pragma once

#include "charts/chart_layout.h"

#include <QPalette>

class QPainter;

namespace jitlens {

/// Paints a laid-out chart on any device, over a background that the caller has painted in the palette's base colour.
void paintChart(QPainter& painter, const ChartLayout& layout, const Typography& type, const QPalette& palette);

} // namespace jitlens
