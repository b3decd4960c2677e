#pragma once

#include <jitlens/model/run.h>

#include <CLI/CLI.hpp>

namespace jitlens {

struct SideInputs {
    std::vector<std::string> plain; ///< their runs keep the group that a snapshot gives them
    std::vector<std::string> base;
    std::vector<std::string> next;
};

/// INPUT..., --base INPUT... and --new INPUT...
void addSideInputs(CLI::App& command, SideInputs& inputs);

/// The runs in that order, each in its group. Throws UsageError if there is no input at all.
std::vector<LabelledRun> loadSides(const SideInputs& inputs);

} // namespace jitlens
