#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace jitlens {

struct RecordRequest {
    std::filesystem::path folder;
    std::vector<std::string> command;    ///< "java" and its arguments, perhaps behind a wrapper such as taskset
    std::filesystem::path workingFolder; ///< empty: the current one
    int runs = 1;
    std::vector<std::string> assemblyPatterns; ///< methods to record machine code for: "java.util.HashMap::put*"
};

/// What the caller of a recording wants now.
enum class RecordWish : std::uint8_t { GoOn, NoFurtherRun, Terminate, Kill };

/// All are optional, and are called on the thread that records.
struct RecordHooks {
    std::function<void(std::string_view)> note;
    /// Takes the program's output. Without it the program has this process's three streams.
    std::function<void(std::string_view)> output;
    /// With the program's process id, and with 0 once it has ended.
    std::function<void(std::int64_t)> running;
    /// Asked before each run, and often during it.
    std::function<RecordWish()> wish;
};

struct RecordResult {
    int status = 0; ///< the first that was not 0; 128 plus its number for a signal
    int runs = 0;   ///< that left a log
};

/// Runs the command with the flags that make its JVM log into the folder. Throws UsageError if the command is not
/// Java's, and Error if the folder already holds something or the JVM cannot be started.
RecordResult record(const RecordRequest& request, const RecordHooks& hooks = {});

/// What starts JVMs of its own, so that flags have to be handed to it.
enum class Launcher : std::uint8_t { Maven, Gradle, Jmh, Script };

/// None for a command that `record` can run.
std::optional<Launcher> launcherOf(const std::vector<std::string>& command);

/// Makes the folder, and says what to add for each JVM of the launcher to log into it. The flags suit the JVM of the
/// request's command if that is Java's, else that of JAVA_HOME or the PATH. Throws as `record` does.
std::string launcherInstructions(Launcher launcher, const RecordRequest& request);

} // namespace jitlens
