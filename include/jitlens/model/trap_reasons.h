#pragma once

#include <cstdint>
#include <string_view>

// What the JVM's words for a trap mean.
namespace jitlens {

/// What sort of assumption a trap guards.
enum class TrapKind : std::uint8_t { Other, Branch, Type, Null, Exception, Loop, Loading };

TrapKind trapKind(std::string_view reason);

/// Why a trap with this reason fires, as a sentence. Empty if the word is not known.
std::string_view explainTrap(std::string_view reason);

/// What the JVM does with the code after a trap with this action, as a sentence. Empty if the word is not known.
std::string_view explainTrapAction(std::string_view action);

/// A method keeps deoptimising if the traps in its own bytecode, at any bci and wherever it was inlined, invalidated
/// at least this many compilations.
constexpr bool keepsDeoptimising(std::int64_t invalidatedCompilations) {
    return invalidatedCompilations >= 6;
}

} // namespace jitlens
