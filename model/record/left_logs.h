#pragma once

#include <jitlens/model/record.h>

// What is done with a run's logs once its JVM has ended.
namespace jitlens {

/// Brings in the logs that the command sent elsewhere, and the compiler threads' files of a JVM that was killed
/// before it could merge them into its log. True if the folder then holds a compilation log.
bool collectLogs(const std::filesystem::path& folder, const std::vector<std::string>& ownLogs,
                 const std::filesystem::path& workingFolder, std::filesystem::file_time_type runStart,
                 const RecordHooks& hooks);

/// Repeats why the JVM gave up, which it wrote only to the log while its output was hidden.
void noteHiddenErrors(const std::filesystem::path& folder, const RecordHooks& hooks);

} // namespace jitlens
