#include "tables/glossary.h"

namespace jitlens {
namespace {

struct Term {
    std::string_view key;
    std::string_view meaning;
};

constexpr auto glossary = std::to_array<Term>({
    {"action", "What the JVM does with the code when the trap fires"},
    {"bci", "Bytecode index: the offset of the instruction in its method"},
    {"bytecode_bytes", "The size of the method's bytecode"},
    {"callee", "The method that is called"},
    {"caller", "The method that holds the call. It may itself be inlined into another"},
    {"code_bytes", "The size of the compiled code"},
    {"compile_id", "The JVM's number for the compilation"},
    {"compiler", "C1 compiles quickly. C2 and Graal take longer and make faster code"},
    {"end_live", "The nodes of the compiler's graph that are in use when the phase ends"},
    {"end_nodes", "All nodes made by the end of the phase, dead ones included"},
    {"intrinsic", "Calls that were replaced by the compiler's own code for the method"},
    {"limit", "The JVM flag or constant behind the refusal"},
    {"live_added", "The change in the nodes that are in use"},
    {"nodes_added", "How much the compiler's graph grew"},
    {"osr", "On-stack replacement: code that a running loop enters, in the middle of the method"},
    {"others_percent", "The share of the calls that went to neither of the two classes"},
    {"peak_nodes", "The largest size that the compiler's graph was seen to have"},
    {"phase", "A step of the compiler"},
    {"queue_ms", "How long the request waited for a compiler thread"},
    {"reason", "The JVM's own word for why"},
    {"receiver2", "The second class of object that the call was seen to be made on"},
    {"recompile_ms", "The time spent compiling again what already had code"},
    {"refused", "Calls that the compiler could have inlined, and chose not to"},
    {"retired_by", "Why the JVM stopped using the code"},
    {"scope", "The nested part of the compiler in which the value was counted"},
    {"tier", "Tiers 1 to 3 are C1, with ever more profiling. Tier 4 is C2 or Graal"},
    {"traps", "Times that compiled code met a case that it was not compiled for, and went back to the interpreter"},
    {"verdict", "What became of the call: inlined, refused, replaced by an intrinsic, or left virtual"},
    {"virtual", "Calls whose target was not known at compile time"},
});

} // namespace

std::string_view meaningOf(const Column& column) {
    const auto term = std::ranges::find(glossary, column.key, &Term::key);
    return column.help.empty() && term != glossary.end() ? term->meaning : column.help;
}

} // namespace jitlens
