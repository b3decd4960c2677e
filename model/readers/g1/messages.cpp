#include "readers/g1/messages.h"

#include "readers/lines/quick_text.h"

namespace jitlens::g1 {
namespace {

/// Far more than any heap holds or any run lasts, and small enough for sums never to overflow.
constexpr std::uint64_t largestFigure = std::uint64_t{1} << 36U;

inline MaybeLong takeCount(std::string_view& text, std::string_view label) {
    std::uint64_t count = 0;
    const std::size_t digits = takePrefix(text, label) ? takeDigits(text, count) : 0;
    const bool fits = digits > 0 && digits <= std::numeric_limits<std::int64_t>::digits10 && count <= largestFigure;
    return fits ? MaybeLong(static_cast<std::int64_t>(count)) : std::nullopt;
}

Maybe<double> takeFigure(std::string_view& text) {
    const Maybe<double> value = takeDecimal(text);
    return value && *value <= static_cast<double>(largestFigure) ? value : std::nullopt;
}

MaybeLong takeMegabytes(std::string_view& text, std::string_view label) {
    const MaybeLong count = takeCount(text, label);
    return count && takePrefix(text, "M") ? MaybeLong(*count << 20U) : std::nullopt;
}

/// Takes the last word if it begins with a digit.
std::string_view takeLastFigure(std::string_view& text) {
    const std::size_t blank = text.rfind(' ');
    if (blank == std::string_view::npos || blank + 1 == text.size() || !isDigit(text[blank + 1])) {
        return {};
    }
    const std::string_view word = text.substr(blank + 1);
    text = trimmed(text.substr(0, blank));
    return word;
}

/// The kind is the leading words, and for a young pause also the brackets that say which.
void splitKindAndCause(std::string_view text, PauseMessage& pause) {
    std::size_t end = text.find(" (");
    for (const std::string_view kind :
         {"Young (Normal)", "Young (Concurrent Start)", "Young (Prepare Mixed)", "Young (Mixed)"}) {
        if (text.starts_with(kind)) {
            end = kind.size();
            break;
        }
    }
    pause.kind = text.substr(0, end);
    std::string_view rest = text.substr(pause.kind.size());
    if (takePrefix(rest, " (") && rest.ends_with(')')) {
        pause.cause = rest.substr(0, rest.size() - 1);
    }
}

} // namespace

MaybeMillis takeDuration(std::string_view& text) {
    const Maybe<double> value = takeFigure(text);
    return value && takePrefix(text, "ms") ? MaybeMillis(Millis(*value)) : std::nullopt;
}

std::optional<RefinementStats> parseRefinement(std::string_view text) {
    const MaybeMillis time = takeDuration(text);
    const MaybeLong refined = takeCount(text, ", refined: ");
    const MaybeLong precleaned = takeCount(text, ", precleaned: ");
    const MaybeLong dirtied = takeCount(text, ", dirtied: ");
    if (!time || !refined || !precleaned || !dirtied || !(trimmed(text).empty() || text.starts_with(", "))) {
        return std::nullopt;
    }
    return RefinementStats{*time, *refined, *precleaned, *dirtied};
}

std::optional<PauseMessage> parsePause(std::string_view text) {
    PauseMessage pause;
    text = trimmed(text);
    if (std::string_view duration = takeLastFigure(text); !duration.empty()) {
        pause.duration = takeDuration(duration);
        if (!pause.duration || !duration.empty()) {
            return std::nullopt;
        }
        std::string_view heap = takeLastFigure(text);
        pause.heapBeforeBytes = takeMegabytes(heap, "");
        pause.heapAfterBytes = takeMegabytes(heap, "->");
    }
    splitKindAndCause(text, pause);
    const bool twoLinesInOne = text.find('[') != std::string_view::npos;
    return pause.kind.empty() || twoLinesInOne ? std::nullopt : std::optional(pause);
}

Sweeps& Sweeps::operator+=(const Sweeps& other) {
    count += other.count;
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] += other.values[i];
    }
    return *this;
}

std::optional<Sweeps> parseSweep(std::string_view text) {
    Sweeps sweep{.count = 1};
    for (std::size_t i = 0; i < sweepFields.size(); ++i) {
        if (const std::size_t at = text.find(sweepFields[i].label); at != std::string_view::npos) {
            text.remove_prefix(at + sweepFields[i].label.size());
            sweep.values[i] = takeFigure(text);
        }
    }
    return sweep.values.front() && trimmed(text).ends_with(')') ? std::optional(sweep) : std::nullopt;
}

} // namespace jitlens::g1
