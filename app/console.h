#pragma once

#include <jitlens/model/output.h>

namespace jitlens {

/// Whoever read standard output has all that they want, as with `| head`.
class PipeClosed : public std::exception {};

/// Writes to standard output. Throws PipeClosed, or Error if the write fails otherwise.
void printResult(std::string_view text);

/// One line on standard error, safe for a terminal.
void printMessage(std::string_view text);

/// Says on standard error what is missing and which flags would record it.
void printNotRecorded(std::string_view subject, const NotRecorded& why);

/// Loads the inputs, with progress on a terminal, and prints their diagnostics.
std::vector<LabelledRun> loadInputs(std::span<const std::string> inputs);

} // namespace jitlens
