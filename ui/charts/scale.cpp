#include "charts/scale.h"

#include <QLocale>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

namespace jitlens {
namespace {

/// Keeps rounding errors from adding or dropping a tick.
constexpr double tickSlack = 1e-9;

struct Multiple {
    double factor = 1;
    const char* suffix = "";
};

bool countsWholeThings(Unit unit) {
    return unit == Unit::Count || unit == Unit::Bytes || unit == Unit::Nodes || unit == Unit::Cards;
}

Maybe<double> millisecondsIn(Unit unit) {
    switch (unit) {
    case Unit::Nanoseconds: return 1e-6;
    case Unit::Microseconds: return 1e-3;
    case Unit::Milliseconds: return 1.0;
    case Unit::Seconds: return 1e3;
    default: return std::nullopt;
    }
}

Multiple largestUpTo(double size, std::initializer_list<Multiple> multiples) {
    Multiple chosen = *multiples.begin();
    for (const Multiple& each : multiples) {
        chosen = size >= each.factor * (1 - tickSlack) ? each : chosen;
    }
    return chosen;
}

/// What numbers of this size read best in.
Multiple multipleFor(double size, Unit unit) {
    if (const Maybe<double> ms = millisecondsIn(unit)) {
        return largestUpTo(size, {{1e-3 / *ms, " µs"}, {1 / *ms, " ms"}, {1e3 / *ms, " s"}});
    }
    if (unit == Unit::Bytes) {
        return largestUpTo(size, {{1, " B"}, {1e3, " kB"}, {1e6, " MB"}, {1e9, " GB"}, {1e12, " TB"}});
    }
    if (unit == Unit::Percent) {
        return {1, "%"};
    }
    return unit == Unit::None ? Multiple() : largestUpTo(size, {{1, ""}, {1e6, " M"}, {1e9, " G"}, {1e12, " T"}});
}

/// With as many decimals as it takes to tell values `step` apart.
QString tickLabel(double value, double step, const Multiple& multiple, Unit unit) {
    if (value == 0) {
        return QStringLiteral("0");
    }
    const int decimals = std::clamp(static_cast<int>(std::ceil(-std::log10(step / multiple.factor) - tickSlack)), 0, 9);
    QLocale locale = QLocale::c();
    locale.setNumberOptions(unit == Unit::None ? QLocale::OmitGroupSeparator : QLocale::DefaultNumberOptions);
    const double number = value / multiple.factor;
    return (std::abs(number) < 1e12 ? locale.toString(number, 'f', decimals) : locale.toString(number, 'g', 3)) +
           QString::fromUtf8(multiple.suffix);
}

std::vector<Tick> logarithmicTicks(const Scale& scale, Unit unit, int intervals) {

    const int first = static_cast<int>(std::ceil(std::log10(scale.low) - tickSlack));
    const int last = static_cast<int>(std::floor(std::log10(scale.high) + tickSlack));
    const int stride = std::max(1, (last - first + intervals - 1) / intervals);
    std::vector<Tick> ticks;
    for (int exponent = first; exponent <= last; ++exponent) {
        if (exponent % stride == 0) {
            const double value = std::pow(10, exponent);
            ticks.push_back({value, tickLabel(value, value, multipleFor(value, unit), unit)});
        }
    }
    return ticks;
}

Scale logarithmicScale(const Extent& extent) {

    const double lowest = extent.high > 0 ? extent.lowestPositive : 1;
    // With a zero, or bars that start there, the least value needs room beneath it.
    const double first = std::floor(std::log10(lowest) + (extent.low <= 0 ? -tickSlack : tickSlack));
    const double last = std::ceil(std::log10(std::max(extent.high, lowest)) - tickSlack);
    return {std::pow(10, first), std::pow(10, std::max(last, first + 1)), true};
}

} // namespace

double roundStep(double rough, Unit unit) {
    rough = std::max(rough, countsWholeThings(unit) ? 1.0 : 1e-9);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    for (const double times : {1, 2, 5}) {
        if (power * times >= rough * (1 - tickSlack)) {
            return power * times;
        }
    }
    return power * 10;
}

Scale roundScale(const Extent& extent, const Axis& axis, int intervals) {
    if (axis.logarithmic) {
        return logarithmicScale(extent);
    }
    if (extent.empty()) {
        return {};
    }
    const double length = extent.high > extent.low ? extent.high - extent.low : std::max(1.0, std::abs(extent.high));
    const double step = roundStep(length / intervals, axis.unit);
    const double low = std::floor(extent.low / step + tickSlack) * step;
    const double high = std::max(std::ceil(extent.high / step - tickSlack) * step, low + step);
    // A last interval that is mostly empty would waste the room.
    return {low, high - extent.high > step / 2 && extent.high >= low + step ? extent.high + step / 10 : high};
}

Scale categoryScale(std::size_t count) {
    return {-0.5, static_cast<double>(std::max<std::size_t>(count, 1)) - 0.5};
}

std::vector<Tick> ticksOf(const Scale& scale, Unit unit, int intervals) {
    if (scale.logarithmic) {
        return logarithmicTicks(scale, unit, intervals);
    }
    const double length = scale.high - scale.low;
    // Ids are whole, but a ratio has no unit either.
    const double step = roundStep(length / intervals, unit == Unit::None && length > 2 ? Unit::Count : unit);
    const double size = std::max(std::abs(scale.low), std::abs(scale.high));
    const Multiple multiple = multipleFor(size, unit);
    const double first = std::ceil(scale.low / step - tickSlack);
    std::vector<Tick> ticks;
    for (int index = 0; index <= intervals && (first + index) * step <= scale.high + step * tickSlack; ++index) {
        const double value = (first + index) * step;
        ticks.push_back({value, tickLabel(value, step, multiple, unit)});
    }
    return ticks;
}

std::string captionOf(const Axis& axis) {
    const bool ticksNameIt = millisecondsIn(axis.unit) || axis.unit == Unit::Bytes || axis.unit == Unit::Percent;
    const std::string symbol(ticksNameIt || !axis.categories.empty() ? "" : unitSymbol(axis.unit));
    std::string caption = axis.title;
    if (!absl::StrContains(absl::AsciiStrToLower(caption), symbol)) {
        caption = caption.empty() ? symbol : caption + " (" + symbol + ")";
    }
    return axis.logarithmic && !caption.empty() ? caption + ", log scale" : caption;
}

} // namespace jitlens
