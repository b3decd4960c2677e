#pragma once

#include "readers/hotspot/log_header.h"
#include "readers/hotspot/other_text.h"
#include "readers/hotspot/task_merger.h"
#include "readers/hotspot/tty_reader.h"

namespace jitlens::hotspot {

inline constexpr std::string_view mainLogFormat = "HotSpot log";
inline constexpr std::string_view threadFileFormat = "HotSpot thread file";

/// One main log or thread file being read into the logs of its processes. It follows the file's outer structure, and
/// hands the events and the tasks on.
class LogFile {
public:
    LogFile(ProcessLogs& processes, SourceInfo source) : m_processes(processes), m_info(std::move(source)) {}

    /// Reads the file's next bytes: all of it, or what has been added since the last call.
    void read(Input& input);

    /// How many bytes have been read.
    std::uint64_t offset() const { return m_offset; }
    /// The next bytes lie here in the file, behind text that is no part of the log.
    void moveTo(std::uint64_t offset, std::int64_t line) {
        m_offset = offset;
        m_line = line;
    }
    /// What has stood below a complete log, and is no part of the next.
    OtherText takeOtherText() { return std::exchange(m_otherText, {}); }
    /// Where each log that began a process stands in the file, by the process's index.
    const std::map<std::size_t, std::uint64_t>& logStarts() const { return m_logStarts; }

private:
    enum class Section : std::uint8_t { Header, Tty, Threads, Below };

    void readBlock(const Block& block, TaskMerger& merger);
    /// False for a tag that is only text.
    static bool knows(const TagScanner& tag);
    void readTag(const TagScanner& tag);
    void readText(std::string_view text, std::size_t offsetInBlock);
    void readTask(const ParsedTask& task, TaskMerger& merger);
    void beginMainLog(const TagScanner& tag);
    void beginThread(const TagScanner& tag);
    void endHeader();
    void use(ProcessLog& log, std::string_view format);
    ProcessLog& addProcess(MaybeLong processId);
    void noteDamage(Damage kind, DamageCount damage);

    ProcessLogs& m_processes;
    SourceInfo m_info;
    ProcessLog* m_log = nullptr;
    SourceId m_source;
    std::optional<TtyReader> m_tty;
    TaskMerger::Thread m_thread;
    Section m_section = Section::Header;
    std::optional<LogHeader> m_header;
    OtherText m_otherText;
    std::map<std::size_t, std::uint64_t> m_logStarts;

    std::string_view m_blockText;
    std::uint64_t m_offset = 0;
    std::int64_t m_line = 1;
    std::array<bool, damageKinds> m_damageNoted{};
    bool m_inLostTask = false;
};

/// Whether these first bytes are a main log's or a thread file's.
bool isLogFile(std::string_view head);
Preview previewLogFile(std::string_view head);

/// Where the thread files of a process that has not ended may be: beside its log, or where the log says.
std::vector<std::filesystem::path> missingThreadFiles(const ProcessLog& log);

} // namespace jitlens::hotspot
