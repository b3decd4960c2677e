#pragma once

#include "record/java_command.h"

namespace jitlens {

/// What decides which logs a JVM can write.
struct JvmTraits {
    int version = 0;
    bool usesG1 = false;
    bool usesGraal = false;
};

/// Starts the JVM once, without the program, to ask it. It also tries `compileCommands`. Throws Error and UsageError.
JvmTraits probeJvm(const JavaCommand& command, const std::vector<std::string>& compileCommands,
                   const std::filesystem::path& workingFolder);

} // namespace jitlens
