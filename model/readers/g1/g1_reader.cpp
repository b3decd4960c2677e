#include "readers/formats.h"
#include "readers/g1/gc_log.h"
#include "readers/input/text.h"
#include "readers/lines/run_limit.h"

#include <absl/strings/str_replace.h>

namespace jitlens::g1 {
namespace {

constexpr std::string_view collectorMarker = "Using ";
constexpr std::string_view versionMarker = "Version: ";
constexpr std::string_view sweepMarker = sweepFields.front().label;
constexpr std::string_view heapMarker = "garbage-first heap ";
constexpr std::string_view jdk8Marker = "[GC pause (";
constexpr auto gcMarkers = std::to_array<std::string_view>(
    {") Mutator refinement: ", ") Concurrent refinement: ", ") Total refinement: ", ") Pause ", ": Pause ", "Using G1",
     "Using Serial", "Using Parallel", "Using Concurrent", "Using Shenandoah", "Using The Z", versionMarker,
     sweepMarker, heapMarker, jdk8Marker});

constexpr std::string_view damagedLine = "A line of the GC log is damaged and was left out";
constexpr std::string_view cutLine = "The GC log ends in the middle of a line, which was left out";

/// A line split in two where its message begins.
struct Message {
    std::string_view prefix;
    std::string_view text;
};

std::optional<Message> findMessage(std::string_view line, std::string_view start) {
    const std::size_t at = line.find(start);
    return at == std::string_view::npos ? std::nullopt : std::optional(Message{line.substr(0, at), line.substr(at)});
}

/// Generational ZGC puts the letter of a generation first.
bool takePauseLabel(std::string_view& text) {
    return takePrefix(text, "Pause ") || takePrefix(text, "Y: Pause ") || takePrefix(text, "y: Pause ") ||
           takePrefix(text, "O: Pause ");
}

Collector collectorNamed(std::string_view name) {
    constexpr std::array<std::string_view, 5> others{"Serial", "Parallel", "Concurrent Mark Sweep", "Shenandoah",
                                                     "The Z Garbage Collector"};
    if (name == "G1") {
        return Collector::G1;
    }
    return std::ranges::find(others, name) != others.end() ? Collector::Other : Collector::NotNamed;
}

/// Whether the line cannot come from the process of this log.
bool restarts(const GcLog& log, const Decorators& decorators, std::optional<Progress> progress) {
    const bool repeats = progress && log.lastProgress && *progress < *log.lastProgress;
    if (decorators.clock == Clock::Uptime && log.clock == Clock::Uptime) {
        // Threads read the clock before they get their turn to write.
        const Millis fall = *log.lastMoment - *decorators.moment;
        if (fall > Millis(repeats ? 0 : 1000)) {
            return true;
        }
    }
    // Some collectors end a young pause after the full one inside it.
    return repeats && (progress->gcId == 0 || progress->step != Step::Ended);
}

void noteClock(GcLog& log, const Decorators& decorators) {
    if (log.clock == Clock::None) {
        log.clock = decorators.clock;
        log.firstMoment = decorators.moment;
    }
    if (decorators.moment && decorators.clock == log.clock) {
        log.lastMoment = std::max(log.lastMoment, decorators.moment);
        if (!log.clockZeroUnixMs && decorators.unixMs) {
            log.clockZeroUnixMs = *decorators.unixMs - static_cast<std::int64_t>((*decorators.moment).count());
        }
    }
    if (decorators.idIsProcess) {
        log.processId = decorators.id;
    }
}

class GcLogReader : public LineReader {
public:
    std::span<const std::string_view> markers() const override { return gcMarkers; }

    void beginFile(const SourceInfo& source) override {
        m_source = &source;
        m_current.reset();
        m_logsById.clear();
        m_firstLine.reset();
    }

    bool needsNextLine() const override { return !m_firstLine; }

    void endFile() override {
        if (!m_current && m_firstLine && m_firstLine->moment && m_logs.size() < limits::runsPerInput) {
            GcLog& log = startLog(0);
            log.isFiller = !m_firstLineIsGc;
            noteClock(log, *m_firstLine);
        }
    }

    bool read(const Line& line) override {
        m_line = &line;
        if (!m_firstLine) {
            const std::string_view prefix = line.text.substr(0, line.text.find("] ") + 1);
            m_firstLine = parseDecorators(prefix);
            m_firstLineIsGc = contains(prefix, "][gc,") || contains(prefix, "][gc]");
        }
        for (auto message = findMessage(line.text, "GC("); message;) {
            std::string_view text = message->text.substr(3);
            const MaybeInt gcId = takeInteger(text);
            if (gcId && *gcId >= 0 && takePrefix(text, ") ")) {
                return readCollectionLine(*gcId, {message->prefix, text});
            }
            message = findMessage(text, "GC(");
        }
        return readOtherLine(line.text);
    }

