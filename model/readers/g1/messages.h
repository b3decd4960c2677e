#pragma once

#include <jitlens/model/gc_rows.h>

#include <array>

// The messages of a GC log, without their decorators and their "GC(N) ". Each parser gives none for a damaged one.
namespace jitlens::g1 {

/// "7.406ms"
MaybeMillis takeDuration(std::string_view& text);

/// "0.00ms, refined: 0, precleaned: 0, dirtied: 1020"
std::optional<RefinementStats> parseRefinement(std::string_view text);

struct PauseMessage {
    std::string_view kind;
    std::string_view cause;
    MaybeMillis duration; ///< none on the line that announces the pause
    MaybeLong heapBeforeBytes;
    MaybeLong heapAfterBytes;
};

/// "Young (Normal) (G1 Evacuation Pause) 68M->51M(192M) 7.406ms"
std::optional<PauseMessage> parsePause(std::string_view text);

struct SweepField {
    std::string_view label; ///< before the number in the log
    std::string_view metric;
    Unit unit;
};

/// What a JVM that refines by sweeping a second card table prints for each sweep.
inline constexpr std::array<SweepField, 12> sweepFields{{
    {"Refinement took ", "Refinement sweep time", Unit::Milliseconds},
    {"(pre-sweep ", "Refinement sweep time (pre-sweep)", Unit::Milliseconds},
    {" card refine ", "Refinement sweep time (card refine)", Unit::Milliseconds},
    {"(scanned ", "Refinement sweep cards (scanned)", Unit::Cards},
    {" clean ", "Refinement sweep cards (clean)", Unit::Cards},
    {" not_clean ", "Refinement sweep cards (not_clean)", Unit::Cards},
    {" not_parsable ", "Refinement sweep cards (not_parsable)", Unit::Cards},
    {" refers_to_cset ", "Refinement sweep cards (refers_to_cset)", Unit::Cards},
    {" still_refers_to_cset ", "Refinement sweep cards (still_refers_to_cset)", Unit::Cards},
    {" no_cross_region ", "Refinement sweep cards (no_cross_region)", Unit::Cards},
    {" clean_again ", "Refinement sweep cards (clean_again)", Unit::Cards},
    {" pending ", "Refinement sweep cards (pending)", Unit::Cards},
}};

/// The sum of some sweeps.
struct Sweeps {
    std::int64_t count = 0;
    std::array<Maybe<double>, sweepFields.size()> values;

    Sweeps& operator+=(const Sweeps& other);
};

/// "Refinement took 1.20ms (pre-sweep ..."
std::optional<Sweeps> parseSweep(std::string_view text);

} // namespace jitlens::g1
