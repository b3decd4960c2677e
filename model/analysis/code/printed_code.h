#pragma once

#include <jitlens/model/machine_code.h>

namespace jitlens {

/// The instructions, sections and comments in what PrintAssembly printed for one compilation, as text or as hex.
/// `architecture` is the JVM's name for the CPU, and may be empty.
MachineCode parsePrintedCode(std::string_view text, std::string_view architecture, AssemblySyntax syntax);

} // namespace jitlens
