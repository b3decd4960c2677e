#include "readers/hotspot/log_file.h"

#include "core/large_tables.h"
#include "readers/hotspot/block_pipeline.h"
#include "readers/limits.h"

#include <absl/strings/str_format.h>

namespace jitlens::hotspot {
namespace {

constexpr std::string_view logStart = "<hotspot_log ";
constexpr std::string_view threadStart = "<start_compile_thread ";

constexpr std::array<std::string_view, damageKinds> damageMessages = {
    "a tag is torn and was skipped", "a line inside a compilation is no part of the log and was skipped",
    "a compilation refers to a class or method whose definition is lost",
    "elements of a compilation are lost, so its inlining tree or phases may be incomplete",
    "JDK 7's C1 does not log where an inlined body ends, so the depth and caller of its calls are inferred"};

MaybeLong longAttribute(std::string_view tag, std::string_view nameAndQuote) {
    const std::size_t found = tag.find(nameAndQuote);
    std::string_view value = found == std::string_view::npos ? "" : tag.substr(found + nameAndQuote.size());
    const MaybeLong number = takeInteger<std::int64_t>(value);
    return value.starts_with('\'') ? number : std::nullopt;
}

} // namespace

bool isLogFile(std::string_view head) {
    // The last two are a log whose start is lost.
    return contains(head, logStart) || contains(head, threadStart) || contains(head, "<task_queued compile_id='") ||
           contains(head, "<task compile_id='");
}

Preview previewLogFile(std::string_view head) {
    const std::size_t start = std::min({head.find(logStart), head.find(threadStart), head.size()});
    std::string_view rest = head.substr(start);
    const std::string_view tag = takeUntil(rest, '>');
    return {.processId = longAttribute(tag, " process='"), .startUnixMs = longAttribute(tag, " time_ms='")};
}

std::vector<std::filesystem::path> missingThreadFiles(const ProcessLog& log) {
    const Run& run = log.builder.run();
    std::vector<std::filesystem::path> paths;
    if (log.ended || !log.mainLog || !run.vm.processId) {
        return paths;
    }
    const SourceLocation& location = run.sourceLocations[log.mainLog.index()];
    for (const auto& [thread, given] : log.threadFiles) {
        if (log.threadsRead.contains(thread)) {
            continue;
        }
        const std::string name = absl::StrFormat("hs_c%d_pid%d.log", thread, *run.vm.processId);
        std::vector<std::filesystem::path> places;
        if (!location.path.empty() && location.archiveEntry.empty()) {
            for (const char* packing : {"", ".zst", ".gz", ".xz"}) {
                places.push_back(location.path.parent_path() / (name + packing));
            }
        }
        if (std::filesystem::path(given).filename() == name) {
            places.emplace_back(given);
        }
        // A log is no authority on what may be read: no other name, and no link or device under this one.
        std::error_code missing;
        const auto found = std::ranges::find_if(places, [&](const auto& path) {
            return std::filesystem::is_regular_file(std::filesystem::symlink_status(path, missing));
        });
        if (found != places.end()) {
            paths.push_back(*found);
        }
    }
    return paths;
}

void LogFile::read(Input& input) {
    if (contains(input.head(), "<hotspot_log version=\"") || contains(input.head(), "<hotspot_log process=\"")) {
        input.refuse("was rewritten by an XML tool, with double quotes; open the log as the JVM wrote it");
    }
    TaskMerger merger;
    parseBlocks(input, [&](const Block& block) {
        readBlock(block, merger);
        if (m_processes.size() > limits::runsPerInput) {
            input.refuse("holds more than " + formatCount(limits::runsPerInput, "run") + ", which is the limit");
        }
        if (m_otherText.size() > limits::recordBytes) {
            input.refuse(absl::StrFormat("the text below its log is longer than %d MiB, which is the limit",
                                         limits::recordBytes >> 20U));
        }
    });
    if (m_header) { // the rest of it may yet be written
        LogHeader(*m_header).moveTo(m_log->builder);
    }
    if (m_log == nullptr) {
        use(addProcess({}), mainLogFormat);
        m_log->mainLog = m_source;
    }
}

void LogFile::readBlock(const Block& block, TaskMerger& merger) {
    merger.beginBlock(block);
    m_blockText = block.text.text();
    TagScanner tag(block.text);
    auto task = block.tasks.begin();
    std::size_t textStart = 0;
    const auto readTextUpTo = [&](std::size_t end) {
        if (end > textStart) {
            readText(m_blockText.substr(textStart, end - textStart), textStart);
        }
    };
    while (tag.next()) {
        if (task != block.tasks.end() && tag.position() >= task->firstMark) {
            readTask(*task, merger);
            tag.moveTo(task->markAfter);
            textStart = task++->end;
        } else if (knows(tag) || (m_header && m_header->knows(tag))) {
            readTextUpTo(tag.start());
            textStart = tag.start();
            if (tag.parse()) {
                readTag(tag);
                // The line end after a tag is the tag's, not the text's.
                std::string_view rest = m_blockText.substr(tag.end());
                takePrefix(rest, "\r");
                takePrefix(rest, "\n");
                textStart = m_blockText.size() - rest.size();
            } else {
                noteDamage(Damage::TornTag, {1, tag.start()});
            }
        } else if (tag.startsWith("task_done success=") || (tag.startsWith("parse method=") && !m_inLostTask)) {
            noteDamage(Damage::Unbalanced, {m_inLostTask ? 0 : 1, tag.start()});
            m_inLostTask = tag.is("parse");
        }
    }
    readTextUpTo(m_blockText.size());
    m_offset += m_blockText.size();
    m_line += block.text.lineCount();
}

bool LogFile::knows(const TagScanner& tag) {
    return TtyReader::knows(tag) || tag.is("hotspot_log") || tag.is("tty") || tag.is("tty_done") ||
           tag.is("compilation_log") || tag.is("start_compile_thread") || tag.is("hotspot_log_done") ||
           tag.is("/hotspot_log");
}

void LogFile::readTag(const TagScanner& tag) {
    if (!knows(tag)) {
        m_header->readTag(tag);
        return;
    }
    endHeader();
    if (tag.startsWith("hotspot_log ")) {
        beginMainLog(tag);
        return;
    }
    if (tag.is("start_compile_thread")) {
        beginThread(tag);
        return;
    }
    if (m_log == nullptr) {
        use(addProcess({}), mainLogFormat);
        m_log->mainLog = m_source;
        m_log->builder.diagnose(m_source, lostPart("the start of the log is lost, with the VM's version and flags"));
    }
    if (TtyReader::knows(tag)) {
        m_section = m_section == Section::Header ? Section::Tty : m_section;
        m_tty->read(tag, m_offset);
    } else if (tag.is("tty")) {
        m_section = Section::Tty;
    } else if (tag.is("compilation_log")) {
        m_section = Section::Threads;
        m_thread = {};
    } else if (tag.is("tty_done") || tag.is("hotspot_log_done")) {
        m_section = Section::Threads;
        m_log->ended = tag.is("hotspot_log_done");
        m_log->run().vm.uptime = tag.stamp();
    } else if (tag.is("/hotspot_log")) {
        m_section = Section::Below;
    }
}

void LogFile::readText(std::string_view text, std::size_t offsetInBlock) {
    if (m_section == Section::Tty) {
        m_tty->readText(text, m_offset + offsetInBlock);
    } else if (m_section == Section::Below) {
        m_otherText.add({m_blockText, m_offset, m_line}, text);
    } else if (m_header) {
        m_header->readText(text);
    }
}

void LogFile::endHeader() {
    if (m_header) {
        m_header->moveTo(m_log->builder);
        m_header.reset();
    }
}

ProcessLog& LogFile::addProcess(MaybeLong processId) {
    ProcessLog& log = *m_processes.emplace_back(std::make_unique<ProcessLog>());
    log.run().vm.processId = processId;
    return log;
}

void LogFile::use(ProcessLog& log, std::string_view format) {
    const bool first = m_log == nullptr;
    m_log = &log;
    m_source = log.builder.source(m_info, format);
    m_tty.emplace(log, m_source);
    m_damageNoted = {};
    std::error_code unknown;
    const std::uintmax_t bytes = std::filesystem::file_size(m_info.location.path, unknown);
    if (first && !unknown && m_info.location.archiveEntry.empty()) {
        const auto reserve = [bytes](auto& rows, std::size_t bytesPerRow) {
            const std::size_t most = rows.size() + std::min<std::uintmax_t>(bytes, 4ULL << 30U) / bytesPerRow;
            reserveLargeTable(rows, most, most / 2);
        };
        reserve(log.run().callSites, 300);
        reserve(log.run().phases, 350);
        reserve(log.run().annotations, 600);
        reserve(log.run().compilations, 3000);
    }
}

void LogFile::beginMainLog(const TagScanner& tag) {
    const MaybeLong processId = parseInteger<std::int64_t>(tag.text("process"));
    const auto threadsOnly = std::ranges::find_if(
        m_processes, [&](const auto& log) { return !log->mainLog && log->run().vm.processId == processId; });
    if (threadsOnly == m_processes.end()) {
        m_logStarts[m_processes.size()] = m_offset + tag.start();
    }
    use(threadsOnly != m_processes.end() ? **threadsOnly : addProcess(processId), mainLogFormat);
    m_log->mainLog = m_source;
    m_log->run().vm.startUnixMs = parseInteger<std::int64_t>(tag.text("time_ms"));
    m_section = Section::Header;
    m_header.emplace();
    m_thread = {};
    m_inLostTask = false;
}

void LogFile::beginThread(const TagScanner& tag) {
    if (m_log == nullptr) {
        const MaybeLong processId = parseInteger<std::int64_t>(tag.text("process"));
        const auto known = std::find_if(m_processes.rbegin(), m_processes.rend(),
                                        [&](const auto& log) { return log->run().vm.processId == processId; });
        use(known != m_processes.rend() ? **known : addProcess(processId), threadFileFormat);
    }
    m_section = Section::Threads;
    m_thread = {m_log->builder.string(unescaped(tag.text("name"))), compilerNamed(tag.text("name"))};
    m_log->threadsRead.insert(parseInteger<std::int64_t>(tag.text("thread")).valueOr(0));
}

void LogFile::readTask(const ParsedTask& task, TaskMerger& merger) {
    endHeader();
    if (m_log == nullptr) {
        use(addProcess({}), threadFileFormat);
    }
    m_section = Section::Threads;
    m_inLostTask = false;
    const SourceSpan span{m_source, static_cast<std::uint32_t>(task.end - task.begin), m_offset + task.begin};
    if (!merger.merge(task, *m_log, m_thread, span)) {
        m_log->builder.diagnose(m_source,
                                "a compilation was skipped, as it is another process's with the same process id");
    }
    for (std::size_t kind = 0; kind < damageKinds; ++kind) {
        noteDamage(static_cast<Damage>(kind), task.damage.at(kind));
    }
}

void LogFile::noteDamage(Damage kind, DamageCount damage) {
    if (damage.count == 0 || m_log == nullptr) {
        return;
    }
    const auto index = static_cast<std::size_t>(kind);
    MaybeLong line;
    if (!std::exchange(m_damageNoted.at(index), true)) {
        line = m_line + std::ranges::count(m_blockText.substr(0, damage.firstOffset), '\n');
    }
    m_log->builder.diagnose(m_source, damageMessages.at(index), line, {}, damage.count);
}

} // namespace jitlens::hotspot
