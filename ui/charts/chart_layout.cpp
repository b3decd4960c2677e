#include "charts/chart_layout.h"

#include "charts/chart_text.h"

namespace jitlens {
namespace {

constexpr double panelGap = 14;
constexpr double besideAxis = 8;
constexpr double thickestBar = 56;
constexpr double thickestRowBar = 20;
/// The side axis takes one of these, so that its width is known before its height is.
constexpr std::array sideIntervals = {2, 3, 5, 8};
/// More rows than this are thinned, as nobody would scroll through them.
constexpr std::size_t mostLegibleRows = 400;
/// Up to this many rows get air between them, and a second line if a name needs it.
constexpr std::size_t mostListedRows = 40;

bool sharesDomain(const Panel& upper, const Panel& lower) {
    const auto kind = [](const Axis& axis) {
        return std::tie(axis.title, axis.unit, axis.isTime, axis.logarithmic, axis.categories);
    };
    const bool alike =
        kind(upper.domain) == kind(lower.domain) && !(upper.domain.title.empty() && upper.domain.categories.empty());
    return !upper.horizontal && !lower.horizontal && !lower.domain.hidden &&
           (alike || (isTimePanel(upper) && isTimePanel(lower)));
}

/// The least distance between neighbouring bars that have no width of their own; none if there are no two.
Maybe<double> barPitch(const Panel& panel) {
    Maybe<double> pitch;
    for (const Series& series : panel.series) {
        for (std::size_t index = 1; series.shape == Shape::Bars && index < series.marks.size(); ++index) {
            const double distance = std::abs(series.marks[index].at - series.marks[index - 1].at);
            if (!series.marks[index].until && distance > 0) {
                pitch = std::min(pitch.valueOr(distance), distance);
            }
        }
    }
    return pitch;
}

/// For the panel at `index`, with the neighbours that share its axis.
Scale domainScaleOf(const std::vector<Panel>& panels, std::size_t index) {
    if (!panels[index].domain.categories.empty()) {
        return categoryScale(panels[index].domain.categories.size());
    }
    while (index > 0 && sharesDomain(panels[index - 1], panels[index])) {
        --index;
    }
    const Panel& first = panels[index];
    Extent extent;
    Maybe<double> pitch;
    for (bool more = true; more; ++index) {
        const Extent own = domainExtent(panels[index]);
        for (const double end : {own.low, own.lowestPositive, own.high}) {
            extent.add(end);
        }
        pitch = std::max(pitch, barPitch(panels[index]));
        more = index + 1 < panels.size() && sharesDomain(panels[index], panels[index + 1]);
    }
    if ((pitch || hasRows(first)) && !first.domain.logarithmic && extent.low < extent.high) {
        return {extent.low - pitch.valueOr(0) / 2, extent.high + pitch.valueOr(0) / 2};
    }
    return roundScale(extent, first.domain, 10);
}

std::size_t rowCountOf(const Panel& panel, const Extent& values) {
    return !panel.values.categories.empty() ? panel.values.categories.size()
                                            : static_cast<std::size_t>(std::clamp(values.high, 0.0, 1e6)) + 1;
}

double barThicknessOf(const PanelFrame& frame) {
    const Panel& panel = *frame.panel;
    const double pitch = panel.domain.categories.empty() ? barPitch(panel).valueOr(1e100) : 1;
    const double most = panel.horizontal ? thickestRowBar : panel.domain.categories.empty() ? 14 : thickestBar;
    return std::clamp(std::abs(frame.domain.slot()) * pitch * 0.72, panel.domain.isTime ? 2.0 : 1.0, most);
}

void place(const TextBlock& block, double top, ChartLayout& layout) {
    for (Label label : block.labels) {
        label.box.translate(0, top);
        layout.labels.push_back(std::move(label));
    }
    for (Swatch swatch : block.swatches) {
        swatch.box.translate(0, top);
        layout.swatches.push_back(swatch);
    }
}

} // namespace

ChartPlanner::ChartPlanner(const Chart& chart, const Typography& typography, const LayoutOptions& options)
    : m_chart(chart), m_type(typography), m_options(options), m_heading(headingOf(chart, typography, options)),
      m_footer(footerOf(chart, typography, options)), m_plans(chart.panels.size()) {
    planScales();
    planColumns();
    std::set<std::string> listed;
    for (PanelPlan& plan : m_plans) {
        plan.head = panelHeadOf(*plan.frame.panel, listed, m_type, m_options);
        planFoot(plan);
        planHeights(plan);
    }
    // A strip with no words of its own belongs to the plot beneath it, so nothing comes between them.
    for (std::size_t index = 1; index < m_plans.size(); ++index) {
        PanelPlan& upper = m_plans[index - 1];
        if (!upper.hasFoot && upper.head.labels.empty()) {
            std::swap(upper.head, m_plans[index].head);
            upper.foot.height = 0;
        }
    }
}

void ChartPlanner::planScales() {
    const Scale time = timeScaleOf(m_chart, m_options.zoom);
    for (std::size_t index = 0; index < m_plans.size(); ++index) {
        const Panel& source = m_chart.panels[index];
        PanelPlan& plan = m_plans[index];
        PanelFrame& frame = plan.frame;
        frame.domain = isTimePanel(source) ? time : domainScaleOf(m_chart.panels, index);
        frame.tallied = !source.series.empty() && source.series.front().shape == Shape::Tally;
        const int bins = std::clamp(static_cast<int>(m_options.width / 6), 10, 400);
        frame.panel = frame.tallied ? std::make_shared<const Panel>(talliedPanel(source, frame.domain, bins))
                                    : std::shared_ptr<const Panel>(std::shared_ptr<void>(), &source);
        const Panel& panel = *frame.panel;
        if (panel.values.categories.empty()) {
            plan.valueExtent = valueExtent(panel, frame.domain);
        }
        frame.values = hasRows(panel) ? categoryScale(rowCountOf(panel, plan.valueExtent))
                                      : roundScale(plan.valueExtent, panel.values, 8);
        plan.rows = panel.horizontal ? panel.domain.categories.size()
                    : hasRows(panel) ? rowCountOf(panel, plan.valueExtent)
                                     : 0;
        plan.hasFoot = index + 1 == m_plans.size() || !sharesDomain(source, m_chart.panels[index + 1]);
    }
}

double ChartPlanner::gutterOf(const PanelPlan& plan) const {
    const Panel& panel = *plan.frame.panel;
    const Axis& side = panel.horizontal ? panel.domain : panel.values;
    if (side.hidden || (plan.rows > 0 && side.categories.empty())) {
        return 0;
    }
    double widest = 0;
    const std::size_t stride = side.categories.size() / mostLegibleRows + 1;
    for (std::size_t index = 0; index < side.categories.size(); index += stride) {
        widest = std::max(widest, m_type.width(lineOf(side.categories[index])));
    }
    for (const int intervals : side.categories.empty() ? std::span(sideIntervals) : std::span<const int>()) {
        const Scale scale = panel.horizontal ? plan.frame.domain : roundScale(plan.valueExtent, side, intervals);
        for (const Tick& tick : ticksOf(scale, side.unit, intervals)) {
            widest = std::max(widest, m_type.width(tick.label));
        }
    }
    return std::ceil(std::min(widest + 1, panel.horizontal ? m_options.width * 0.5
                                                           : std::min(m_options.width * 0.4, m_type.height() * 14))) +
           besideAxis;
}

// Panels of one direction line up, so that a moment or a category is at the same place in each.
void ChartPlanner::planColumns() {
    std::array<double, 2> gutters{};
    std::array<double, 2> insets{4, 4};
    for (PanelPlan& plan : m_plans) {
        const Panel& panel = *plan.frame.panel;
        const std::size_t column = panel.horizontal ? 1 : 0;
        const double figure = barFigureWidth(panel, m_type);
        const double overhang =
            panel.horizontal || panel.domain.hidden ? 0 : slantedOverhang(panel.domain, m_type, m_options.width * 0.85);
        gutters[column] = std::max({gutters[column], gutterOf(plan), std::ceil(overhang)});
        insets[column] = std::max(insets[column], panel.horizontal ? std::min(figure + 6, m_options.width / 4) : 0);
        plan.headroom = figure > 0 && !panel.horizontal ? m_type.height() + 2 : m_type.height() / 2;
    }
    for (PanelPlan& plan : m_plans) {
        PanelFrame& frame = plan.frame;
        const std::size_t column = frame.panel->horizontal ? 1 : 0;
        Scale& across = frame.panel->horizontal ? frame.values : frame.domain;
        across.lowPixel = m_options.margin + gutters[column];
        across.highPixel =
            std::max(std::floor(m_options.width - m_options.margin - insets[column]), across.lowPixel + 1);
    }
}

void ChartPlanner::planFoot(PanelPlan& plan) const {
    PanelFrame& frame = plan.frame;
    const Panel& panel = *frame.panel;
    const Axis& axis = panel.horizontal ? panel.values : panel.domain;
    const Scale& scale = panel.horizontal ? frame.values : frame.domain;
    plan.foot.height = m_type.height() / 2;
    if (axis.hidden) {
        return;
    }
    FootLabels foot = axis.categories.empty() ? numberLabels(scale, axis.unit, m_type, m_options.width)
                                              : categoryLabels(panel, axis, scale, m_type);
    if (axis.categories.empty()) {
        (panel.horizontal ? frame.valueTicks : frame.domainTicks) = foot.values;
    }
    if (!plan.hasFoot) {
        return;
    }
    if (foot.thinned) {
        for (const double value : foot.values) {
            plan.leaders.emplace_back(scale.pixelOf(value), 0, scale.pixelOf(value), 5);
        }
    }
    plan.foot = std::move(foot.block);
    plan.foot.height = std::max(plan.foot.height, m_type.height() / 2);
    if (const std::string caption = captionOf(axis); !caption.empty()) {
        Label label = m_type.label(lineOf(caption), TextStyle::Quiet, m_options.width - 2 * m_options.margin);
        const double centred = (scale.lowPixel + scale.highPixel - label.box.width()) / 2;
        label.box.moveTo(
            std::max(m_options.margin, std::min(centred, m_options.width - m_options.margin - label.box.width())),
            plan.foot.height + 3);
        plan.foot.height = label.box.bottom();
        plan.foot.labels.push_back(std::move(label));
    }
}

void ChartPlanner::planHeights(PanelPlan& plan) const {
    const double line = m_type.height();
    if (plan.rows == 0) {
        const double usual = line * (m_plans.size() > 3 ? 6.5 : m_plans.size() > 1 ? 14 : 22);
        // A tall stack has to leave room on a small screen for the axis that it shares.
        const double least = m_plans.size() > 5 ? std::ceil(line * 2) + 1 : line * 3;
        plan.plotHeights = {least, least, std::max(least, usual * plan.frame.panel->weight)};
        plan.tallest = 1e6;
        return;
    }
    const auto rows = static_cast<double>(std::min(plan.rows, mostLegibleRows));
    const bool hasBars = plan.frame.panel->horizontal;
    const Axis& side = hasBars ? plan.frame.panel->domain : plan.frame.panel->values;
    const double room = (hasBars ? plan.frame.values : plan.frame.domain).lowPixel - besideAxis - m_options.margin;
    const auto isTooLong = [&](const std::string& name) { return m_type.width(lineOf(name)) > room; };
    const bool isList = plan.rows <= mostListedRows;
    const double text = isList && !side.hidden && std::ranges::any_of(side.categories, isTooLong) ? 2 * line : line;
    const double usual = std::max(text + 2, line + (!isList ? 2 : hasBars ? 9 : 5));
    plan.plotHeights = {std::min(rows, 4.0) * (line + 1), rows * (line + 1), rows * usual};
    plan.tallest = rows * std::max(usual, line + (hasBars ? 18 : 10));
}

double ChartPlanner::fixedHeight() const {
    double height = 2 * m_options.margin + m_heading.height + (m_footer.height > 0 ? m_footer.height + panelGap : 0);
    for (const PanelPlan& plan : m_plans) {
        height += (plan.hasFoot && &plan != &m_plans.back() ? panelGap : 0) + plan.head.height + plan.headroom +
                  plan.foot.height;
    }
    return height + panelGap / 2;
}

ChartHeights ChartPlanner::heights() const {
    const double fixed = std::ceil(fixedHeight());
    ChartHeights sum{fixed, fixed, fixed};
    for (const PanelPlan& plan : m_plans) {
        sum.least += plan.plotHeights.least;
        sum.legible += plan.plotHeights.legible;
        sum.preferred += std::ceil(plan.plotHeights.preferred);
    }
    return sum;
}

// All plots grow or shrink by one factor from their preferred height, each as far as it can.
std::vector<double> ChartPlanner::plotHeights(double room) const {
    const bool cramped = room + fixedHeight() < heights().legible - 1;
    std::vector<double> result(m_plans.size());
    const auto sumFor = [&](double factor) {
        for (std::size_t index = 0; index < m_plans.size(); ++index) {
            const ChartHeights& own = m_plans[index].plotHeights;
            const double wanted = own.preferred * factor;
            result[index] = std::floor(cramped ? std::clamp(wanted, own.least, own.legible)
                                               : std::clamp(wanted, own.legible, m_plans[index].tallest));
        }
        return std::reduce(result.begin(), result.end());
    };
    double low = 0;
    double high = 256;
    for (int round = 0; round < 30; ++round) {
        const double middle = (low + high) / 2;
        (sumFor(middle) <= room ? low : high) = middle;
    }
    sumFor(low);
    return result;
}

void ChartPlanner::placeSide(const PanelPlan& plan, PanelFrame& frame, ChartLayout& layout) const {
    const Panel& panel = *frame.panel;
    const Axis& axis = panel.horizontal ? panel.domain : panel.values;
    Scale& scale = panel.horizontal ? frame.domain : frame.values;
    const auto fits = [&](int intervals) { return frame.plot.height() / intervals >= m_type.height() * 1.5; };
    const auto most = std::find_if(sideIntervals.rbegin(), sideIntervals.rend() - 1, fits);
    if (plan.rows == 0 && !panel.horizontal) {
        scale = roundScale(plan.valueExtent, axis, *most);
    }
    const bool runsDown = plan.rows > 0 || panel.horizontal;
    scale.lowPixel = runsDown ? frame.plot.top() : frame.plot.bottom();
    scale.highPixel = runsDown ? frame.plot.bottom() : frame.plot.top();
    if (axis.hidden) {
        return;
    }
    const double right = frame.plot.left() - besideAxis;
    if (plan.rows > 0) {
        std::ranges::move(rowLabels(axis, scale, m_type, m_options.margin, right), std::back_inserter(layout.labels));
        return;
    }
    for (const Tick& tick : ticksOf(scale, axis.unit, *most)) {
        Label label = m_type.label(tick.label, TextStyle::Quiet, right - m_options.margin);
        label.box.moveTo(right - label.box.width(), scale.pixelOf(tick.value) - m_type.height() / 2);
        layout.labels.push_back(std::move(label));
        (panel.horizontal ? frame.domainTicks : frame.valueTicks).push_back(tick.value);
    }
}

ChartLayout ChartPlanner::layOut(double height) const {
    ChartLayout layout{QSizeF(m_options.width, height)};
    place(m_heading, m_options.margin, layout);
    double top = m_options.margin + m_heading.height + panelGap / 2;
    const std::vector<double> plots = plotHeights(height - fixedHeight());
    for (std::size_t index = 0; index < m_plans.size(); ++index) {
        const PanelPlan& plan = m_plans[index];
        PanelFrame frame = plan.frame;
        place(plan.head, top, layout);
        const double headBottom = top + plan.head.height;
        const Scale& across = frame.panel->horizontal ? frame.values : frame.domain;
        frame.plot =
            QRectF(across.lowPixel, headBottom + plan.headroom, across.highPixel - across.lowPixel, plots[index]);
        placeSide(plan, frame, layout);
        frame.barThickness = barThicknessOf(frame);
        const QRectF room(QPointF(frame.plot.left(), headBottom), QPointF(m_options.width - 2, frame.plot.bottom()));
        std::ranges::move(barFigures(frame, m_type, room), std::back_inserter(layout.labels));
        place(plan.foot, frame.plot.bottom(), layout);
        for (const QLineF& leader : plan.leaders) {
            layout.rules.push_back(leader.translated(0, frame.plot.bottom()));
        }
        if (!frame.panel->domain.categories.empty() && !hasRows(*frame.panel)) {
            layout.rules.emplace_back(frame.pointAt(frame.domain.low, 0), frame.pointAt(frame.domain.high, 0));
        }
        top = frame.plot.bottom() + plan.foot.height + (plan.hasFoot ? panelGap : 0);
        layout.frames.push_back(std::move(frame));
    }
    place(m_footer, top, layout);
    return layout;
}

} // namespace jitlens
