#include "disassembler.h"

#include "analysis/code/capstone_library.h"

#include <jitlens/model/error.h>

#include <QtEndian>
#include <absl/strings/escaping.h>
#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

constexpr std::size_t armInstructionBytes = 4;

/// The length of an x86-64 instruction with a VEX or EVEX prefix; 0 for any other. Capstone lacks many of AVX-512,
/// which the JVM uses, and without their length all that follows would be decoded from the wrong byte.
std::size_t vectorInstructionLength(std::string_view code) {
    const auto byteAt = [code](std::size_t index) -> unsigned {
        return index < code.size() ? static_cast<unsigned char>(code[index]) : 0U;
    };
    std::size_t length = 0;
    unsigned opcodeMap = 1;
    switch (byteAt(0)) {
    case 0xc5: length = 2; break;
    case 0xc4:
        length = 3;
        opcodeMap = byteAt(1) & 0x1fU;
        break;
    case 0x62:
        length = 4;
        opcodeMap = byteAt(1) & 0x07U;
        break;
    default: return 0;
    }
    const unsigned opcode = byteAt(length++);
    if (opcodeMap == 1 && opcode == 0x77) { // vzeroupper has no operands
        return std::min(length, code.size());
    }
    const unsigned modRm = byteAt(length++);
    const unsigned mode = modRm >> 6U;
    unsigned base = modRm & 7U;
    if (mode != 3 && base == 4) {
        base = byteAt(length++) & 7U;
    }
    if (mode == 1) {
        length += 1;
    } else if (mode == 2 || (mode == 0 && base == 5)) {
        length += 4;
    }
    const bool shuffleOrCompare =
        (opcode >= 0x70 && opcode <= 0x73) || opcode == 0xc2 || (opcode >= 0xc4 && opcode <= 0xc6);
    const bool immediate = opcodeMap == 3 || (opcodeMap == 1 && shuffleOrCompare);
    return std::min(length + (immediate ? 1 : 0), code.size());
}

/// Where C1 must resolve something first, it writes a jump to a stub over the start of an instruction, whose other
/// bytes are then no code. The stub ends in "mov eax, RECORD; call; jmp SITE", and the record's last byte is the length
/// of that instruction. Gives the length of each such remainder by its offset.
std::map<std::size_t, std::size_t> patchRemainders(std::string_view code) {
    using namespace std::string_view_literals;
    constexpr std::size_t branchBytes = 5;
    constexpr std::string_view recordStart = "\xb8\0"sv;
    constexpr std::string_view postCallNop = "\x0f\x1f\x84\0"sv;
    const auto branchTarget = [code](std::size_t at, char opcode) -> std::optional<std::size_t> {
        if (at >= code.size() || code.size() - at < branchBytes || code[at] != opcode) {
            return std::nullopt;
        }
        return at + branchBytes + static_cast<std::size_t>(qFromLittleEndian<std::int32_t>(&code[at + 1]));
    };
    std::map<std::size_t, std::size_t> remainders;
    for (std::size_t record = code.find(recordStart); record != std::string_view::npos;
         record = code.find(recordStart, record + 1)) {
        if (!branchTarget(record + branchBytes, '\xe8')) {
            continue;
        }
        std::size_t jumpBack = record + 2 * branchBytes;
        jumpBack += code.substr(jumpBack).starts_with(postCallNop) ? 8 : 0;
        const std::optional<std::size_t> site = branchTarget(jumpBack, '\xe9');
        const std::size_t length = static_cast<unsigned char>(code[record + branchBytes - 1]);
        if (site && length > branchBytes && branchTarget(*site, '\xe9') == record + branchBytes) {
            remainders[*site + branchBytes] = length - branchBytes;
        }
    }
    return remainders;
}

class Capstone {
public:
    Capstone(Cpu cpu, AssemblySyntax syntax) {
        const cs_err status = cpu == Cpu::Aarch64
                                  ? capstone().open(CS_ARCH_ARM64, CS_MODE_ARM, &m_handle)
                                  : capstone().open(CS_ARCH_X86, cpu == Cpu::X86 ? CS_MODE_32 : CS_MODE_64, &m_handle);
        if (status != CS_ERR_OK) {
            throw Error(absl::StrFormat("Capstone cannot disassemble this code: %s", capstone().errorText(status)));
        }
        if (cpu != Cpu::Aarch64 && syntax == AssemblySyntax::Att) {
            capstone().setOption(m_handle, CS_OPT_SYNTAX, CS_OPT_SYNTAX_ATT);
        }
        m_decoded = capstone().allocate(m_handle);
    }
    Capstone(const Capstone&) = delete;
    Capstone& operator=(const Capstone&) = delete;
    ~Capstone() {
        capstone().release(m_decoded, 1);
        capstone().close(&m_handle);
    }

