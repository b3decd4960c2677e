#pragma once

#include "readers/hotspot_text/printed_process.h"
#include "readers/lines/run_limit.h"

namespace jitlens {

/// The processes that printed in one dialect, one after another.
class Dialect {
public:
    Dialect(std::string_view kind, Backlog& backlog) : m_kind(kind), m_backlog(backlog) {}

    /// Null until the file has shown a line of this dialect.
    PrintedProcess* current() const { return m_current; }

    void beginFile(const SourceInfo& source, bool continuesLastFile) {
        m_source = &source;
        m_continued = continuesLastFile && !m_processes.empty();
        m_current = nullptr;
    }

    /// The process that a line belongs to: a new one if the line repeats what the current one has printed.
    template <class Repeats>
    PrintedProcess& processFor(std::uint64_t offset, const Repeats& repeats) {
        if (m_current == nullptr && m_continued && !repeats(*m_processes.back())) {
            return use(*m_processes.back());
        }
        if (m_current != nullptr && !repeats(*m_current)) {
            return *m_current;
        }
        requireRoomForRun(m_processes.size(), *m_source);
        return use(*m_processes.emplace_back(std::make_unique<PrintedProcess>(m_kind, offset, m_backlog)));
    }

    void finish(std::vector<RunPart>& parts) {
        for (const std::unique_ptr<PrintedProcess>& process : m_processes) {
            parts.push_back(process->finish());
        }
    }

private:
    PrintedProcess& use(PrintedProcess& process) {
        process.setSource(*m_source);
        m_current = &process;
        return process;
    }

    std::string_view m_kind;
    Backlog& m_backlog;
    const SourceInfo* m_source = nullptr;
    bool m_continued = false;
    std::vector<std::unique_ptr<PrintedProcess>> m_processes;
    PrintedProcess* m_current = nullptr;
};

} // namespace jitlens
