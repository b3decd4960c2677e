#include <jitlens/model/follow.h>

#include "core/join_runs.h"
#include "readers/hotspot/log_file.h"
#include "readers/hotspot/safe_cut.h"
#include "readers/input/streams.h"
#include "readers/input/unpack.h"
#include "readers/limits.h"

namespace jitlens {
namespace {

namespace fs = std::filesystem;

/// Enough for the first tag, which names the process.
constexpr std::size_t previewBytes = 4096;

/// Empty if the file is gone, as a thread file is once its JVM has exited.
std::string readPiece(const fs::path& path, std::uint64_t offset, std::size_t length) {
    std::string text(length, '\0');
    try {
        FileStream stream(path);
        stream.seek(offset);
        text.resize(stream.read(text));
    } catch (const Error&) {
        text.clear();
    }
    return text;
}

std::uintmax_t sizeOrZero(const fs::path& path) {
    std::error_code gone;
    const std::uintmax_t size = fs::file_size(path, gone);
    return gone ? 0 : size;
}

class LogFollower : public RunFollower {
public:
    LogFollower(RunPtr run, SourceLocation main)
        : m_opened(std::move(run)), m_main(std::move(main)), m_sizeAtOpening(mayBeBehind() ? 0 : openedSize()) {}

    News poll(const LoadOptions& options) override {
        const std::string head = readPiece(m_main.path, 0, previewBytes);
        if (!head.starts_with(m_main.firstBytes)) {
            // The new JVM may not have written its header yet.
            const bool begun = hotspot::previewLogFile(head).startUnixMs && !m_main.firstBytes.starts_with(head);
            return {.successors = begun ? loadRuns(m_main.path, options) : std::vector<LabelledRun>()};
        }
        // Until something is added, the run as it was opened is all that there is.
        if (m_ended || (m_tails.empty() && openedSize() == m_sizeAtOpening)) {
            return {};
        }
        if (m_tails.empty()) {
            addTail(m_main.path, head);
        }
        const std::uint64_t before = bytesRead();
        readAdded(m_tails.front(), options);
        if (m_processes.empty()) {
            return {};
        }
        if (m_processes.front()->ended) {
            return {.run = loadEndedRun(options)};
        }
        addThreadFiles();
        std::for_each(std::next(m_tails.begin()), m_tails.end(), [&](Tail& tail) { readAdded(tail, options); });
        return {.run = bytesRead() > before ? currentRun() : nullptr};
    }

    std::uint64_t bytesRead() const override { return m_bytesRead; }

private:
    struct Tail {
        SourceInfo source;
        std::unique_ptr<hotspot::LogFile> file;
    };

    /// Whether the JVM was running a moment ago, so that it may have written or exited since the run was read.
    bool mayBeBehind() const {
        const bool unmerged = std::ranges::any_of(m_opened->sources, [this](const Source& source) {
            return m_opened->strings[source.format] == hotspot::threadFileFormat;
        });
        std::error_code gone;
        return unmerged &&
               fs::last_write_time(m_main.path, gone) > fs::file_time_type::clock::now() - std::chrono::minutes(1);
    }

    std::uintmax_t openedSize() const {
        std::uintmax_t size = 0;
        for (const SourceLocation& location : m_opened->sourceLocations) {
            size += sizeOrZero(location.path);
        }
        return size;
    }

    void addTail(const fs::path& path, std::string_view head) {
        const SourceInfo source{fileNameOf(path),
                                {.path = path, .firstBytes = std::string(head.substr(0, Input::identifyingBytes))}};
        m_tails.push_back({source, std::make_unique<hotspot::LogFile>(m_processes, source)});
    }

    void addThreadFiles() {
        hotspot::ProcessLog& log = *m_processes.front();
        for (const fs::path& path : hotspot::missingThreadFiles(log)) {
            const std::string head = readPiece(path, 0, previewBytes);
            const bool known =
                std::ranges::any_of(m_tails, [&](const Tail& tail) { return tail.source.location.path == path; });
            if (!known && hotspot::previewLogFile(head).processId == log.run().vm.processId) {
                addTail(path, head);
            }
        }
    }

    /// Stops before a line or a task that is still being written.
    void readAdded(Tail& tail, const LoadOptions& options) {
        for (std::size_t most = 16U << 20U; most <= limits::recordBytes;) {
            const std::uintmax_t size =
                std::max<std::uintmax_t>(sizeOrZero(tail.source.location.path), tail.file->offset());
            const std::string added = readPiece(tail.source.location.path, tail.file->offset(),
                                                std::min<std::uintmax_t>(size - tail.file->offset(), most));
            const std::size_t whole = hotspot::safeCut(added);
            if (whole > 0) {
                MemoryStream stream(std::string_view(added).substr(0, whole));
                Input input(tail.source, stream, options);
                tail.file->read(input);
                m_bytesRead += whole;
            }
            if (added.size() < most) {
                return;
            }
            most *= whole > 0 ? 1 : 2;
        }
    }

    RunPtr currentRun() const {
        Run run = hotspot::ProcessLog(*m_processes.front()).finish().run;
        finishRun(run);
        // The process's other files, such as its GC log, stay as they were when it was opened.
        const auto isOurs = [this](const Source& source) {
            return m_opened->strings[source.format] == hotspot::mainLogFormat ||
                   m_opened->strings[source.format] == hotspot::threadFileFormat;
        };
        if (!std::ranges::all_of(m_opened->sources, isOurs)) {
            Run opened = *m_opened;
            std::erase_if(opened.diagnostics,
                          [&](const Diagnostic& each) { return each.source && isOurs(opened.sources[each.source]); });
            joinRuns(run, std::move(opened));
        }
        run.origin = m_opened->origin;
        return std::make_shared<const Run>(std::move(run));
    }

    /// The JVM has moved its thread files into the log, so every offset has changed.
    RunPtr loadEndedRun(const LoadOptions& options) {
        m_ended = true;
        m_tails.clear();
        m_processes.clear();
        for (const LabelledRun& each : loadRuns(m_opened->origin, options)) {
            if (each.run->vm.processId == m_opened->vm.processId &&
                each.run->vm.startUnixMs == m_opened->vm.startUnixMs) {
                return each.run;
            }
        }
        return nullptr;
    }

    RunPtr m_opened;
    SourceLocation m_main;
    std::uintmax_t m_sizeAtOpening;
    hotspot::ProcessLogs m_processes;
    std::vector<Tail> m_tails; ///< the main log first
    std::uint64_t m_bytesRead = 0;
    bool m_ended = false;
};

} // namespace

std::unique_ptr<RunFollower> RunFollower::of(RunPtr run) {
    for (const SourceId id : run->sources.ids()) {
        const SourceLocation location = run->sourceLocations[id.index()];
        std::error_code missing;
        // A packed or recoded log is a copy, which no JVM writes to.
        if (run->strings[run->sources[id].format] == hotspot::mainLogFormat &&
            fs::is_regular_file(location.path, missing) &&
            readPiece(location.path, 0, location.firstBytes.size()) == location.firstBytes) {
            return std::make_unique<LogFollower>(std::move(run), location);
        }
    }
    return nullptr;
}

} // namespace jitlens
