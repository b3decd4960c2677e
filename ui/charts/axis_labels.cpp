#include "charts/chart_text.h"

#include <QtMath>

namespace jitlens {
namespace {

/// Clear of the lowest label of the side axis.
double belowAxis(const Typography& type) {
    return type.height() / 2;
}

/// Where a name may be cut without splitting a word.
bool isWordBoundary(const QString& name, qsizetype at) {
    return at == 0 || at == name.size() || !name[at - 1].isLetterOrNumber() || !name[at].isLetterOrNumber() ||
           name[at].isUpper();
}

/// How the names of an axis read in this room. Cutting "nightly-12-jdk25.log" in its middle could lose just what tells
/// it from its neighbours, so what all the long ones start and end with goes first.
QStringList namesWithin(const Axis& axis, double room, const Typography& type) {
    QStringList names;
    QStringList tooLong;
    for (const std::string& category : axis.categories) {
        names.push_back(lineOf(category).trimmed());
        if (type.width(names.back()) > room) {
            tooLong.push_back(names.back());
        }
    }
    tooLong.removeDuplicates();
    if (tooLong.size() < 2) {
        return names;
    }
    const QString& model = tooLong.front();
    qsizetype front = model.size();
    qsizetype back = model.size();
    for (const QString& name : tooLong) {
        front = std::mismatch(model.begin(), model.begin() + front, name.begin(), name.end()).first - model.begin();
        back = std::mismatch(model.rbegin(), model.rbegin() + back, name.rbegin(), name.rend()).first - model.rbegin();
    }
    while (!isWordBoundary(model, front)) {
        --front;
    }
    while (!isWordBoundary(model, model.size() - back)) {
        --back;
    }
    constexpr qsizetype worthCutting = 4;
    for (QString& name : names) {
        if (back >= worthCutting && name.size() > back && name.endsWith(model.right(back)) && type.width(name) > room) {
            name = name.chopped(back) + "…";
        }
        if (front >= worthCutting && name.size() > front + 1 && name.startsWith(model.left(front)) &&
            type.width(name) > room) {
            name = "…" + name.mid(front);
        }
    }
    return names;
}

/// The name in two lines that fit, broken between words, at a separator if possible; else as it is.
QStringList inTwoLines(const QString& name, double room, const Typography& type) {
    qsizetype best = 0;
    for (qsizetype at = 1; at < name.size() && type.width(name.left(at)) <= room; ++at) {
        const bool isSeparated = !name[at - 1].isLetterOrNumber();
        if (isWordBoundary(name, at) && type.width(name.mid(at)) <= room &&
            (best == 0 || isSeparated || name[best - 1].isLetterOrNumber())) {
            best = at;
        }
    }
    return best == 0 ? QStringList{name} : QStringList{name.left(best).trimmed(), name.mid(best)};
}

/// Fails if two would touch.
std::optional<FootLabels> levelNumbers(const std::vector<Tick>& ticks, const Scale& scale, const Typography& type,
                                       double width) {
    FootLabels foot;
    for (const Tick& tick : ticks) {
        Label label = type.label(tick.label, TextStyle::Quiet, width - 4);
        const double left = scale.pixelOf(tick.value) - label.box.width() / 2;
        label.box.moveTo(std::max(2.0, std::min(left, width - 2 - label.box.width())), belowAxis(type));
        if (!foot.values.empty() && label.box.left() < foot.block.labels.back().box.right() + 12) {
            return std::nullopt;
        }
        foot.block.labels.push_back(std::move(label));
        foot.values.push_back(tick.value);
    }
    foot.block.height = belowAxis(type) + type.height();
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
    // A narrow chart is mostly a low one too, with little height to spare.
    const double longestSlanted = std::clamp((scale.highPixel - scale.lowPixel) / 2.7, 85.0, 200.0);
    FootLabels foot{.thinned = stride > 1};
    const QStringList names = namesWithin(axis, level ? scale.slot() : longestSlanted, type);
    for (const std::size_t index : spacedOut(weightsOf(panel, axis.categories.size()), stride)) {
        const double x = scale.pixelOf(static_cast<double>(index));
        const double room = level ? scale.slot() : std::min(longestSlanted, (x - 2 - type.height() / 2) / cosine);
        Label label = type.label(names[static_cast<qsizetype>(index)], TextStyle::Body, room);
        label.slant = slant;
        if (level) {
            label.box.moveTo(x - label.box.width() / 2, belowAxis(type));
        } else {
            label.box.moveTo(x - label.box.width(), belowAxis(type) + (cosine - 1) * type.height() / 2);
        }
        foot.block.height = std::max(foot.block.height, label.outline().boundingRect().bottom());
        foot.block.labels.push_back(std::move(label));
        foot.values.push_back(static_cast<double>(index));
    }
    return foot;
}

double slantedOverhang(const Axis& axis, const Typography& type, double width) {
    constexpr std::size_t namesNearTheEdge = 3;
    constexpr double cosineOfFlattest = 0.77;
    const double slot = width / static_cast<double>(std::max<std::size_t>(axis.categories.size(), 1));
    double overhang = 0;
    for (std::size_t index = 0; index < std::min(axis.categories.size(), namesNearTheEdge); ++index) {
        const double length = type.width(lineOf(axis.categories[index]));
        const double reach = length > slot ? length * cosineOfFlattest + type.height() / 2 : 0;
        overhang = std::max(overhang, reach - (static_cast<double>(index) + 0.5) * slot);
    }
    return std::min(overhang, width / 6);
}

std::vector<Label> rowLabels(const Axis& axis, const Scale& scale, const Typography& type, double left, double right) {
    const bool indented =
        std::ranges::any_of(axis.categories, [](const std::string& name) { return name.starts_with(' '); });
    const std::size_t stride = strideFor(type.height(), scale);
    const bool hasTwoLines = std::abs(scale.slot()) >= 2 * type.height();
    const QStringList names = namesWithin(axis, right - left, type);
    std::vector<Label> labels;
    for (std::size_t index = 0; index < axis.categories.size(); index += stride) {
        // Formats differ in what they make of leading blanks, so those become a position.
        const std::string_view name = axis.categories[index];
        const std::size_t blanks = std::min(name.find_first_not_of(' '), name.size());
        const double indent = std::min(static_cast<double>(blanks) * type.width(" "), (right - left) / 2);
        const double room = right - left - indent;
        const QString whole = lineOf(name).trimmed();
        QStringList lines = hasTwoLines && type.width(whole) > room ? inTwoLines(whole, room, type) : QStringList();
        if (lines.size() < 2) {
            lines = {names[static_cast<qsizetype>(index)]};
        }
        double top = scale.pixelOf(static_cast<double>(index)) - type.height() * static_cast<double>(lines.size()) / 2;
        for (const QString& line : lines) {
            labels.push_back(type.label(line, TextStyle::Body, room));
            labels.back().box.moveTo(indented ? left + indent : right - labels.back().box.width(), top);
            top += type.height();
        }
    }
    return labels;
}

} // namespace jitlens
