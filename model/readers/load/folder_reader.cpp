#include "readers/load/folder_reader.h"

#include "readers/lines/line_driver.h"
#include "readers/load/foreign_formats.h"

#include <absl/container/flat_hash_set.h>

namespace jitlens {
namespace {

FileReader* readerThat(bool (FileReader::*accepts)(std::string_view) const, const Readers& readers,
                       std::string_view head) {
    const auto found =
        std::ranges::find_if(readers.files, [&](const auto& reader) { return std::invoke(accepts, reader, head); });
    return found == readers.files.end() ? nullptr : found->get();
}

} // namespace

FolderReader::FolderReader(std::filesystem::path place, const LoadOptions& options)
    : m_place(std::move(place)), m_options(options) {}

void FolderReader::read(const UnpackedFile& file) {
    const std::string_view head = file.input.head();
    if (FileReader* reader = readerThat(&FileReader::recognises, m_readers, head)) {
        reader->read(file.input);
        if (const std::unique_ptr<ByteStream> text = reader->takeOtherText()) {
            Input rest(file.input.source(), *text, m_options);
            readLines(rest, m_readers.lines);
        }
        m_seen.push_back({file.input.source(), {}});
    } else {
        readLines(file.input, m_readers.lines);
        m_seen.push_back({file.input.source(), causeOfNoResult(head)});
    }
    noteDamage(file.input.source().location.path, file.stream.damage());
}

void FolderReader::skip(SkippedFile file) {
    m_skipped.push_back(std::move(file));
}

void FolderReader::noteDamage(const std::filesystem::path& path, const std::string& damage) {
    if (!damage.empty() && (m_damage.empty() || m_damage.back().first != path)) {
        m_damage.emplace_back(path, damage);
    }
}

void FolderReader::readWantedFiles() {
    for (const auto& reader : m_readers.files) {
        for (const auto& wanted : reader->wantedFiles()) {
            try {
                forEachUnpacked(wanted.first, m_options, [&](const UnpackedFile& file) {
                    const std::string_view head = file.input.head();
                    const Preview preview = reader->preview(head);
                    if (reader->recognises(head) && preview.processId == wanted.second && !preview.startUnixMs) {
                        read(file);
                    }
                    return false;
                });
            } catch (const Error& error) {
                skip({fileNameOf(wanted.first), error.what()});
            }
        }
    }
}

FolderReader::Result FolderReader::finish() {
    readWantedFiles();
    Result result{.skipped = std::move(m_skipped)};
    absl::flat_hash_set<std::string> used;
    const auto collect = [&](const auto& readers) {
        for (const auto& reader : readers) {
            for (RunPart& part : reader->finish()) {
                finishRun(part.run);
                for (const SourceLocation& location : part.run.sourceLocations) {
                    used.insert(location.identity());
                }
                result.parts.push_back({std::move(part), m_place});
            }
        }
    };
    collect(m_readers.files);
    collect(m_readers.lines);

    for (const auto& damaged : m_damage) {
        for (FoundPart& found : result.parts) {
            const std::vector<SourceLocation>& locations = found.part.run.sourceLocations;
            const auto last = std::find_if(locations.rbegin(), locations.rend(),
                                           [&](const SourceLocation& each) { return each.path == damaged.first; });
            if (last != locations.rend() && !found.part.savedLabel) {
                addDiagnostic(found.part.run, SourceId(static_cast<std::size_t>(locations.rend() - last - 1)),
                              lostPart(damaged.second));
            }
        }
    }
    for (const SeenFile& file : m_seen) {
        if (!file.causeIfUnused.empty() && !used.contains(file.source.location.identity())) {
            const auto damage =
                std::ranges::find(m_damage, file.source.location.path, [](const auto& each) { return each.first; });
            result.skipped.push_back(
                {file.source.name, damage == m_damage.end() ? file.causeIfUnused : damage->second});
        }
    }
    return result;
}

std::optional<Preview> previewHead(std::string_view head) {
    static const Readers readers = makeReaders();
    const FileReader* reader = readerThat(&FileReader::previews, readers, head);
    return reader != nullptr ? std::optional(reader->preview(head)) : std::nullopt;
}

std::optional<Preview> previewFile(const std::filesystem::path& path, const LoadOptions& options) {
    std::optional<Preview> preview;
    try {
        forEachUnpacked(path, options, [&](const UnpackedFile& file) {
            preview = file.folderInArchive ? Preview{.wholeRuns = true} : previewHead(file.input.head());
            return false;
        });
    } catch (const Error&) { // reading the file will report it
    }
    return preview;
}

void addDiagnostic(Run& run, SourceId source, Remark remark) {
    run.diagnostics.push_back({.source = source, .message = run.strings.add(remark.text), .gap = remark.gap});
}

} // namespace jitlens
