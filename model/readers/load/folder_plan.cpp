#include "readers/load/folder_plan.h"

#include "readers/input/text.h"
#include "readers/limits.h"
#include "readers/load/folder_reader.h"
#include "readers/load/packed_copies.h"

#include <absl/strings/str_format.h>

#include <map>

namespace jitlens {
namespace {

namespace fs = std::filesystem;

struct Batch {
    std::vector<fs::path> files;
    MaybeLong startUnixMs;
};

template <class Entry>
void sortByAgeIfKnown(std::vector<Entry>& entries) {
    if (std::ranges::all_of(entries, [](const Entry& entry) { return bool(entry.startUnixMs); })) {
        std::ranges::stable_sort(entries, {}, &Entry::startUnixMs);
    }
}

/// One batch for each process, or one for all if some file does not name its process.
std::vector<Batch> batchesOf(const std::vector<fs::path>& files, const LoadOptions& options) {
    std::vector<Batch> batches;
    std::map<std::int64_t, std::size_t> batchOfProcess;
    bool separable = true;
    MaybeLong start;
    for (const fs::path& file : files) {
        const Preview preview = previewFile(file, options).value_or(Preview());
        separable = separable && (preview.wholeRuns || preview.processId);
        start = start ? start : preview.startUnixMs;
        std::size_t index = batches.size();
        if (preview.processId) {
            // Containers give every process the same id, so a second start under one id is a further run.
            std::size_t& known = batchOfProcess.try_emplace(*preview.processId, index).first->second;
            known = known < index && preview.startUnixMs && batches[known].startUnixMs ? index : known;
            index = known;
        }
        batches.resize(std::max(batches.size(), index + 1));
        batches[index].files.push_back(file);
        batches[index].startUnixMs = std::max(batches[index].startUnixMs, preview.startUnixMs);
    }
    if (!separable) {
        return {{files, start}};
    }
    sortByAgeIfKnown(batches);
    return batches;
}

std::string_view takeDigits(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of('0'), text.size()));
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

} // namespace

bool naturalLess(std::string_view left, std::string_view right) {
    const bool plainly = left < right;
    while (!left.empty() && !right.empty()) {
        if (isDigit(left.front()) && isDigit(right.front())) {
            const std::string_view leftDigits = takeDigits(left);
            const std::string_view rightDigits = takeDigits(right);
            if (leftDigits != rightDigits) {
                return std::pair(leftDigits.size(), leftDigits) < std::pair(rightDigits.size(), rightDigits);
            }
        } else if (left.front() != right.front()) {
            return left < right;
        } else {
            left.remove_prefix(1);
            right.remove_prefix(1);
        }
    }
    return left.empty() && right.empty() ? plainly : left.empty();
}

FolderPlan planFolder(const fs::path& path, const LoadOptions& options, std::size_t depth) {
    if (depth > limits::folderDepth) {
        throw Error(absl::StrFormat("%s: folders are nested more than %d deep, which is the limit", path.string(),
                                    limits::folderDepth));
    }
    std::error_code error;
    std::vector<fs::directory_entry> entries(fs::directory_iterator(path, error), {});
    if (error && depth == 0) {
        throw Error(path.string() + ": " + error.message());
    }
    std::ranges::sort(entries, naturalLess,
                      [](const fs::directory_entry& entry) { return entry.path().filename().string(); });

    FolderPlan plan{.path = path};
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : entries) {
        if (isHidden(entry.path().filename())) {
            continue;
        }
        // A link to a folder could loop, or list a run twice as "latest" does.
        if (entry.is_directory(error) && !entry.is_symlink(error)) {
            plan.bytes += plan.folders.emplace_back(planFolder(entry.path(), options, depth + 1)).bytes;
        } else if (entry.is_regular_file(error) && !isPackedCopy(entry.path(), options)) {
            files.push_back(entry.path());
            plan.bytes += entry.file_size(error);
        }
    }
    sortByAgeIfKnown(plan.folders);
    for (Batch& batch : batchesOf(files, options)) {
        plan.startUnixMs = plan.startUnixMs ? plan.startUnixMs : batch.startUnixMs;
        plan.batches.push_back(std::move(batch.files));
    }
    if (!plan.startUnixMs && !plan.folders.empty()) {
        plan.startUnixMs = plan.folders.front().startUnixMs;
    }
    return plan;
}

} // namespace jitlens
