#include "charts/chart_text.h"

#include <QtMath>

namespace jitlens {
namespace {

constexpr double belowAxis = 6;
constexpr double longestSlanted = 125;

/// Fails if two would touch.
std::optional<FootLabels> levelNumbers(const std::vector<Tick>& ticks, const Scale& scale, const Typography& type,
                                       double width) {
    FootLabels foot;
    for (const Tick& tick : ticks) {
        Label label = type.label(tick.label, TextStyle::Quiet, width - 4);
        const double left = scale.pixelOf(tick.value) - label.box.width() / 2;
        label.box.moveTo(std::max(2.0, std::min(left, width - 2 - label.box.width())), belowAxis);
        if (!foot.values.empty() && label.box.left() < foot.block.labels.back().box.right() + 12) {
            return std::nullopt;
        }
        foot.block.labels.push_back(std::move(label));
        foot.values.push_back(tick.value);
    }
    foot.block.height = belowAxis + type.height();
    return foot;
}

/// In a waterfall the largest changes matter most. Other categories are all alike.
std::vector<double> weightsOf(const Panel& panel, std::size_t count) {
    std::vector<double> weights(count);
    if (std::ranges::none_of(panel.series, &Series::changes)) {
        return weights;
    }
    for (const Series& series : panel.series) {
        for (const Mark& mark : series.marks) {
            if (series.shape == Shape::Bars && mark.at >= 0 && mark.at < static_cast<double>(count)) {
                weights[static_cast<std::size_t>(mark.at)] += std::abs(mark.value - mark.base);
            }
        }
    }
    return weights;
}

/// The weightiest categories that lie at least `stride` apart, in order.
std::set<std::size_t> spacedOut(const std::vector<double>& weights, std::size_t stride) {
    std::vector<std::size_t> order(weights.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&weights](std::size_t index) { return weights[index]; });
    std::set<std::size_t> chosen;
    for (const std::size_t index : order) {
        const auto next = chosen.lower_bound(index >= stride ? index - stride + 1 : 0);
        if (next == chosen.end() || *next >= index + stride) {
            chosen.insert(index);
        }
    }
    return chosen;
}

std::size_t strideFor(double room, const Scale& scale) {
    return static_cast<std::size_t>(std::max(1.0, std::ceil(room / std::max(std::abs(scale.slot()), 1e-6) - 1e-6)));
}

} // namespace

FootLabels numberLabels(const Scale& scale, Unit unit, const Typography& type, double width) {
    const double pitch = type.height() * (scale.logarithmic ? 3.2 : 4.5);
    for (int intervals = std::clamp(static_cast<int>((scale.highPixel - scale.lowPixel) / pitch), 2, 12); intervals > 0;
         --intervals) {
        if (std::optional<FootLabels> foot = levelNumbers(ticksOf(scale, unit, intervals), scale, type, width)) {
            return *std::move(foot);
        }
    }
    return {};
}

FootLabels categoryLabels(const Panel& panel, const Axis& axis, const Scale& scale, const Typography& type) {

    const bool level = std::ranges::all_of(
        axis.categories, [&](const std::string& name) { return type.width(lineOf(name)) + 8 <= scale.slot(); });
    const auto strideAt = [&](double degrees) {
        return strideFor(type.height() / std::sin(qDegreesToRadians(degrees)) + 0.2, scale);
    };
    // Steeper is harder to read, so it has to win more labels.
    const double slant = level ? 0 : strideAt(40) == strideAt(60) ? 40 : 60;
    const std::size_t stride = level ? 1 : strideAt(slant);
    const double cosine = std::cos(qDegreesToRadians(slant));
    FootLabels foot{.thinned = stride > 1};
    for (const std::size_t index : spacedOut(weightsOf(panel, axis.categories.size()), stride)) {
        const double x = scale.pixelOf(static_cast<double>(index));
        const double room = level ? scale.slot() : std::min(longestSlanted, (x - 2 - type.height() / 2) / cosine);
        Label label = type.label(lineOf(axis.categories[index]), TextStyle::Body, room);
        label.slant = slant;
        if (level) {
            label.box.moveTo(x - label.box.width() / 2, belowAxis);
        } else {
            label.box.moveTo(x - label.box.width(), belowAxis + (cosine - 1) * type.height() / 2);
        }
        foot.block.height = std::max(foot.block.height, label.outline().boundingRect().bottom());
        foot.block.labels.push_back(std::move(label));
        foot.values.push_back(static_cast<double>(index));
    }
    return foot;
}

std::vector<Label> rowLabels(const Axis& axis, const Scale& scale, const Typography& type, double left, double right) {
    const bool indented =
        std::ranges::any_of(axis.categories, [](const std::string& name) { return name.starts_with(' '); });
    const std::size_t stride = strideFor(type.height(), scale);
    std::vector<Label> labels;
    for (std::size_t index = 0; index < axis.categories.size(); index += stride) {
        // Formats differ in what they make of leading blanks, so those become a position.
        const std::string_view name = axis.categories[index];
        const std::size_t blanks = std::min(name.find_first_not_of(' '), name.size());
        const double indent = std::min(static_cast<double>(blanks) * type.width(" "), (right - left) / 2);
        Label label = type.label(lineOf(name.substr(blanks)), TextStyle::Body, right - left - indent);
        label.box.moveTo(indented ? left + indent : right - label.box.width(),
                         scale.pixelOf(static_cast<double>(index)) - type.height() / 2);
        labels.push_back(std::move(label));
    }
    return labels;
}

} // namespace jitlens
