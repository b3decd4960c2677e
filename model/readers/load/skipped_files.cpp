#include "readers/load/skipped_files.h"

namespace jitlens {

void SkippedFiles::moveTo(Run& run) {
    constexpr std::size_t listed = 12;
    if (noLogs.size() == 1) {
        unusable.push_back(noLogs.front());
    } else if (!noLogs.empty()) {
        std::string names;
        for (const SkippedFile& file : std::span(noLogs).first(std::min(listed, noLogs.size()))) {
            names.append(names.empty() ? "" : ", ").append(file.name);
        }
        addDiagnostic(run, {},
                      "skipped " + formatCount(static_cast<std::int64_t>(noLogs.size()), "file") +
                          " that gave no log: " + names + (noLogs.size() > listed ? " and more" : ""));
    }
    for (const SkippedFile& file : unusable) {
        addDiagnostic(run, {}, "skipped " + file.name + ": " + file.cause);
    }
    *this = {};
}

Error SkippedFiles::refusal(const std::filesystem::path& input, bool isFolder) const {
    const std::string name = nameOfInput(input);
    if (!unusable.empty()) {
        const SkippedFile& file = unusable.front();
        return Error((file.name == "." ? name : (std::filesystem::path(name) / file.name).string()) + ": " +
                     file.cause);
    }
    if (!isFolder && noLogs.size() == 1) {
        const SkippedFile& file = noLogs.front();
        return Error(name + ": " + (file.name == fileNameOf(input) ? "" : file.name + " in it ") + file.cause);
    }
    return Error(name + (noLogs.empty() ? ": is empty"
                                        : ": holds no log that jitlens reads, in " +
                                              formatCount(static_cast<std::int64_t>(noLogs.size()), "file")));
}

std::string nameOfInput(const std::filesystem::path& input) {
    return input == "-" ? fileNameOf(input) : input.string();
}

} // namespace jitlens