    /// The instruction at the front, or null.
    const cs_insn* decode(std::string_view code, std::uint64_t address) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(code.data());
        std::size_t size = code.size();
        return capstone().decodeNext(m_handle, &bytes, &size, &address, m_decoded) ? m_decoded : nullptr;
    }

private:
    csh m_handle = 0;
    cs_insn* m_decoded = nullptr;
};

std::string undecodedText(std::string_view bytes, Cpu cpu) {
    if (cpu == Cpu::Aarch64 && bytes.size() == armInstructionBytes) {
        return ".inst 0x" + hexOf(std::string(bytes.rbegin(), bytes.rend()));
    }
    std::string text;
    for (const char byte : bytes) {
        text += absl::StrFormat("%s0x%02x", text.empty() ? ".byte " : ", ", static_cast<unsigned char>(byte));
    }
    return text;
}

} // namespace

Cpu cpuNamed(std::string_view architecture) {
    if (architecture == "amd64" || architecture == "x86_64") {
        return Cpu::Amd64;
    }
    if (architecture == "aarch64" || architecture == "arm64") {
        return Cpu::Aarch64;
    }
    return architecture == "x86" || architecture == "i386" ? Cpu::X86 : Cpu::Other;
}

Cpu guessCpu(std::string_view bytes) {
    for (std::size_t offset = 0; offset < bytes.size(); offset += armInstructionBytes) {
        const std::string_view word = bytes.substr(offset, armInstructionBytes);
        if (word == "\x1f\x20\x03\xd5" || word == "\xc0\x03\x5f\xd6") {
            return Cpu::Aarch64;
        }
    }
    return Cpu::Amd64;
}

std::string hexOf(std::string_view bytes) {
    return absl::BytesToHexString({bytes.data(), bytes.size()});
}

std::vector<Instruction> disassemble(std::string_view bytes, std::uint64_t address, Cpu cpu, AssemblySyntax syntax) {
    // Capstone fills some of its tables on first use, with no lock.
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    std::optional<Capstone> capstone;
    if (cpu != Cpu::Other) {
        capstone.emplace(cpu, syntax);
    }
    const std::size_t unknownLength = cpu == Cpu::Amd64 || cpu == Cpu::X86 ? 1 : armInstructionBytes;
    std::vector<Instruction> instructions;
    const std::map<std::size_t, std::size_t> remainders = patchRemainders(cpu == Cpu::Aarch64 ? "" : bytes);
    const std::uint64_t start = address;
    while (!bytes.empty()) {
        const std::size_t vectorLength = cpu == Cpu::Amd64 ? vectorInstructionLength(bytes) : 0;
        const cs_insn* decoded = capstone ? capstone->decode(bytes, address) : nullptr;
        Instruction instruction{.address = address};
        if (const auto remainder = remainders.find(address - start); remainder != remainders.end()) {
            instruction.bytes = bytes.substr(0, remainder->second);
            instruction.text = absl::StrFormat(".skip %d", instruction.bytes.size());
            instruction.comments = {"the rest of an instruction that is patched in on first use"};
        } else if (decoded != nullptr && (vectorLength == 0 || vectorLength == decoded->size)) {
            instruction.bytes = bytes.substr(0, decoded->size);
            instruction.text =
                absl::StrFormat("%s%s%s", decoded->mnemonic, decoded->op_str[0] == '\0' ? "" : " ", decoded->op_str);
        } else {
            instruction.bytes = bytes.substr(0, vectorLength > 0 ? vectorLength : unknownLength);
            instruction.text = undecodedText(instruction.bytes, cpu);
        }
        address += instruction.bytes.size();
        bytes.remove_prefix(instruction.bytes.size());
        instructions.push_back(std::move(instruction));
    }
    return instructions;
}

} // namespace jitlens
