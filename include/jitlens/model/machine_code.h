#pragma once

#include <jitlens/model/inlined_frames.h>
#include <jitlens/model/query.h>

namespace jitlens {

/// The flags that put machine code into a HotSpot compilation log.
inline constexpr std::string_view printAssemblyFlags =
    "-XX:+UnlockDiagnosticVMOptions -XX:+LogCompilation -XX:LogFile=hotspot.log -XX:+PrintAssembly "
    "-XX:-DisplayVMOutput";

/// A bytecode as the JVM's comments name it.
struct NamedBytecode {
    CodePosition position;
    MaybeInt line;
    std::string opcode; ///< empty for a call that only encloses the instruction
};

struct Instruction {
    std::uint64_t address = 0;
    std::string bytes; ///< empty if the log holds text
    std::string text;
    std::string section;               ///< set on the first instruction of each: "Verified Entry Point"
    std::vector<std::string> remarks;  ///< the JVM's lines above it
    std::vector<std::string> comments; ///< the JVM's lines beside it, without their ";"
    /// Its own bytecode and then the calls that it was inlined through, if the comments name them.
    std::vector<NamedBytecode> origins;
    /// Its first origin. The JVM names only the last of a run of instructions; the others are inferred from that.
    std::optional<CodePosition> position;
    std::optional<std::size_t> target; ///< the instruction that it jumps to
    int label = 0;                     ///< from 1, on the targets of jumps

    std::string_view mnemonic() const { return std::string_view(text).substr(0, text.find(' ')); }
    bool isCall() const;
    /// Whether it leaves the compiled code for the interpreter.
    bool isTrap() const;
    /// JDK 8 names no runtime call, so there any of them may be a trap.
    bool mayBeTrap() const;
    bool callsJava() const;
    /// The comments, with a bytecode and the innermost of its frames on one line.
    std::vector<std::string> briefComments() const;
};

struct MachineCode {
    std::vector<Instruction> instructions;
    bool hasSyntaxes = false;           ///< x86 decoded from the log's hex, so in the syntax asked for
    std::string caveat;                 ///< to show with the instructions
    std::optional<NotRecorded> missing; ///< why there are none
};

/// Reads a compilation's code from its log, which may take a while if that is compressed.
MachineCode readMachineCode(const Run& run, CompilationId compilation, AssemblySyntax syntax);

} // namespace jitlens
