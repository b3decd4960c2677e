#pragma once

#include <jitlens/model/chart.h>

#include <QString>

namespace jitlens {

/// The numbers that an axis has to hold.
struct Extent {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();
    double lowestPositive = std::numeric_limits<double>::infinity();

    void add(double value) {
        // Beyond this, differences overflow; no log holds such a number in earnest.
        if (std::abs(value) < 1e100) {
            low = std::min(low, value);
            high = std::max(high, value);
            lowestPositive = value > 1e-100 ? std::min(lowestPositive, value) : lowestPositive;
        }
    }
    bool empty() const { return low > high; }
};

struct Tick {
    double value = 0;
    QString label;
};

/// Maps a range of values to pixels.
struct Scale {
    double low = 0;
    double high = 1;
    bool logarithmic = false;
    double lowPixel = 0;
    double highPixel = 1;

    /// A logarithmic scale has no zero, so that lies at its low end.
    double pixelOf(double value) const {
        const double share =
            logarithmic ? std::log(std::max(value, low) / low) / std::log(high / low) : (value - low) / (high - low);
        return lowPixel + share * (highPixel - lowPixel);
    }
    /// For linear scales.
    double valueAt(double pixel) const { return low + (pixel - lowPixel) / (highPixel - lowPixel) * (high - low); }
    /// The signed pixels that one category or row takes.
    double slot() const { return (highPixel - lowPixel) / (high - low); }
};

/// The smallest round number that is not less than `rough`; whole for units that count.
double roundStep(double rough, Unit unit);

/// A range around the extent with round ends, for about that many intervals.
Scale roundScale(const Extent& extent, const Axis& axis, int intervals);

/// Categories 0 to count - 1, each in the middle of its slot.
Scale categoryScale(std::size_t count);

/// Round values within the scale, no closer than 1 / `intervals` of it, with their labels.
std::vector<Tick> ticksOf(const Scale& scale, Unit unit, int intervals);

/// The axis's title, with its unit unless the title or the ticks name it.
std::string captionOf(const Axis& axis);

} // namespace jitlens
