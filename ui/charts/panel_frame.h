#pragma once

#include "charts/scale.h"

#include <QRectF>

namespace jitlens {

/// A panel with its place and scales: all that it takes to find a mark.
struct PanelFrame {
    /// The chart's own panel, or one made from it that has bars for its tallies.
    std::shared_ptr<const Panel> panel;
    bool tallied = false;
    QRectF plot;
    Scale domain;
    Scale values;
    std::vector<double> domainTicks;
    std::vector<double> valueTicks;
    double barThickness = 1; ///< of bars without an `until`

    QPointF pointAt(double at, double value) const;
    /// May reach beyond the plot. A point of a line has no size.
    QRectF boxOf(const Series& series, const Mark& mark) const;
    /// The stretch of a marker, across the whole plot.
    QRectF bandOf(const Mark& mark) const;
    bool isInView(const Mark& mark) const {
        return mark.at <= domain.high && mark.until.valueOr(mark.at) >= domain.low;
    }

private:
    QRectF between(double domainFrom, double domainTo, double valuesFrom, double valuesTo) const;
};

/// Whether the values are rows, counted from the top, and not amounts.
bool hasRows(const Panel& panel);

inline bool isTimePanel(const Panel& panel) {
    return panel.domain.isTime && panel.domain.categories.empty();
}

inline bool isCurve(const Series& series) {
    return series.shape == Shape::Line || series.shape == Shape::Steps;
}

/// Where the panel's marks and markers lie on its domain axis.
Extent domainExtent(const Panel& panel);
/// The range that all time axes of the chart share.
Scale timeScaleOf(const Chart& chart, const std::optional<TimeRange>& zoom);
/// What the value axis must hold while this part of the domain is on show.
Extent valueExtent(const Panel& panel, const Scale& domain);

/// A panel of stacked bars in place of one of tallies, with about that many bins in view.
Panel talliedPanel(const Panel& panel, const Scale& domain, int bins);

} // namespace jitlens
