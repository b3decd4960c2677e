#pragma once

#include "charts/chart_layout.h"

#include <set>

// The text around and within the plots.
namespace jitlens {

TextBlock headingOf(const Chart& chart, const Typography& type, const LayoutOptions& options);
TextBlock footerOf(const Chart& chart, const Typography& type, const LayoutOptions& options);

/// The panel's title, the caption of its side axis, and its legend without the names in `listed`, which it adds to.
TextBlock panelHeadOf(const Panel& panel, std::set<std::string>& listed, const Typography& type,
                      const LayoutOptions& options);

/// The labels beneath a plot, each with the value that it stands at.
struct FootLabels {
    TextBlock block;
    std::vector<double> values;
    bool thinned = false;
};

FootLabels numberLabels(const Scale& scale, Unit unit, const Typography& type, double width);
/// Level if they fit, else slanted; where there are too many, the weightiest.
FootLabels categoryLabels(const Panel& panel, const Axis& axis, const Scale& scale, const Typography& type);

/// About how far the first names beneath a plot of this width reach out to its left.
double slantedOverhang(const Axis& axis, const Typography& type, double width);
/// The names of rows, in two lines if need be and there is room. They end at `right` or, if they are indented, start at
/// `left`.
std::vector<Label> rowLabels(const Axis& axis, const Scale& scale, const Typography& type, double left, double right);

/// The width of the longest figure that `barFigures` may give; 0 if the panel's bars get none.
double barFigureWidth(const Panel& panel, const Typography& type);
/// The figures at the ends of bars: as many as fit within `bounds`, the largest first.
std::vector<Label> barFigures(const PanelFrame& frame, const Typography& type, const QRectF& bounds);

/// A length with its sign where the series is one of changes.
QString barFigure(const Series& series, const Mark& mark, Unit unit);

} // namespace jitlens
