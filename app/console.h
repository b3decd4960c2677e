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

/// Reads the inputs one run at a time, with progress on a terminal, and prints each run's diagnostics.
void forEachInputRun(std::span<const std::string> inputs, const std::function<void(LabelledRun)>& take);

/// The same runs, all at once.
std::vector<LabelledRun> loadInputs(std::span<const std::string> inputs);

} // namespace jitlens
