#pragma once

#include <CLI/CLI.hpp>

#include <functional>

namespace jitlens {

namespace exit_status {
inline constexpr int done = 0;
inline constexpr int failed = 1;
inline constexpr int wrongUsage = 2;
inline constexpr int regression = 3;
} // namespace exit_status

/// A command's options, and what to do once they are parsed. `run` may throw Error and UsageError.
struct Command {
    CLI::App* parser = nullptr;
    std::function<int()> run;
};

/// Adds its options to `app` itself: it is what runs when no command is named.
Command windowCommand(CLI::App& app);
Command summaryCommand(CLI::App& app);
Command tableCommand(CLI::App& app);
Command chartCommand(CLI::App& app);
Command snapshotCommand(CLI::App& app);
Command compareCommand(CLI::App& app);
Command reportCommand(CLI::App& app);
Command traceCommand(CLI::App& app);
Command recordCommand(CLI::App& app);

} // namespace jitlens
