#include <jitlens/model/trap_reasons.h>

#include <algorithm>
#include <array>

namespace jitlens {
namespace {

struct KnownTrap {
    std::string_view word;
    TrapKind kind;
    std::string_view meaning;
};

// Where Graal has its own name for one of HotSpot's reasons, the JVM joins the two with "_or_".
constexpr auto knownTraps = std::to_array<KnownTrap>({
    {"unstable_if", TrapKind::Branch, "A branch that the profile had never seen taken was left out, and is taken now."},
    {"unstable_fused_if", TrapKind::Branch,
     "Two comparisons were folded into one on the strength of the profile, and the side never seen is taken now."},
    {"unreached", TrapKind::Branch, "Code that the profile had never seen run was left out, and is reached now."},
    {"unreached0", TrapKind::Branch, "Code that the profile had never seen run was left out, and is reached now."},
    {"null_assert", TrapKind::Null, "A value was taken to be always null, often because its class was not loaded."},
    {"null_assert_or_unreached0", TrapKind::Branch,
     "In C2's code, a value taken to be always null was not. In Graal's, code that had never run is reached now."},
    {"null_check", TrapKind::Null, "A reference that had never been null here is null."},
    {"speculate_null_check", TrapKind::Null, "A value that the type profile had never seen null is null."},
    {"speculate_null_assert", TrapKind::Null, "A value that the type profile had only seen null is not null."},
    {"class_check", TrapKind::Type, "An object is not of the one class seen here so far, or a cast failed."},
    {"speculate_class_check", TrapKind::Type, "An argument or a result is not of the class that its profile had seen."},
    {"bimorphic", TrapKind::Type, "A call that had seen two receiver classes met a third."},
    {"bimorphic_or_optimized_type_check", TrapKind::Type,
     "A call that had seen two receiver classes met a third. In Graal's code, a profiled type check failed."},
    {"array_check", TrapKind::Type, "An array that is stored into is not of the expected class, or the store failed."},
    {"receiver_constraint", TrapKind::Type, "The receiver does not implement the interface that the call requires."},
    {"intrinsic", TrapKind::Other, "An intrinsic met a case that it does not handle."},
    {"intrinsic_or_type_checked_inlining", TrapKind::Other,
     "An intrinsic met a case that it does not handle. In Graal's code, an inlined call met a new receiver class."},
    {"range_check", TrapKind::Exception,
     "An array index is out of bounds, or a check that was widened to cover several accesses failed."},
    {"div0_check", TrapKind::Exception, "An integer was divided by zero."},
    {"not_compiled_exception_handler", TrapKind::Exception,
     "An exception reached a handler that was left out because it had never run."},
    {"predicate", TrapKind::Loop, "A check that was moved in front of a loop failed."},
    {"profile_predicate", TrapKind::Loop,
     "A check from a frequent path of a loop was moved in front of the loop, and failed."},
    {"loop_limit_check", TrapKind::Loop, "A loop's limit is such that its counter might overflow."},
    {"auto_vectorization_check", TrapKind::Loop, "An assumption made to vectorise a loop does not hold."},
    {"unloaded", TrapKind::Loading, "The code reached a class or a call site that was not resolved at compile time."},
    {"unresolved", TrapKind::Loading, "The code reached a class or a member that was not resolved at compile time."},
    {"uninitialized", TrapKind::Loading, "The code reached a class that was not initialised at compile time."},
    {"initialized", TrapKind::Loading, "A class that was being initialised at compile time has finished."},
    {"constraint", TrapKind::Other, "A condition that the runtime placed on the code no longer holds."},
    {"unhandled", TrapKind::Other, "The code reached something that the compiler leaves to the interpreter."},
    {"age", TrapKind::Other, "The code was marked as old, to learn whether it is still used."},
    {"tenured", TrapKind::Other, "Code that was marked as old is still used."},
    {"rtm_state_change", TrapKind::Other, "The JVM changed whether the method's locks use hardware transactions."},
    {"transfer_to_interpreter", TrapKind::Other, "The program asked to go on in the interpreter, as Truffle does."},
    {"aliasing", TrapKind::Other, "Two references that were taken to differ are the same object."},
    {"jsr_mismatch", TrapKind::Other, "A subroutine returned to another place than the compiler expected."},
});

constexpr auto knownActions = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"none", "This call goes on in the interpreter and the code stays, so the trap can fire again and again."},
    {"maybe_recompile", "The code stays at first, and is thrown away once the trap has fired a few times."},
    {"reinterpret", "The code is thrown away, and the method is profiled again before it is recompiled."},
    {"make_not_entrant", "The code is thrown away, and the method may be recompiled at once."},
    {"make_not_compilable", "The code is thrown away, and this compiler will not compile the method again."},
});

KnownTrap knownTrap(std::string_view reason) {
    const auto found = std::ranges::find(knownTraps, reason, &KnownTrap::word);
    return found == knownTraps.end() ? KnownTrap{reason, TrapKind::Other, {}} : *found;
}

} // namespace

TrapKind trapKind(std::string_view reason) {
    return knownTrap(reason).kind;
}

std::string_view explainTrap(std::string_view reason) {
    return knownTrap(reason).meaning;
}

std::string_view explainTrapAction(std::string_view action) {
    const auto found = std::ranges::find(knownActions, action, [](const auto& known) { return known.first; });
    return found == knownActions.end() ? std::string_view() : found->second;
}

} // namespace jitlens
