#pragma once

#include <jitlens/model/record.h>

#include <QProcess>

#include <span>

namespace jitlens {

/// Starts a command with no shell between. Throws Error.
void startProcess(QProcess& process, std::span<const std::string> command, const std::filesystem::path& workingFolder);

struct ProgramEnd {
    int status = 0; ///< as a shell would give it
    bool killed = false;
};

/// Runs the command to its end, with the streams that the hooks call for and as they wish. Throws Error.
ProgramEnd runProgram(const std::vector<std::string>& command, const std::filesystem::path& workingFolder,
                      const RecordHooks& hooks);

inline RecordWish wishOf(const RecordHooks& hooks) {
    return hooks.wish ? hooks.wish() : RecordWish::GoOn;
}

} // namespace jitlens
