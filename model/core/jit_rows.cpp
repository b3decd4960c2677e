#include <jitlens/model/jit_rows.h>

#include <array>

namespace jitlens {

std::string_view nameOf(Compiler compiler) {
    constexpr std::array names = {"", "C1", "C2", "Graal"};
    return names.at(static_cast<std::size_t>(compiler));
}

std::string_view nameOf(Outcome outcome) {
    constexpr std::array names = {"installed", "failed", "unfinished", "stale", "queued", "wrapper", "stub"};
    return names.at(static_cast<std::size_t>(outcome));
}

std::string_view nameOf(Verdict verdict) {
    constexpr std::array names = {"inlined", "refused", "intrinsic", "virtual", "postponed"};
    return names.at(static_cast<std::size_t>(verdict));
}

std::string_view nameOf(RetireCause cause) {
    constexpr std::array names = {"", "replaced", "trap", "class loading", "other"};
    return names.at(static_cast<std::size_t>(cause));
}

} // namespace jitlens
