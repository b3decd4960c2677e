#include "readers/lines/decorators.h"

#include "readers/lines/quick_text.h"

#include <cmath>

namespace jitlens {
namespace {

/// September 2001. No JVM is up for that long, so more milliseconds than this count from 1970.
constexpr std::int64_t earliestUnixMs = 1'000'000'000'000;
constexpr std::int64_t latestUnixMs = 1000 * earliestUnixMs;

/// In the order in which the JVM prints them.
enum class Group : std::uint8_t { Time, Seconds, Milliseconds, Nanoseconds, Other };

Group groupOf(std::string_view text) {
    if (text.size() < 2 || !isDigit(text.front())) {
        return Group::Other;
    }
    if (text.back() == 's') {
        const char before = text[text.size() - 2];
        return before == 'm' ? Group::Milliseconds : before == 'n' ? Group::Nanoseconds : Group::Seconds;
    }
    return text.size() > 19 && text[10] == 'T' && text[13] == ':' ? Group::Time : Group::Other;
}

/// "2027-01-02T17:08:07.190+0000"
MaybeLong parseWallClock(std::string_view text) {
    constexpr std::size_t length = 28;
    bool valid = text.size() == length && (text[23] == '+' || text[23] == '-');
    const auto field = [&](std::size_t at, std::size_t digits) {
        int value = 0;
        for (std::size_t i = at; valid && i < at + digits; ++i) {
            valid = isDigit(text[i]);
            value = value * 10 + (text[i] - '0');
        }
        return value;
    };
    using namespace std::chrono;
    const year_month_day date{year(field(0, 4)), month(field(5, 2)), day(field(8, 2))};
    const auto local = hours(field(11, 2)) + minutes(field(14, 2)) + seconds(field(17, 2)) + milliseconds(field(20, 3));
    const minutes zone = hours(field(24, 2)) + minutes(field(26, 2));
    if (!valid || !date.ok()) {
        return {};
    }
    return (sys_days(date).time_since_epoch() + local - (text[23] == '+' ? zone : -zone)).count();
}

/// The readings of one line, taken from right to left.
class Readings {
public:
    void take(Group group, std::string_view text) {
        switch (group) {
        case Group::Time: m_result.unixMs = m_result.unixMs ? m_result.unixMs : parseWallClock(text); break;
        case Group::Seconds:
            if (const auto value = takeDecimal(text); value && text == "s" && *value < 1e9) {
                m_uptime = roundedToMicros(*value * 1000);
            }
            break;
        case Group::Milliseconds: takeMilliseconds(parseInteger<std::int64_t>(text.substr(0, text.size() - 2))); break;
        case Group::Nanoseconds: takeNanoseconds(parseInteger<std::int64_t>(text.substr(0, text.size() - 2))); break;
        case Group::Other: takeId(text); break;
        }
    }

    Decorators result() {
        if (m_uptime) {
            return withClock(Clock::Uptime, *m_uptime);
        }
        if (m_result.unixMs) {
            return withClock(Clock::Wall, Millis(static_cast<double>(*m_result.unixMs)));
        }
        return m_nanos ? withClock(Clock::Nanos, *m_nanos) : m_result;
    }

private:
    void takeMilliseconds(MaybeLong value) {
        if (value && *value < earliestUnixMs) {
            m_uptime = Millis(static_cast<double>(*value));
        } else if (value && *value < latestUnixMs) {
            m_result.unixMs = value;
        }
    }

    void takeNanoseconds(MaybeLong value) {
        if (value && m_nanos) {
            m_uptime = m_nanos; // of two, the second is the uptime
        } else if (value) {
            m_nanos = roundedToMicros(static_cast<double>(*value) / 1e6);
        }
    }

    void takeId(std::string_view text) {
        if (text.empty() || !isDigit(text.front()) || m_result.idIsProcess) {
            return;
        }
        if (const MaybeInt id = parseInteger(text)) {
            m_result.idIsProcess = static_cast<bool>(m_result.id);
            m_result.id = *id;
            m_result.lastId = m_result.lastId.valueOr(*id);
        }
    }

    Decorators withClock(Clock clock, Millis moment) {
        m_result.clock = clock;
        m_result.moment = moment;
        return m_result;
    }

    Decorators m_result;
    MaybeMillis m_uptime;
    MaybeMillis m_nanos;
};

} // namespace

Millis roundedToMicros(double milliseconds) {
    return Millis(std::round(milliseconds * 1000) / 1000);
}

Decorators parseDecorators(std::string_view prefix) {
    while (!prefix.empty() && isBlank(prefix.back())) {
        prefix.remove_suffix(1);
    }
    Readings readings;
    bool any = false;
    for (Group later = Group::Other; prefix.ends_with(']');) {
        const std::size_t open = findLast(prefix, '[');
        if (open == std::string_view::npos) {
            break;
        }
        const std::string_view text = trimmed(prefix.substr(open + 1, prefix.size() - open - 2));
        const Group group = groupOf(text);
        if (group > later || (group == Group::Seconds && later == group)) {
            break; // out of order, so the program printed it
        }
        readings.take(group, text);
        any = true;
        later = group;
        prefix = prefix.substr(0, open);
    }
    Decorators result = readings.result();
    result.any = any;
    return result;
}

} // namespace jitlens