    std::vector<RunPart> finish() override {
        std::vector<RunPart> parts;
        for (GcLog& log : assembleProcesses(std::move(m_logs), m_files)) {
            parts.push_back(makeRunPart(std::move(log), m_files, m_strings.run().strings));
        }
        return parts;
    }

private:
    bool readCollectionLine(std::int32_t gcId, Message message) {
        if (takePrefix(message.text, "Mutator refinement: ")) {
            readRefinement(gcId, RefiningThreads::Mutator, message);
        } else if (takePrefix(message.text, "Concurrent refinement: ")) {
            readRefinement(gcId, RefiningThreads::Concurrent, message);
        } else if (takePrefix(message.text, "Total refinement: ")) {
            readTotal(gcId, message);
        } else if (takePauseLabel(message.text)) {
            readPause(gcId, message);
        } else {
            return false;
        }
        return true;
    }

    void readRefinement(std::int32_t gcId, RefiningThreads threads, const Message& message) {
        if (message.text.starts_with("wanted ")) {
            return;
        }
        // The lines of a group mostly have the same decorators.
        if (message.prefix != m_groupPrefix) {
            m_groupPrefix = message.prefix;
            m_groupDecorators = parseDecorators(message.prefix);
        }
        const Decorators& decorators = m_groupDecorators;
        const std::optional<RefinementStats> stats = parseRefinement(message.text);
        // Only a last number of 0 is sure to be whole.
        if (!stats || (m_line->cut && stats->dirtied != 0)) {
            noteDamage();
            return;
        }
        const Step step = threads == RefiningThreads::Mutator ? Step::Mutator : Step::Concurrent;
        GcLog& log = logOfPause(decorators, Progress{gcId, step});
        const Refinement row{gcId, threads, momentIn(log, decorators), *stats};
        const auto identity = [](const Refinement& r) { return std::tuple(r.gcId, r.threads, r.at, r.stats); };
        // A JVM that logs to both its outputs prints each line twice.
        if (log.refinements.empty() || identity(log.refinements.back()) != identity(row)) {
            // Copying into fresh pages is a tenth of the time of a log that holds nothing else. Spare room is free.
            if (log.refinements.size() == log.refinements.capacity()) {
                log.refinements.reserve(8 * log.refinements.size());
            }
            log.refinements.push_back(row);
        }
    }

    void readTotal(std::int32_t gcId, Message message) {
        const MaybeMillis time = takeDuration(message.text);
        if (!time) {
            return;
        }
        GcLog& log = m_current ? m_logs[*m_current] : logOfLine(parseDecorators(message.prefix), std::nullopt);
        if (log.refinements.size() < 2) {
            log.openingTotal = {gcId, *time};
        }
        noteRounding(log.refinements, {gcId, *time});
    }

    void readPause(std::int32_t gcId, const Message& message) {
        // The line that announces a pause matters only as the first sign of a log.
        if (message.text.ends_with(')') && m_current && m_logs[*m_current].lastProgress && !m_line->cut) {
            return;
        }
        const std::optional<PauseMessage> pause = parsePause(message.text);
        if (!pause || (m_line->cut && !pause->duration)) {
            noteDamage();
            return;
        }
        const Decorators decorators = parseDecorators(message.prefix);
        const bool ownsId = pause->kind.starts_with("Young") || pause->kind == "Full";
        const Progress progress{gcId, pause->duration ? Step::Ended : Step::Announced};
        GcLog& log = logOfPause(decorators, ownsId ? std::optional(progress) : std::nullopt);
        if (!pause->duration) {
            return;
        }
        const Pause row{gcId,
                        m_strings.string(pause->kind),
                        causeOf(pause->cause),
                        momentIn(log, decorators) - pause->duration,
                        *pause->duration,
                        pause->heapBeforeBytes,
                        pause->heapAfterBytes};
        const auto identity = [](const Pause& p) { return std::tuple(p.gcId, p.kind, p.start, p.duration); };
        if (log.pauses.empty() || identity(log.pauses.back()) != identity(row)) {
            log.pauses.push_back(row);
        }
    }

    StringId causeOf(std::string_view cause) {
        if (!contains(cause, ") (")) {
            return m_strings.string(cause);
        }
        return m_strings.string(absl::StrReplaceAll(std::string(cause), {{") (", "; "}}));
    }

    bool readOtherLine(std::string_view line) {
        if (const auto message = findMessage(line, sweepMarker)) {
            return readSweep(*message);
        }
        if (const auto message = findMessage(line, collectorMarker)) {
            return readCollector(*message);
        }
        if (const auto message = findMessage(line, versionMarker)) {
            return readVersion(*message);
        }
        if (const auto message = findMessage(line, heapMarker); message && m_current) {
            readExit(*message);
        } else if (contains(line, jdk8Marker) && !m_current) {
            startLog().damage.push_back({m_files.size() - 1, "The GC log format of JDK 8 is not read", m_line->number});
        }
        return false;
    }

    bool readSweep(const Message& message) {
        if (!contains(message.text, "(pre-sweep ")) {
            return false;
        }
        if (const std::optional<Sweeps> sweep = parseSweep(message.text)) {
            logOfLine(parseDecorators(message.prefix), std::nullopt).sweeps += *sweep;
        } else {
            noteDamage();
        }
        return true;
    }

