#pragma once

#include "readers/hotspot/common_attributes.h"
#include "readers/hotspot/process_log.h"
#include "readers/hotspot_text/memstat.h"

namespace jitlens::hotspot {

/// Reads the `tty` section: the VM-wide events, and the free text that threads write between them.
class TtyReader {
public:
    TtyReader(ProcessLog& log, SourceId source) : m_log(log), m_source(source) {}

    /// Whether `read` has a use for the tag, which need not be parsed yet. All else is text.
    static bool knows(const TagScanner& tag);
    /// `blockOffset` is where the tag's block starts in the source.
    void read(const TagScanner& tag, std::uint64_t blockOffset);
    void readText(std::string_view text, std::uint64_t offset);

private:
    /// Threads write side by side, so what spans several elements or lines is kept for each.
    struct Writer {
        MemStatParser memStat;
        std::string unfinishedLine;
        TrapId openTrap;
        TrapId lastTrap;
        CompilationId lastInstalled;
        CompilationId printing;
        std::optional<std::uint64_t> assemblyStart;
    };

    struct BrokenAssumption {
        MaybeMillis at;
        StringId detail;
        RetireCause cause = RetireCause::Unknown;
    };

    CompilationId describe(const TagScanner& tag, const CompileRef& named);
    void readQueued(const TagScanner& tag);
    void readNmethod(const TagScanner& tag, std::uint64_t blockOffset);
    void readTrap(const TagScanner& tag);
    void readTrapFrame(const TagScanner& tag);
    void readInvalidation(const TagScanner& tag);
    void readBrokenAssumption(const TagScanner& tag);
    void endAssembly(CompilationId compilation, std::uint64_t end);
    void readLine(std::string_view line, bool whole);
    CompilationId codeOf(const CompileRef& named) const;

    ProcessLog& m_log;
    SourceId m_source;
    std::map<std::int64_t, Writer> m_writers;
    Writer* m_writer = &m_writers[0];
    BrokenAssumption m_broken;
    std::optional<bool> m_keepsText; ///< settled at the first text, when the header has been read
};

} // namespace jitlens::hotspot
