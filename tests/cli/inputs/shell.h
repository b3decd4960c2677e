#pragma once

#include "support/support.h"

namespace jitlens::test {

/// Runs a script in the folder as a user would type it. "$jitlens" is the program.
inline ProcessResult runShell(const TempFolder& folder, const std::string& script) {
    return runProcess("sh", {"-c", "jitlens=$1; " + script, "sh", programPath().string()}, {}, folder.path());
}

} // namespace jitlens::test
