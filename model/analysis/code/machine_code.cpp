#include "assembly_text.h"
#include "printed_code.h"
#include "readers/input/text.h"

#include <jitlens/model/error.h>
#include <jitlens/model/load.h>
#include <jitlens/model/vm_flags.h>

#include <absl/strings/str_format.h>

#include <algorithm>

namespace jitlens {
namespace {

/// One line of a comment such as "- java.util.HashMap::hash@9 (line 338)".
struct PrintedFrame {
    std::string_view holder;
    std::string_view name;
    MaybeInt bci;
    MaybeInt line;
};

std::optional<PrintedFrame> parsePrintedFrame(std::string_view comment) {
    if (!takePrefix(comment, "- ")) {
        return std::nullopt;
    }
    takePrefix(comment, "(reexecute) ");
    const std::size_t colons = comment.find("::");
    const std::size_t at = comment.rfind('@');
    if (at == std::string_view::npos || colons > at) {
        return std::nullopt;
    }
    PrintedFrame frame{comment.substr(0, colons), comment.substr(colons + 2, at - colons - 2)};
    comment.remove_prefix(at + 1);
    frame.bci = takeInteger(comment);
    if (takePrefix(comment, " (line ")) {
        frame.line = takeInteger(comment);
    }
    return frame.bci ? std::optional(frame) : std::nullopt;
}

/// The body that a comment means among those inlined at a call. JDK 8's log leaves off a generated class's suffix.
CallSiteId frameNamed(const Run& run, std::span<const CallSiteId> candidates, const PrintedFrame& printed) {
    const auto withoutSuffix = [](std::string_view holder) { return takeUntil(holder, '/'); };
    CallSiteId best;
    for (const CallSiteId candidate : candidates) {
        const MethodId callee = run.callSites[candidate].callee;
        if (!callee || run.strings[run.methods[callee].name] != printed.name) {
            continue;
        }
        const std::string_view holder = run.strings[run.methods[callee].holder];
        if (holder == printed.holder) {
            return candidate;
        }
        if (withoutSuffix(holder) == withoutSuffix(printed.holder)) {
            best = candidate;
        }
    }
    return best;
}

/// Where the inlining tree lacks a body that the comments name, the origins end at the call to it.
std::vector<NamedBytecode> originsOf(const Run& run, const InlinedFrames& frames, const Instruction& instruction) {
    std::vector<PrintedFrame> chain;
    std::string_view opcode;
    for (std::string_view comment : instruction.comments) {
        if (takePrefix(comment, "*")) {
            chain.clear();
            opcode = trimmed(takeUntil(comment, '{'));
        } else if (const std::optional<PrintedFrame> frame = parsePrintedFrame(comment)) {
            chain.push_back(*frame);
        }
    }
    std::vector<NamedBytecode> origins;
    for (; !chain.empty(); chain.pop_back()) {
        CallSiteId frame;
        if (!origins.empty()) {
            frame = frameNamed(run, frames.inlinedAt(origins.back().position), chain.back());
            if (!frame) {
                break;
            }
        }
        origins.push_back({{frame, chain.back().bci}, chain.back().line, std::string(chain.size() == 1 ? opcode : "")});
    }
    std::ranges::reverse(origins);
    return origins;
}

bool fallsThrough(const Instruction& instruction) {
    const std::string_view mnemonic = instruction.mnemonic();
    return !instruction.isTrap() && !mnemonic.starts_with("jmp") && !mnemonic.starts_with("ret") && mnemonic != "hlt" &&
           mnemonic != "b" && mnemonic != "br";
}

bool namesBytecodeOffSafepoint(const Instruction& instruction) {
    const auto isOopMap = [](const std::string& comment) { return contains(comment, "OopMap"); };
    return !instruction.origins.empty() && std::ranges::none_of(instruction.comments, isOopMap);
}

/// With DebugNonSafepoints the JVM comments on the last instruction of each bytecode's run. Without it only safepoints
/// have comments, and what precedes one says nothing, except for the few instructions that set up a trap.
void findPositions(const Run& run, const InlinedFrames& frames, MachineCode& code) {
    for (Instruction& instruction : code.instructions) {
        instruction.origins = originsOf(run, frames, instruction);
    }
    const bool dense = std::ranges::any_of(code.instructions, namesBytecodeOffSafepoint);
    std::optional<CodePosition> following;
    std::size_t lastOfRun = 0;
    bool anyNamed = false;
    for (auto it = code.instructions.rbegin(); it != code.instructions.rend(); ++it) {
        const bool named = !it->origins.empty();
        const auto index = static_cast<std::size_t>(code.instructions.rend() - it - 1);
        const bool jumpsWithinRun = it->target > index && it->target <= lastOfRun + 1;
        if (named) {
            it->position = it->origins.front().position;
            lastOfRun = index;
        } else if ((fallsThrough(*it) || jumpsWithinRun) && (dense || !it->target)) {
            it->position = following;
        }
        const bool carries = it->section.empty() && (dense || (it->label == 0 && (!named || it->isTrap())));
        following = carries ? it->position : std::nullopt;
        anyNamed = anyNamed || named;
    }
    if (anyNamed && !dense) {
        code.caveat += code.caveat.empty() ? "" : " ";
        code.caveat += "Only calls and safepoints name their bytecode; -XX:+DebugNonSafepoints records the rest.";
    }
}

/// The address that ends a jump, or that an implicit check's comment sends a fault to.
MaybeLong jumpAddressOf(const Instruction& instruction) {
    const std::string_view mnemonic = instruction.mnemonic();
    const bool jumps = instruction.isCall() || mnemonic.starts_with('j') || mnemonic == "b" ||
                       mnemonic.starts_with("b.") || mnemonic.starts_with("cb") || mnemonic.starts_with("tb");
    std::string_view text = jumps ? instruction.text : std::string_view();
    for (const std::string& comment : instruction.comments) {
        if (!jumps && comment.starts_with("implicit exception: dispatches to")) {
            text = comment;
        }
    }
    const std::size_t start = text.rfind("0x");
    text = start == std::string_view::npos ? "" : text.substr(start + 2);
    return takeInteger<std::int64_t>(text, 16);
}

void linkJumps(std::vector<Instruction>& instructions) {
    for (Instruction& instruction : instructions) {
        const MaybeLong address = jumpAddressOf(instruction);
        if (!address) {
            continue;
        }
        const auto wanted = static_cast<std::uint64_t>(*address);
        const auto target = std::ranges::lower_bound(instructions, wanted, {}, &Instruction::address);
        if (target != instructions.end() && target->address == wanted) {
            instruction.target = static_cast<std::size_t>(target - instructions.begin());
            target->label = 1;
        }
    }
    int labels = 0;
    for (Instruction& instruction : instructions) {
        instruction.label = instruction.label == 0 ? 0 : ++labels;
    }
}

NotRecorded whyNoMachineCode(const Run& run, const Compilation& compilation) {
    if (compilation.outcome != Outcome::Installed && compilation.outcome != Outcome::Wrapper) {
        return {absl::StrFormat("This compilation installed no code (%s).", nameOf(compilation.outcome))};
    }
    const MaybeInt version = jdkFeatureVersion(run);
    const bool needsPlugin = version && *version < 13;
    return {needsPlugin ? "The log has no machine code for this compilation; on this JDK, -XX:+PrintAssembly needs the "
                          "hsdis plugin."
                        : "The log has no machine code for this compilation; -XX:+PrintAssembly records it.",
            std::string(printAssemblyFlags)};
}

} // namespace

bool Instruction::isCall() const {
    return mnemonic().starts_with("call") || mnemonic() == "bl" || mnemonic() == "blr";
}

bool Instruction::isTrap() const {
    return std::ranges::any_of(comments, [](const std::string& line) { return contains(line, "UncommonTrapBlob"); });
}

bool Instruction::mayBeTrap() const {
    return isTrap() || std::ranges::count(comments, "{runtime_call}") > 0;
}

bool Instruction::callsJava() const {
    return std::ranges::any_of(comments, [](const std::string& line) {
        return contains(line, "virtual_call}") || line.starts_with("{static_call}");
    });
}

std::vector<std::string> Instruction::briefComments() const {
    std::vector<std::string> lines;
    int frames = 0;
    for (std::string_view line : comments) {
        if (takePrefix(line, "*")) {
            lines.emplace_back(trimmed(line.substr(0, line.find("{reexecute="))));
            frames = 0;
        } else if (!lines.empty() && takePrefix(line, "- ")) {
            takePrefix(line, "(reexecute) ");
            line.remove_prefix(line.rfind('.', line.find("::")) + 1); // the package
            if (frames++ == 0) {
                lines.back().insert(0, std::string(line) + ' ');
            }
        } else if (!(target && line.starts_with("implicit exception"))) {
            lines.emplace_back(line);
        }
    }
    return lines;
}

MachineCode readMachineCode(const Run& run, CompilationId compilation, AssemblySyntax syntax) {
    const Compilation& row = run.compilations[compilation];
    MachineCode code;
    try {
        if (row.assembly.length > 0) {
            code = parsePrintedCode(ownTextOf(readSourceText(run, row.assembly)), run.strings[run.vm.architecture],
                                    syntax);
        }
    } catch (const Error& error) {
        return {.missing = NotRecorded{error.what()}};
    }
    if (code.instructions.empty()) {
        return {.missing = whyNoMachineCode(run, row)};
    }
    linkJumps(code.instructions);
    findPositions(run, InlinedFrames(run, compilation), code);
    return code;
}

} // namespace jitlens
