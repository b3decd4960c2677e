#pragma once

#include <jitlens/model/units.h>

namespace jitlens {

/// What the moments of a log count from.
enum class Clock : std::uint8_t {
    None,
    Uptime,
    Wall,  ///< 1970
    Nanos, ///< a lone reading in nanoseconds: the start of the JVM or of the machine
};

/// What -Xlog puts before a message: "[0.480s][4711][4720][debug][jit,inlining   ]".
struct Decorators {
    bool any = false;
    Clock clock = Clock::None; ///< the most useful one of the line
    MaybeMillis moment;        ///< on that clock
    MaybeLong unixMs;
    /// The process id or, unless `idIsProcess`, perhaps a thread id: alone, the two look the same.
    MaybeLong id;
    bool idIsProcess = false;
    MaybeInt lastId; ///< of the thread, or else of the process
};

/// Reads backwards from the end of the text before a message, since a program's own output may come first.
Decorators parseDecorators(std::string_view prefix);

/// Logs print no more than microseconds, so finer digits are rounding error.
Millis roundedToMicros(double milliseconds);

} // namespace jitlens
