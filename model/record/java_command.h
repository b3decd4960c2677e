#pragma once

#include <jitlens/model/record.h>

#include <QProcess>

#include <span>

namespace jitlens {

/// A command line that starts a JVM.
struct JavaCommand {
    /// None if no argument names Java's launcher.
    static std::optional<JavaCommand> parse(const std::vector<std::string>& command,
                                            const std::filesystem::path& workingFolder);

    /// What follows the prefix in the last option that has it.
    std::optional<std::string> valueOf(std::string_view prefix) const;

    std::size_t javaIndex = 0;
    std::size_t optionsEnd = 0; ///< the index of the first argument that is not the JVM's
    std::string java;
    /// Those of the environment and of argument files too.
    std::vector<std::string> options;
    std::string main; ///< the class, jar, module or source file
};

/// What decides which logs a JVM can write.
struct JvmTraits {
    int version = 0;
    bool usesG1 = false;
    bool usesGraal = false;
};

/// Starts the JVM once, without the program, to ask it. It also tries `compileCommands`. Throws Error and UsageError.
JvmTraits probeJvm(const JavaCommand& command, const std::vector<std::string>& compileCommands,
                   const std::filesystem::path& workingFolder);

/// Gives a process its program, arguments and working folder.
void prepareProcess(QProcess& process, std::span<const std::string> command,
                    const std::filesystem::path& workingFolder);

} // namespace jitlens
