#pragma once

#include "analysis/compare/sides.h"

namespace jitlens::compare {

/// HotSpot's HugeMethodLimit.
inline constexpr int hugeMethodBytes = 8000;

/// What one run did with one method.
struct MethodFacts {
    Symbol symbol;
    std::uint32_t runIndex = 0;
    const Run* run = nullptr; ///< null if the run does not know the method
    MethodId method;
    CompilationId best;    ///< the newest installed code of the highest tier; OSR code only if there is no other
    CompilationId failure; ///< on a limit of the compiler
    TrapId trap;
    std::int32_t invalidated = 0; ///< compilations, of any method, that traps in this one threw away
    Maybe<double> heat;

    const Compilation& code() const { return run->compilations[best]; }
    bool optimised() const { return best && isTopTier(code()); }
    MaybeInt bytecodeBytes() const { return method ? run->methods[method].bytecodeBytes : MaybeInt(); }
    std::string_view failureText() const { return run->strings[run->compilations[failure].failure]; }
};

/// By method, and then in order of the runs that know it.
std::vector<MethodFacts> methodFactsOf(const Sides& sides);

} // namespace jitlens::compare
