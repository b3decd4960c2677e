#include "charts/panel_frame.h"

namespace jitlens {
namespace {

constexpr double thickestRow = 30;

/// Half the thickness of a span. Rows keep a gap while they can afford one.
double halfRow(const Scale& rows) {
    const double slot = std::abs(rows.slot());
    return std::min(slot >= 6 ? slot - 2 : slot, thickestRow) / 2;
}

} // namespace

QPointF PanelFrame::pointAt(double at, double value) const {
    const QPointF point(domain.pixelOf(at), values.pixelOf(value));
    return panel->horizontal ? point.transposed() : point;
}

QRectF PanelFrame::between(double domainFrom, double domainTo, double valuesFrom, double valuesTo) const {
    const QPointF from(std::min(domainFrom, domainTo), std::min(valuesFrom, valuesTo));
    const QPointF to(std::max(domainFrom, domainTo), std::max(valuesFrom, valuesTo));
    return panel->horizontal ? QRectF(from.transposed(), to.transposed()) : QRectF(from, to);
}

QRectF PanelFrame::boxOf(const Series& series, const Mark& mark) const {
    const double at = domain.pixelOf(mark.at);
    const double value = values.pixelOf(mark.value);
    switch (series.shape) {
    case Shape::Bars:
        return mark.until ? between(at, domain.pixelOf(*mark.until), values.pixelOf(mark.base), value)
                          : between(at - barThickness / 2, at + barThickness / 2, values.pixelOf(mark.base), value);
    case Shape::Ranges: {
        const double cap = std::clamp(barThickness / 4, 1.0, 5.0);
        return between(at - cap, at + cap, values.pixelOf(mark.base), value);
    }
    case Shape::Spans:
        return between(at, mark.until ? domain.pixelOf(*mark.until) : at, value - halfRow(values),
                       value + halfRow(values));
    default: return between(at, at, value, value);
    }
}

QRectF PanelFrame::bandOf(const Mark& mark) const {
    return between(domain.pixelOf(mark.at), domain.pixelOf(mark.until.valueOr(mark.at)), values.lowPixel,
                   values.highPixel);
}

bool hasRows(const Panel& panel) {
    return !panel.values.categories.empty() ||
           std::ranges::any_of(panel.series, [](const Series& series) { return series.shape == Shape::Spans; });
}

Extent domainExtent(const Panel& panel) {
    Extent extent;
    const auto add = [&extent](const std::vector<Mark>& marks) {
        for (const Mark& mark : marks) {
            extent.add(mark.until.valueOr(mark.at));
            extent.add(mark.at);
        }
    };
    for (const Series& series : panel.series) {
        add(series.marks);
    }
    for (const Marker& marker : panel.markers) {
        add(marker.marks);
    }
    if (panel.domain.reach) {
        extent.add(*panel.domain.reach);
    }
    return extent;
}

Scale timeScaleOf(const Chart& chart, const std::optional<TimeRange>& zoom) {
    if (zoom && zoom->from < zoom->to) {
        return {zoom->from.count(), zoom->to.count()};
    }
    Extent all;
    for (const Panel& panel : chart.panels) {
        if (isTimePanel(panel)) {
            const Extent extent = domainExtent(panel);
            all.add(extent.low);
            all.add(extent.high);
        }
    }
    if (all.empty()) {
        return {};
    }
    const double low = all.low >= 0 && all.low < all.high / 2 ? 0 : all.low;
    const double padding = std::max((all.high - low) / 100, 0.5);
    return {low == 0 ? 0 : low - padding, all.high + padding};
}

Extent valueExtent(const Panel& panel, const Scale& domain) {
    Extent extent;
    for (const Series& series : panel.series) {
        const bool hasBase = series.shape == Shape::Bars || series.shape == Shape::Ranges;
        const std::vector<Mark>& marks = series.marks;
        for (std::size_t index = 0; index < marks.size(); ++index) {
            // A line comes into view from the point before and leaves for the one after.
            const Mark& before = marks[series.shape == Shape::Line && index > 0 ? index - 1 : index];
            const Mark& after = marks[isCurve(series) ? std::min(index + 1, marks.size() - 1) : index];
            if (before.at <= domain.high && after.until.valueOr(after.at) >= domain.low) {
                extent.add(hasBase ? marks[index].base : marks[index].value);
                extent.add(marks[index].value);
            }
        }
    }
    if (panel.values.reach) {
        extent.add(*panel.values.reach);
    }
    if (!panel.values.logarithmic) {
        extent.add(0);
    }
    return extent;
}

Panel talliedPanel(const Panel& panel, const Scale& domain, int bins) {
    // Logs keep whole milliseconds, so finer bins would show gaps that are not there.
    const double width = std::max(roundStep((domain.high - domain.low) / bins, Unit::None), 1.0);
    const double first = std::floor(domain.low / width);
    const std::string per =
        " per " + formatQuantity(width, panel.domain.isTime ? Unit::Milliseconds : panel.domain.unit);
    Panel bars{panel.title, panel.domain, panel.values, panel.horizontal, panel.weight, {}, panel.markers};
    bars.values.title += per;
    std::vector<double> stacked(static_cast<std::size_t>(bins) + 2);
    for (const Series& events : panel.series) {
        std::vector<double> counts(stacked.size());
        for (const Mark& event : events.marks) {
            const double bin = std::floor(event.at / width) - first;
            if (bin >= 0 && bin < static_cast<double>(counts.size())) {
                ++counts[static_cast<std::size_t>(bin)];
            }
        }
        Series series{events.name, Shape::Bars, events.colour};
        for (std::size_t bin = 0; bin < counts.size(); ++bin) {
            const double from = (first + static_cast<double>(bin)) * width;
            if (counts[bin] > 0) {
                series.marks.push_back({from, stacked[bin] + counts[bin], stacked[bin], from + width});
                stacked[bin] += counts[bin];
            }
        }
        bars.series.push_back(std::move(series));
    }
    return bars;
}

} // namespace jitlens
