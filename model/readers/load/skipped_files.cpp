#include "readers/load/skipped_files.h"

namespace jitlens {

void SkippedFiles::moveTo(Run& run, const Labels& labels) {
    constexpr std::size_t listed = 12;
    if (noLogs.size() == 1) {
        addDiagnostic(run, {}, "skipped " + noLogs.front().name + ": " + noLogs.front().cause);
    } else if (!noLogs.empty()) {
        std::string names;
        for (const SkippedFile& file : std::span(noLogs).first(std::min(listed, noLogs.size()))) {
            names.append(names.empty() ? "" : ", ").append(file.name);
        }
        addDiagnostic(run, {},
                      "skipped " + formatCount(static_cast<std::int64_t>(noLogs.size()), "file") +
                          " that gave no log: " + names + (noLogs.size() > listed ? " and more" : ""));
    }
    for (const Unusable& file : unusable) {
        const std::string message = "skipped " + labels.shortestName(file.path) + ": " + file.cause;
        addDiagnostic(run, {}, {message, Gap::LostRun});
    }
    *this = {};
}

Error SkippedFiles::refusal(const std::filesystem::path& input, bool isFolder) const {
    const std::string name = nameOfInput(input);
    if (!unusable.empty()) {
        std::string named = name;
        for (const auto& part : unusable.front().path.lexically_relative(normalPath(input))) {
            named += part == "." ? "" : (named.ends_with('/') ? "" : "/") + fileNameOf(part);
        }
        return Error(named + ": " + unusable.front().cause);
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
