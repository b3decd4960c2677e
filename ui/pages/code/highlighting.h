#pragma once

#include "listing.h"

namespace jitlens {

enum class Language : std::uint8_t { Java, Kotlin, Bytecode, Machine };

/// Kotlin's rules also serve Scala and Groovy.
Language languageOfFile(std::string_view name);

/// The tokens of each line. Comments and text blocks may run over several.
std::vector<std::vector<TokenSpan>> highlight(const QStringList& lines, Language language);

} // namespace jitlens
