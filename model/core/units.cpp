#include <jitlens/model/totals.h>
#include <jitlens/model/units.h>

#include <absl/strings/str_format.h>

#include <cmath>

namespace jitlens {
namespace {

std::string groupedDigits(double value) {
    std::string digits = absl::StrFormat("%.0f", std::abs(value));
    for (auto position = static_cast<std::ptrdiff_t>(digits.size()) - 3; position > 0; position -= 3) {
        digits.insert(digits.begin() + position, ',');
    }
    return value <= -0.5 ? "-" + digits : digits;
}

/// Three significant digits, or all whole ones.
std::string readableNumber(double value) {
    if (std::abs(value) >= 100 || value == std::round(value)) {
        return groupedDigits(value);
    }
    return absl::StrFormat("%.3g", value);
}

std::string readableTime(double milliseconds) {
    const double size = std::abs(milliseconds);
    if (size >= 1000) {
        return readableNumber(milliseconds / 1000) + " s";
    }
    if (size > 0 && size < 0.1) {
        return readableNumber(milliseconds * 1000) + " µs";
    }
    return readableNumber(milliseconds) + " ms";
}

std::string readableBytes(double bytes) {
    // Bytecode and code sizes are compared with limits in bytes, so they stay exact.
    if (std::abs(bytes) < 100'000) {
        return readableNumber(bytes) + " B";
    }
    for (const char* unit : {" kB", " MB"}) {
        bytes /= 1000;
        if (std::abs(bytes) < 1000) {
            return readableNumber(bytes) + unit;
        }
    }
    return readableNumber(bytes / 1000) + " GB";
}

} // namespace

std::string_view unitSymbol(Unit unit) {
    switch (unit) {
    case Unit::None:
    case Unit::Count: return "";
    case Unit::Milliseconds: return "ms";
    case Unit::Bytes: return "bytes";
    case Unit::Nodes: return "nodes";
    case Unit::Cards: return "cards";
    case Unit::CardsPerMs: return "cards/ms";
    case Unit::Percent: return "%";
    case Unit::Microseconds: return "us";
    case Unit::Nanoseconds: return "ns";
    case Unit::Seconds: return "s";
    }
    return "";
}

double inCommonUnit(double value, Unit unit) {
    switch (unit) {
    case Unit::Nanoseconds: return value / 1e6;
    case Unit::Microseconds: return value / 1e3;
    case Unit::Seconds: return value * 1e3;
    default: return value;
    }
}

std::string formatQuantity(double value, Unit unit) {
    switch (unit) {
    case Unit::None: return absl::StrFormat("%.15g", value);
    case Unit::Milliseconds:
    case Unit::Microseconds:
    case Unit::Nanoseconds:
    case Unit::Seconds: return readableTime(inCommonUnit(value, unit));
    case Unit::Bytes: return readableBytes(value);
    case Unit::Percent: return readableNumber(std::round(value * 10) / 10) + "%";
    case Unit::CardsPerMs: return readableNumber(value) + " cards/ms";
    case Unit::Count:
    case Unit::Nodes:
    case Unit::Cards: break;
    }
    return readableNumber(value);
}

std::string formatCount(std::int64_t count, std::string_view singular, std::string_view plural) {
    const bool regular = count != 1 && plural.empty();
    return absl::StrFormat("%s %s%s", groupedDigits(static_cast<double>(count)),
                           count == 1 || regular ? singular : plural, regular ? "s" : "");
}

} // namespace jitlens
