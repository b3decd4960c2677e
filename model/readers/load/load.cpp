#include "readers/limits.h"
#include "readers/load/folder_plan.h"
#include "readers/load/folder_reader.h"
#include "readers/load/foreign_formats.h"
#include "readers/load/labels.h"
#include "readers/load/packed_copies.h"
#include "readers/load/skipped_files.h"

#include <atomic>
#include <fstream>
#include <map>

namespace jitlens {
namespace {

namespace fs = std::filesystem;
using Parts = std::vector<FoundPart>;
using ArchiveFolders = std::map<fs::path, FolderReader>;

constexpr std::string_view classFileMagic = "\xCA\xFE\xBA\xBE";

template <class Item>
void moveAll(std::vector<Item>& to, std::vector<Item> from) {
    to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

/// The file that a part mainly comes from.
fs::path mainFileOf(const FoundPart& found) {
    const std::vector<SourceLocation>& locations = found.part.run.sourceLocations;
    if (locations.empty() || locations.front().path.empty()) {
        return found.place;
    }
    const SourceLocation& first = locations.front();
    return (first.archiveEntry.empty() ? first.path : first.path / first.archiveEntry).lexically_normal();
}

class Loader {
public:
    Loader(const LoadOptions& options, const std::function<void(LabelledRun)>& take)
        : m_options(options), m_take(take) {}

    void load(std::span<const fs::path> inputs) {
        std::vector<std::optional<FolderPlan>> plans;
        for (const fs::path& input : inputs) {
            plans.push_back(plan(input));
        }
        for (std::size_t index = 0; index < inputs.size(); ++index) {
            m_input = inputs[index];
            m_runsOfInput = 0;
            const fs::path path = normalPath(m_input);
            try {
                handOver(plans[index] ? readFolder(*plans[index]) : readFiles(path, {&path, 1}));
            } catch (const Error&) {
                releaseLatest();
                throw;
            }
            if (m_runsOfInput == 0) {
                throw m_skipped.refusal(m_input, plans[index].has_value());
            }
            if (m_latest) {
                m_skipped.moveTo(*m_latest, m_labels);
            }
            releaseLatest();
            m_skipped = {};
        }
    }

private:
    std::optional<FolderPlan> plan(const fs::path& input) {
        std::error_code error;
        const fs::file_status status = fs::status(input, error);
        if (error && input != "-") {
            throw Error(input.string() + ": " + error.message());
        }
        m_labels.expect(normalPath(input));
        if (input == "-" || !fs::is_directory(status)) {
            m_totalBytes += input != "-" && fs::is_regular_file(status) ? fs::file_size(input) : 0;
            return std::nullopt;
        }
        FolderPlan folder = planFolder(normalPath(input), m_options);
        m_totalBytes += folder.bytes;
        expectLabels(folder);
        return folder;
    }

    void expectLabels(const FolderPlan& folder) {
        m_labels.expect(folder.path);
        for (const std::vector<fs::path>& batch : folder.batches) {
            for (const fs::path& file : batch) {
                m_labels.expect(file);
            }
        }
        for (const FolderPlan& inner : folder.folders) {
            expectLabels(inner);
        }
    }

    /// Gives the folder's own parts, not yet grouped, and hands over the runs of the folders inside it.
    Parts readFolder(const FolderPlan& folder) {
        Parts own;
        for (const std::vector<fs::path>& batch : folder.batches) {
            handOver(std::exchange(own, {}));
            own = readFiles(folder.batches.size() > 1 && batch.size() == 1 ? batch.front() : folder.path, batch);
            for (FoundPart& found : own) {
                found.place = folder.batches.size() > 1 && found.place == folder.path ? mainFileOf(found) : found.place;
            }
        }
        // The folder's own run gets the list of its own skipped files.
        std::vector<SkippedFile> ownSkipped =
            own.empty() ? std::vector<SkippedFile>() : std::exchange(m_skipped.noLogs, {});
        for (const FolderPlan& inner : folder.folders) {
            adoptOrHandOver(own, readFolder(inner));
        }
        moveAll(m_skipped.noLogs, std::move(ownSkipped));
        return own;
    }

    void adoptOrHandOver(Parts& parent, Parts inner) {
        if (std::ranges::all_of(inner, [](const FoundPart& found) { return found.part.joinsParentFolder; })) {
            moveAll(parent, std::move(inner));
        } else {
            handOver(std::move(inner));
        }
    }

    Parts readFiles(const fs::path& place, std::span<const fs::path> files) {
        FolderReader reader(place, m_options);
        Parts fromArchives;
        for (const fs::path& file : files) {
            if (normalPath(m_input) != file && !std::ifstream(file)) {
                reader.skip({fileNameOf(file), "cannot be read"});
                continue;
            }
            ArchiveFolders archive = readFile(file, reader);
            adoptOrHandOver(fromArchives, readArchiveFolder(archive, file));
        }
        Parts parts = finish(reader);
        moveAll(parts, std::move(fromArchives));
        return parts;
    }

    /// Hands the file to the reader or, if it is an archive, its files to readers of their own.
    ArchiveFolders readFile(const fs::path& file, FolderReader& reader) {
        ArchiveFolders archive;
        PackedCopies copies;
        fs::path current; // the last file that was begun
        const auto read = [&](const UnpackedFile& unpacked) {
            if (!unpacked.folderInArchive) {
                current = file;
                readOrSkip(unpacked, current, reader);
                return true;
            }
            const fs::path entry = *unpacked.folderInArchive / unpacked.input.source().name;
            current = file / entry;
            if (unpacked.input.head().starts_with(classFileMagic)) {
                // A jar beside a log may have more packages than an archive may have runs.
                reader.skip({unpacked.input.source().name, causeOfNoResult(unpacked.input.head())});
            } else if (std::none_of(entry.begin(), entry.end(), isHidden) &&
                       !copies.repeats(unpacked.input.source().location.archiveEntry, unpacked.input.head())) {
                const fs::path folder = current.parent_path();
                m_labels.expect(folder);
                m_labels.expect(current);
                readOrSkip(unpacked, current, archive.try_emplace(folder, folder, m_options).first->second);
                requireFewRuns(archive.size());
            }
            return true;
        };
        std::string damage;
        try {
            damage = forEachUnpacked(file, m_options, read, [this](std::size_t count) { advance(count); });
        } catch (const Error& error) {
            throw Error(withFolders(error.what(), {file, current}));
        }
        if (!damage.empty() && current.empty()) {
            m_skipped.unusable.push_back({file, damage});
        }
        for (auto& [folder, inArchive] : archive) {
            inArchive.noteDamage(file == "-" ? "" : file, damage);
        }
        return archive;
    }

    void readOrSkip(const UnpackedFile& file, const fs::path& path, FolderReader& reader) {
        if (m_latest && previewHead(file.input.head()).value_or(Preview()).processId) {
            releaseLatest(); // a run is sure to follow, and may need the memory
        }
        try {
            reader.read(file);
        } catch (const UnusableFile& error) {
            m_skipped.unusable.push_back({path, error.what()});
        }
    }

    /// A reader names a file without its folders, which does not tell which of many it is.
    std::string withFolders(const std::string& message, std::initializer_list<fs::path> suspects) const {
        for (const fs::path& file : suspects) {
            const fs::path inInput = file.lexically_relative(normalPath(m_input));
            if (inInput != "." && !file.empty() && message.starts_with(fileNameOf(file) + ':')) {
                return (nameOfInput(m_input) / inInput).replace_filename("").string() + message;
            }
        }
        return message;
    }

    /// Finishes a folder of an archive and, as they follow it in the map, those inside it.
    Parts readArchiveFolder(ArchiveFolders& archive, const fs::path& folder) {
        auto node = archive.extract(folder);
        Parts own = node ? finish(node.mapped()) : Parts();
        std::vector<fs::path> inner;
        for (auto next = archive.upper_bound(folder); next != archive.end(); ++next) {
            const auto [unmatched, below] =
                std::mismatch(folder.begin(), folder.end(), next->first.begin(), next->first.end());
            if (unmatched != folder.end()) {
                break;
            }
            if (inner.empty() || inner.back() != folder / *below) {
                inner.push_back(folder / *below);
            }
        }
        std::ranges::sort(inner, naturalLess, [](const fs::path& path) { return path.string(); });
        for (const fs::path& each : inner) {
            adoptOrHandOver(own, readArchiveFolder(archive, each));
        }
        return own;
    }

    Parts finish(FolderReader& reader) {
        FolderReader::Result result = reader.finish();
        moveAll(m_skipped.noLogs, std::move(result.skipped));
        return std::move(result.parts);
    }

    void advance(std::size_t bytes) {
        m_bytesRead += bytes;
        if (m_options.progress && m_totalBytes > 0) {
            m_options.progress(std::min(1.0, static_cast<double>(m_bytesRead) / static_cast<double>(m_totalBytes)));
        }
    }

    void requireFewRuns(std::size_t count) const {
        if (count > limits::runsPerInput) {
            throw Error(nameOfInput(m_input) + ": holds more than " + formatCount(limits::runsPerInput, "run") +
                        " in one file, archive or folder, which is the limit");
        }
    }

    /// Nightly snapshots all hold a "hotspot.log", so only their own names tell them apart.
    std::string labelOfSaved(const std::string& label, const fs::path& snapshot) const {
        return m_labels.isTaken(label) ? m_labels.shortestName(snapshot) + '/' + label : label;
    }

    void handOver(Parts parts) {
        requireFewRuns(parts.size());
        Parts runs = groupParts(std::move(parts));
        std::map<fs::path, int> runsInPlace;
        std::map<fs::path, std::pair<int, int>> runsInFile; // how many, and how many have been handed over
        for (const FoundPart& found : runs) {
            ++runsInPlace[found.place];
            ++runsInFile[mainFileOf(found)].first;
        }
        for (FoundPart& found : runs) {
            Run& run = found.part.run;
            const bool alone = runsInPlace[found.place] == 1;
            auto& [count, handedOver] = runsInFile[mainFileOf(found)];
            run.origin = alone ? found.place : mainFileOf(found);
            const std::string label =
                m_labels.shortestName(run.origin) + (count > 1 && !alone ? " #" + std::to_string(++handedOver) : "");
            const fs::path origin = run.origin;
            m_skipped.moveTo(run, m_labels);
            ++m_runsOfInput;
            releaseLatest();
            m_latest = std::make_shared<Run>(std::move(run));
            m_latestLabelled = {
                m_latest, m_labels.claim(found.part.savedLabel ? labelOfSaved(*found.part.savedLabel, origin) : label),
                found.part.savedGroup, m_colour++};
        }
    }

    void releaseLatest() {
        if (m_latest) {
            m_latest.reset();
            m_take(std::exchange(m_latestLabelled, {}));
        }
    }

    const LoadOptions& m_options;
    const std::function<void(LabelledRun)>& m_take;
    Labels m_labels;
    fs::path m_input;
    std::size_t m_runsOfInput = 0;
    SkippedFiles m_skipped;
    /// Held back, since an input's last run must tell of the files that were skipped after it.
    std::shared_ptr<Run> m_latest;
    LabelledRun m_latestLabelled;
    int m_colour = 0;
    std::uint64_t m_totalBytes = 0;
    std::atomic<std::uint64_t> m_bytesRead = 0;
};

} // namespace

void forEachRun(std::span<const fs::path> inputs, const LoadOptions& options,
                const std::function<void(LabelledRun)>& take) {
    Loader(options, take).load(inputs);
}

std::vector<LabelledRun> loadRuns(std::span<const fs::path> inputs, const LoadOptions& options) {
    std::vector<LabelledRun> runs;
    forEachRun(inputs, options, [&runs](LabelledRun run) { runs.push_back(std::move(run)); });
    return runs;
}

std::vector<LabelledRun> loadRuns(const fs::path& input, const LoadOptions& options) {
    return loadRuns({&input, 1}, options);
}

} // namespace jitlens
