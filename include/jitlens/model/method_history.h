#pragma once

#include <jitlens/model/chart.h>

namespace jitlens {

/// One step in the life of a method.
struct HistoryEvent {
    enum class Kind : std::uint8_t { Compilation, Traps, Retirement, Barred };

    Kind kind = Kind::Compilation;
    MaybeMillis at;
    std::string title;   ///< "C2 tier 4", "3 traps", "Retired"
    std::string summary; ///< a few words to go under the title
    std::string detail;  ///< all that is known, with any inference labelled
    Colour colour;
    Place place;
};

/// Each compilation in turn, followed by the traps that fired in its code and by its retirement. Traps with the same
/// reason at the same bytecode are one event.
std::vector<HistoryEvent> historyOf(const Run& run, MethodId method);

/// The event of one compilation, which need not be a method's.
HistoryEvent compilationEvent(const Run& run, CompilationId id);

} // namespace jitlens
