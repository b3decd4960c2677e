#pragma once

#include "core/run_builder.h"

namespace jitlens {

/// What a JVM says of itself, in its compilation log and in a flight recording alike. Much of it is private.
struct VmDescription {
    std::string name;
    std::string info; ///< "OpenJDK 64-Bit Server VM (17.0.15+6) for linux-amd64 JRE (17.0.15+6), built on ..."
    std::string command;
    std::string arguments;
    std::string properties; ///< a "name=value" on each line
};

/// Puts into the run what may be shared of it.
void describeVm(RunBuilder& builder, const VmDescription& description);

} // namespace jitlens
