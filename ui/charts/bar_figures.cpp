#include "charts/chart_text.h"

namespace jitlens {
namespace {

constexpr std::size_t mostFiguredBars = 1000;

/// What stands at the end of one bar, or of one stack.
struct BarEnd {
    double at = 0;
    double end = 0;
    Maybe<double> otherEnd; ///< of a bar that floats
    double size = 0;
    QString text;
};

/// The axis's caption names what is counted, so a figure need not.
Unit figureUnit(Unit unit) {
    return unit == Unit::Nodes || unit == Unit::Cards || unit == Unit::CardsPerMs ? Unit::Count : unit;
}

bool getsFigures(const Panel& panel) {
    std::size_t marks = 0;
    for (const Series& series : panel.series) {
        if (series.shape != Shape::Bars && !isCurve(series)) {
            return false;
        }
        marks += series.shape == Shape::Bars ? series.marks.size() : 0;
    }
    return !panel.domain.categories.empty() && marks <= mostFiguredBars;
}

std::vector<BarEnd> barEndsOf(const Panel& panel) {
    if (!getsFigures(panel)) {
        return {};
    }
    const Unit unit = figureUnit(panel.values.unit);
    std::map<double, BarEnd> byPosition;
    for (const Series& series : panel.series) {
        for (const Mark& mark : series.shape == Shape::Bars ? std::span(series.marks) : std::span<const Mark>()) {
            const double at = (mark.at + mark.until.valueOr(mark.at)) / 2;
            const double end = std::max(mark.value, mark.base);
            const double size = std::abs(series.changes ? mark.value - mark.base : mark.value);
            const auto known = byPosition.find(at);
            if (std::isfinite(at + end + size) && (size > 0 || !series.changes) &&
                (known == byPosition.end() || known->second.end < end)) {
                const QString text =
                    series.changes ? barFigure(series, mark, unit) : lineOf(formatQuantity(mark.value, unit));
                byPosition[at] = {at, end,
                                  series.changes ? Maybe<double>(std::min(mark.value, mark.base)) : std::nullopt, size,
                                  text};
            }
        }
    }
    std::vector<BarEnd> ends;
    ends.reserve(byPosition.size());
    for (const auto& entry : byPosition) {
        ends.push_back(entry.second);
    }
    std::ranges::stable_sort(ends, std::greater(), &BarEnd::size);
    return ends;
}

} // namespace

QString barFigure(const Series& series, const Mark& mark, Unit unit) {
    const double length = mark.value - mark.base;
    const QString sign = length < 0 ? QStringLiteral("−") : series.changes && length > 0 ? "+" : "";
    return sign + lineOf(formatQuantity(std::abs(length), unit));
}

double barFigureWidth(const Panel& panel, const Typography& type) {
    double width = 0;
    for (const BarEnd& bar : barEndsOf(panel)) {
        width = std::max(width, type.width(bar.text));
    }
    return width;
}

std::vector<Label> barFigures(const PanelFrame& frame, const Typography& type, const QRectF& bounds) {
    const Panel& panel = *frame.panel;
    const std::vector<BarEnd> ends = barEndsOf(panel);
    if (ends.empty()) {
        return {};
    }
    std::vector<QRectF> taken;
    for (const Series& series : panel.series) {
        for (const Mark& mark : series.shape == Shape::Bars ? std::span(series.marks) : std::span<const Mark>()) {
            taken.push_back(frame.boxOf(series, mark));
        }
    }
    std::vector<Label> labels;
    // In a crowded waterfall, the figure of a small change would be taken for a neighbour's.
    const bool crowded =
        std::ranges::any_of(panel.series, &Series::changes) && barFigureWidth(panel, type) > 1.5 * frame.domain.slot();
    const auto tryAt = [&](Label label, const QPointF& corner) {
        label.box.moveTo(corner);
        label.backed = true;
        const QRectF claimed = label.box.adjusted(-2, 0.01, 2, -0.01);
        const bool free = bounds.contains(label.box) && std::ranges::none_of(taken, [&claimed](const QRectF& box) {
                              return box.intersects(claimed);
                          });
        if (free) {
            taken.push_back(claimed);
            labels.push_back(std::move(label));
        }
        return free;
    };
    for (const BarEnd& bar : ends) {
        const Label label = type.label(bar.text, TextStyle::Quiet);
        const QSizeF size = label.box.size();
        const QPointF end = frame.pointAt(bar.at, bar.end);

        if (panel.horizontal) {
            tryAt(label, end + QPointF(5, -size.height() / 2));
        } else if ((!crowded || bar.size >= ends.front().size / 25) &&
                   !tryAt(label, end + QPointF(-size.width() / 2, -size.height() - 1)) && bar.otherEnd) {
            tryAt(label, frame.pointAt(bar.at, *bar.otherEnd) + QPointF(-size.width() / 2, 1));
        }
    }
    return labels;
}

} // namespace jitlens
