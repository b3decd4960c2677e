#include "record/left_logs.h"

#include "readers/hotspot/tag_scanner.h"
#include "readers/load/folder_reader.h"

#include <QRegularExpression>

#include <fstream>

namespace jitlens {
namespace {

namespace fs = std::filesystem;

/// The regular files in it, without links. QDir would lose the names that are not UTF-8.
std::vector<fs::path> filesIn(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        if (fs::is_regular_file(entry.symlink_status(error))) {
            files.push_back(entry.path());
        }
    }
    return files;
}

/// A regular expression for the names that a JVM makes of this one.
QString namesMadeOf(const fs::path& name) {
    const auto pattern = [](const fs::path& part) {
        return QRegularExpression::escape(QString::fromStdString(part.string()))
            .replace("\\%p", ".*")
            .replace("\\%t", ".*");
    };
    // Graal as a library puts "@" and a number before the extension.
    return pattern(name) + '|' + pattern(name.stem()) + "@.*";
}

} // namespace

bool collectLogs(const fs::path& folder, const std::vector<std::string>& ownLogs, const fs::path& workingFolder,
                 fs::file_time_type runStart, const RecordHooks& hooks) {
    const auto copyNewFiles = [&](const fs::path& from, const QString& names) {
        // File times lag behind the clock by a tick.
        constexpr std::chrono::milliseconds tick(10);
        const QRegularExpression wanted(QRegularExpression::anchoredPattern(names));
        for (const fs::path& file : filesIn(from)) {
            const fs::path target = folder / file.filename();
            std::error_code error;
            if (wanted.match(QString::fromStdString(file.filename().string())).hasMatch() &&
                fs::last_write_time(file, error) >= runStart - tick && !fs::exists(target, error) &&
                !fs::copy_file(file, target, error) && hooks.note) {
                hooks.note(file.string() + ": cannot be copied into the recording: " + error.message());
            }
        }
    };
    const fs::path programFolder = workingFolder.empty() ? "." : workingFolder;
    for (const std::string& own : ownLogs) {
        const fs::path log = programFolder / own;
        copyNewFiles(log.parent_path(), namesMadeOf(log.filename()));
    }
    bool hasLog = false;
    for (const fs::path& file : filesIn(folder)) {
        if (const Preview preview = previewFile(file, {}).value_or(Preview());
            preview.processId && preview.startUnixMs) {
            hasLog = true;
            std::error_code none;
            // On Linux the JVM ignores TMPDIR.
            for (const fs::path& place : {fs::path("/tmp"), fs::temp_directory_path(none), programFolder}) {
                copyNewFiles(place, QString(R"(hs_c\d+_pid%1\.log)").arg(*preview.processId));
            }
        }
    }
    return hasLog;
}

void noteHiddenErrors(const fs::path& folder, const RecordHooks& hooks) {
    for (const fs::path& file : filesIn(folder)) {
        std::ifstream log(file);
        bool inError = false;
        for (std::string line; std::getline(log, line) && !line.starts_with("</tty>");) {
            inError = !line.starts_with('<') &&
                      (inError || line.starts_with("Error occurred during") || line.starts_with("Terminating due to") ||
                       line.starts_with("Aborting due to"));
            if (inError && !line.empty()) {
                hooks.note("JVM: " + hotspot::unescaped(line));
            }
        }
    }
}

} // namespace jitlens
