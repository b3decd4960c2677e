#pragma once

#include <jitlens/model/units.h>

namespace jitlens::g1 {

/// What the moments of a log count from.
enum class Clock : std::uint8_t {
    None,
    Uptime,
    Wall,  ///< 1970
    Nanos, ///< a lone reading in nanoseconds: the start of the JVM or of the machine
};

/// What the bracketed groups before a message say.
struct Decorators {
    bool any = false;
    Clock clock = Clock::None; ///< the most useful one of the line
    MaybeMillis moment;        ///< on that clock
    MaybeLong unixMs;
    /// The process id or, unless `idIsProcess`, perhaps a thread id: alone, the two look the same.
    MaybeLong id;
    bool idIsProcess = false;
};

/// Reads backwards from the end of the text before a message, since a program's own output may come first.
Decorators parseDecorators(std::string_view prefix);

/// Logs print no more than microseconds, so finer digits are rounding error.
Millis roundedToMicros(double milliseconds);

} // namespace jitlens::g1
