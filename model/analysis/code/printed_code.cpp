#include "printed_code.h"

#include "disassembler.h"
#include "readers/input/text.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>

#include <algorithm>

namespace jitlens {
namespace {

/// Without a disassembler the JVM cannot tell where instructions end, and comments on each group of this many bytes.
constexpr std::uint64_t hexGroupBytes = 4;

/// What stands above an instruction.
struct Heading {
    std::string section;
    std::vector<std::string> remarks;
};

/// Bytes with no gap and no heading between them.
struct HexBlock {
    Heading heading;
    std::uint64_t address = 0;
    std::string bytes;
};

struct HexComment {
    std::uint64_t address = 0;
    std::vector<std::string> lines;
};

std::string withSingleSpaces(std::string_view text) {
    std::string result;
    for (std::string_view word = takeWord(text); !word.empty(); word = takeWord(text)) {
        result.append(result.empty() ? "" : " ").append(word);
    }
    return result;
}

/// The bytes of "e83b 989b | 1266", up to anything else.
std::string bytesOfHex(std::string_view text) {
    std::string bytes;
    for (std::string_view word = takeWord(text); !word.empty(); word = takeWord(text)) {
        for (; word != "|" && !word.empty(); word.remove_prefix(2)) {
            if (word.size() < 2 || !absl::ascii_isxdigit(word[0]) || !absl::ascii_isxdigit(word[1])) {
                return bytes;
            }
            bytes += static_cast<char>(*parseInteger(word.substr(0, 2), 16));
        }
    }
    return bytes;
}

/// Whether an instruction looks like the work of the bytecode that the comment names: "add" for "*iadd".
bool suitsBytecode(const Instruction& instruction, std::span<const std::string> comment) {
    bool atSafepoint = false;
    for (std::string_view line : comment) {
        atSafepoint = atSafepoint || contains(line, "OopMap");
        if (takePrefix(line, "*") && !atSafepoint) {
            const std::string_view opcode = takeWord(line);
            if (opcode.starts_with("if")) {
                return instruction.text.starts_with('j');
            }
            return instruction.isCall() || (opcode.size() > 2 && contains(instruction.mnemonic(), opcode.substr(1)));
        }
    }
    return instruction.isCall();
}

/// Gives each comment on a group of bytes to the instruction that a disassembler would have printed it beside.
void placeHexComment(std::span<Instruction> instructions, HexComment comment) {
    const auto endOf = [](const Instruction& instruction) { return instruction.address + instruction.bytes.size(); };
    const std::uint64_t groupEnd = comment.address + hexGroupBytes;
    const auto first = std::ranges::upper_bound(instructions, comment.address, {}, endOf);
    const auto last = std::ranges::lower_bound(first, instructions.end(), groupEnd, {}, &Instruction::address);
    if (first == last) {
        return;
    }
    // A bytecode is recorded where its instruction ends, and several may end in one group.
    auto scoped = std::find_if(
        first, last, [&](const Instruction& it) { return endOf(it) <= groupEnd && suitsBytecode(it, comment.lines); });
    scoped = scoped == last ? first : scoped;
    for (std::string& line : comment.lines) {
        auto owner = scoped;
        if (line.starts_with("implicit exception")) {
            owner = first;
        } else if (line.starts_with('{')) {
            // A relocation is recorded where its instruction starts. All but a poll's test fill the rest of the group.
            owner = std::find_if(first, last, [&](const Instruction& it) {
                return line.starts_with("{poll") && it.address >= comment.address && it.text.starts_with("test");
            });
            owner = owner == last ? std::prev(last) : owner;
        }
        owner->comments.push_back(std::move(line));
    }
}

class PrintedCodeParser {
public:
    void read(std::string_view text) {
        while (!text.empty() && !m_ended) {
            readLine(takeUntil(text, '\n'));
        }
    }

    MachineCode finish(std::string_view architecture, AssemblySyntax syntax) {
        if (m_blocks.empty()) {
            return std::move(m_code);
        }
        const Cpu cpu = architecture.empty() ? guessCpuFromBlocks() : cpuNamed(architecture);
        m_code = {.hasSyntaxes = cpu == Cpu::Amd64 || cpu == Cpu::X86};
        for (HexBlock& block : m_blocks) {
            std::vector<Instruction> decoded = disassemble(block.bytes, block.address, cpu, syntax);
            decoded.front().section = std::move(block.heading.section);
            decoded.front().remarks = std::move(block.heading.remarks);
            std::ranges::move(decoded, std::back_inserter(m_code.instructions));
        }
        for (HexComment& comment : m_hexComments) {
            placeHexComment(m_code.instructions, std::move(comment));
        }
        m_code.caveat = caveatFor(architecture, cpu);
        return std::move(m_code);
    }

private:
    void readLine(std::string_view whole) {
        std::string_view line = trimmed(whole);
        if (line.starts_with('[') && line.ends_with(']')) {
            readSection(line.substr(1, line.size() - 2));
        } else if (!m_begun || line.empty()) {
            return;
        } else if (line.starts_with('#') || line.starts_with(";;") || (m_inConstants && line.starts_with("0x"))) {
            m_heading.remarks.push_back(withSingleSpaces(line));
        } else if (line.starts_with('=') && !m_heading.remarks.empty()) { // the rest of a long parameter's line
            m_heading.remarks.back() += " " + withSingleSpaces(line);
        } else if (takePrefix(line, ";")) {
            addComment(line);
        } else if (takePrefix(line, "0x")) {
            readAddressed(line);
        } else if (line.ends_with(':') && !isBlank(whole.front()) && !m_code.instructions.empty()) {
            m_ended = true; // tables with addresses of their own follow, as under "Oops:"
        }
    }