    bool readCollector(const Message& message) {
        const Collector collector = collectorNamed(trimmed(message.text.substr(collectorMarker.size())));
        if (collector == Collector::NotNamed) {
            return false;
        }
        const Decorators decorators = parseDecorators(message.prefix);
        const bool bareG1 = collector == Collector::G1 && trimmed(message.prefix).empty();
        if (!decorators.any && !bareG1) {
            return false;
        }
        const bool printedTwice = m_current && m_collectorLine + 1 == m_line->number && decorators.moment &&
                                  m_logs[*m_current].lastMoment == decorators.moment &&
                                  m_logs[*m_current].startingId == decorators.id;
        if (!printedTwice) {
            GcLog& log = startLog();
            log.collector = collector;
            log.startingId = decorators.id;
            noteClock(log, decorators);
            m_logsById[decorators.id.valueOr(-1)] = *m_current;
        }
        m_collectorLine = m_line->number;
        return true;
    }

    bool readVersion(const Message& message) {
        const auto found = m_logsById.find(parseDecorators(message.prefix).id.valueOr(-1));
        std::string_view text = message.text.substr(versionMarker.size());
        const std::string_view version = takeWord(text);
        text = trimmed(text);
        if (found == m_logsById.end() || !(text == "(release)" || text.ends_with("debug)"))) {
            return false;
        }
        m_logs[found->second].version = version;
        return true;
    }

    /// The heap is described outside a collection only when the JVM exits.
    void readExit(const Message& message) {
        const Decorators decorators = parseDecorators(message.prefix);
        const auto found = m_logsById.find(decorators.id.valueOr(-1));
        GcLog& log = m_logs[found != m_logsById.end() ? found->second : *m_current];
        if (decorators.any) {
            log.exited = true;
            noteClock(log, decorators);
        }
    }

    static MaybeMillis momentIn(const GcLog& log, const Decorators& decorators) {
        return decorators.clock == log.clock ? decorators.moment : std::nullopt;
    }

    /// Processes that share an output are told apart by their ids.
    GcLog& logOfPause(const Decorators& decorators, std::optional<Progress> progress) {
        if (decorators.id && (!m_current || m_logs[*m_current].pausingId != decorators.id)) {
            if (const auto found = m_logsById.find(*decorators.id); found != m_logsById.end()) {
                m_current = found->second;
            } else if (m_current && m_logs[*m_current].pausingId) {
                startLog();
            }
        }
        GcLog& log = logOfLine(decorators, progress);
        if (decorators.id && !log.pausingId) {
            log.pausingId = decorators.id;
            m_logsById[*decorators.id] = *m_current;
            // The thread that starts a JVM never runs a pause.
            if (log.startingId == decorators.id) {
                log.processId = decorators.id;
            }
        }
        return log;
    }

    GcLog& logOfLine(const Decorators& decorators, std::optional<Progress> progress) {
        GcLog& log = !m_current || restarts(m_logs[*m_current], decorators, progress) ? startLog() : m_logs[*m_current];
        noteClock(log, decorators);
        if (!log.firstProgress) {
            log.firstProgress = progress;
        }
        log.lastProgress = std::max(log.lastProgress, progress);
        return log;
    }

    GcLog& startLog() { return startLog(m_line->offset); }

    GcLog& startLog(std::uint64_t offset) {
        requireRoomForRun(m_logs.size(), *m_source);
        const bool opensFile = !m_current;
        if (opensFile) {
            m_files.push_back(*m_source);
        }
        m_current = m_logs.size();
        m_logs.push_back({.files = {m_files.size() - 1}, .offset = offset, .opensFile = opensFile});
        return m_logs.back();
    }

    void noteDamage() {
        std::vector<Damage>& damage = (m_current ? m_logs[*m_current] : startLog()).damage;
        const std::string_view message = m_line->cut ? cutLine : damagedLine;
        if (!damage.empty() && damage.back().message == message) {
            ++damage.back().count;
        } else {
            damage.push_back({m_files.size() - 1, message, m_line->number});
        }
    }

    const SourceInfo* m_source = nullptr;
    const Line* m_line = nullptr;
    std::optional<Decorators> m_firstLine;
    bool m_firstLineIsGc = false;
    std::vector<SourceInfo> m_files; ///< those that hold a GC log
    std::vector<GcLog> m_logs;
    std::optional<std::size_t> m_current;                      ///< none until this file has shown a GC log
    absl::flat_hash_map<std::int64_t, std::size_t> m_logsById; ///< in this file; -1 stands for no id
    std::int64_t m_collectorLine = 0;
    std::string m_groupPrefix;
    Decorators m_groupDecorators;
    RunBuilder m_strings;
};

} // namespace
} // namespace jitlens::g1

namespace jitlens {

void addG1Readers(Readers& readers) {
    readers.lines.push_back(std::make_unique<g1::GcLogReader>());
}

} // namespace jitlens
