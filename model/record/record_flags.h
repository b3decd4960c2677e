#pragma once

#include "record/jvm_probe.h"

namespace jitlens {

/// What to add to a JVM's options so that it logs into a folder.
struct RecordFlags {
    std::vector<std::string> flags;
    /// Logs that the command itself sends elsewhere. They stay there, and are copied. A name may hold %p and %t.
    std::vector<std::string> ownLogs;
    std::vector<std::string> notes;
    bool hidesVmOutput = false;
};

/// With `manyProcesses`, logs whose names cannot hold a process id are left out.
RecordFlags recordFlags(const JvmTraits& jvm, const JavaCommand& command, const std::filesystem::path& folder,
                        const std::vector<std::string>& compileCommands, bool manyProcesses);

/// The option that prints the machine code of the matching methods. Throws UsageError.
std::string assemblyCommand(std::string_view pattern);

/// How to hand the flags to a launcher.
std::string describeFlags(Launcher launcher, const std::vector<std::string>& flags);

} // namespace jitlens
