#pragma once

#include <jitlens/model/machine_code.h>

namespace jitlens {

enum class Cpu : std::uint8_t { X86, Amd64, Aarch64, Other };

/// From the JVM's name for it.
Cpu cpuNamed(std::string_view architecture);

/// For a log that does not name it: AArch64 if the code holds that CPU's `nop` or `ret`, else x86-64.
Cpu guessCpu(std::string_view bytes);

/// Every byte ends up in one instruction. What Capstone cannot decode is listed as ".byte" or ".inst",
/// and what is no code as ".skip".
std::vector<Instruction> disassemble(std::string_view bytes, std::uint64_t address, Cpu cpu, AssemblySyntax syntax);

/// Bytes as two digits each, with no spaces.
std::string hexOf(std::string_view bytes);

} // namespace jitlens