    void readSection(std::string_view name) {
        if (name == "/MachCode" || name == "/Disassembly") {
            m_ended = true;
            return;
        }
        if (name.empty() || !absl::ascii_isupper(name.front())) {
            return;
        }
        m_begun = true;
        m_inConstants = name == "Constant Pool";
        m_inHex = m_inHex || name == "MachCode";
        if (name != "MachCode" && name != "Disassembly" && !name.starts_with("Constant Pool")) {
            m_heading.section.append(m_heading.section.empty() ? "" : ", ").append(name);
        }
    }

    void readAddressed(std::string_view line) {
        const std::string_view whole = line;
        const MaybeLong number = takeInteger<std::int64_t>(line, 16);
        if (!number || *number < 0) {
            return;
        }
        if (!takePrefix(line, ":")) { // a constant, as JDK 8 and 11 print it
            m_heading.remarks.push_back("0x" + withSingleSpaces(whole));
            return;
        }
        const auto address = static_cast<std::uint64_t>(*number);
        const std::string_view code = trimmed(takeUntil(line, ';'));
        if (m_inHex && code.empty()) {
            m_hexComments.push_back({address});
        } else if (m_inHex) {
            addBytes(address, bytesOfHex(code));
        } else if (!code.empty() && (m_code.instructions.empty() || address > m_code.instructions.back().address)) {
            Heading heading = std::exchange(m_heading, {});
            m_code.instructions.push_back({.address = address,
                                           .text = withSingleSpaces(code),
                                           .section = std::move(heading.section),
                                           .remarks = std::move(heading.remarks)});
        }
        addComment(line);
    }

    void addBytes(std::uint64_t address, const std::string& bytes) {
        const std::uint64_t end = m_blocks.empty() ? 0 : m_blocks.back().address + m_blocks.back().bytes.size();
        if (bytes.empty() || address < end) {
            return;
        }
        const bool continues = !m_blocks.empty() && address == end;
        m_gaps = m_gaps || (!m_blocks.empty() && !continues && m_heading.section.empty());
        // Only a section is sure to begin with an instruction, so other remarks do not split the bytes.
        if (!continues || !m_heading.section.empty()) {
            m_blocks.push_back({std::exchange(m_heading, {}), address});
        } else if (!m_heading.remarks.empty()) {
            m_hexComments.push_back({address, std::exchange(m_heading.remarks, {})});
        }
        m_blocks.back().bytes += bytes;
    }

    void addComment(std::string_view line) {
        line = trimmed(line);
        if (line.empty()) {
            return;
        }
        if (m_inHex && !m_hexComments.empty()) {
            m_hexComments.back().lines.push_back(decodeJvmName(line));
        } else if (!m_code.instructions.empty()) {
            m_code.instructions.back().comments.push_back(decodeJvmName(line));
        }
    }

    Cpu guessCpuFromBlocks() const {
        const auto isArm = [](const HexBlock& block) { return guessCpu(block.bytes) == Cpu::Aarch64; };
        return std::ranges::any_of(m_blocks, isArm) ? Cpu::Aarch64 : Cpu::Amd64;
    }

    std::string caveatFor(std::string_view architecture, Cpu cpu) const {
        if (cpu == Cpu::Other) {
            return absl::StrFormat("Code for %s is shown as bytes: only x86 and AArch64 are disassembled.",
                                   architecture);
        }
        if (m_gaps) {
            return "The log lacks some of the bytes, so the instructions just after a gap may be wrong.";
        }
        if (architecture.empty()) {
            return absl::StrFormat("The log does not name the CPU; %s is inferred from the code.",
                                   cpu == Cpu::Aarch64 ? "AArch64" : "x86-64");
        }
        const auto unknown = std::ranges::count_if(m_code.instructions, [](const Instruction& it) {
            return it.text.starts_with(".byte") || it.text.starts_with(".inst");
        });
        return unknown == 0 ? ""
                            : absl::StrFormat("Shown as bytes, since Capstone cannot decode them: %s.",
                                              formatCount(unknown, "instruction"));
    }

    MachineCode m_code;
    Heading m_heading;
    std::vector<HexBlock> m_blocks;
    std::vector<HexComment> m_hexComments;
    bool m_begun = false;
    bool m_ended = false;
    bool m_inHex = false;
    bool m_inConstants = false;
    bool m_gaps = false;
};

} // namespace

MachineCode parsePrintedCode(std::string_view text, std::string_view architecture, AssemblySyntax syntax) {
    PrintedCodeParser parser;
    parser.read(text);
    return parser.finish(architecture, syntax);
}

} // namespace jitlens
