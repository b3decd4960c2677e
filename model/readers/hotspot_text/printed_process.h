#pragma once

#include "readers/hotspot_text/citime.h"
#include "readers/hotspot_text/memstat.h"
#include "readers/hotspot_text/tree_placer.h"
#include "readers/reader.h"

namespace jitlens {

/// What one JVM printed in one dialect: plainly, or through -Xlog.
class PrintedProcess {
public:
    PrintedProcess(std::string_view kind, std::uint64_t offset, Backlog& backlog)
        : m_kind(kind), m_offset(offset), m_trees(m_calls.all(), m_builder.run(), backlog) {}
    PrintedProcess(const PrintedProcess&) = delete;
    PrintedProcess& operator=(const PrintedProcess&) = delete;

    /// The lines that follow come from this file.
    void setSource(const SourceInfo& source);
    bool hasCompilations() const { return !m_builder.run().compilations.empty(); }
    bool hasCalls() const { return m_callLines > 0; }
    MaybeMillis lastMoment() const { return m_builder.run().vm.uptime; }
    bool insideBlock() const { return m_memStat.insideBlock() || m_ciTime.insideBlock(); }

    /// These tell that the line repeats what a JVM prints once, so that another process has begun.
    bool repeats(const CompilationLine& line, MaybeMillis at) const;
    bool repeatsReport(std::string_view line) const;

    void add(const CompilationLine& line, MaybeMillis at);
    void add(const SizeLine& line);
    void add(const BarredLine& line);
    /// Whether a call stands further left than those of a compiled method do, as the rest of a torn line may.
    bool leftOfMargin(const CallLine& line) const { return hasCalls() && line.column < m_margin; }
    bool knows(const CallLine& line) const { return m_calls.known(line.call) != nullptr; }
    /// Adds the call only if the same text was seen before, which is quick.
    bool addKnown(const CallLine& line) {
        const IdRange<PrintedCall>* calls = m_calls.known(line.call);
        if (calls != nullptr) {
            addCalls(line, *calls);
        }
        return calls != nullptr;
    }
    /// `text` is the line from the callee on. False if it is no call.
    bool add(const CallLine& line, std::string_view text);
    /// `at` is the position of the arrow.
    bool addProfile(std::string_view text, std::size_t at);
    /// A line of MemStat or CITime.
    bool addReport(std::string_view text);
    bool add(const MemStatParser::Row& row) { return m_memStat.add(row, m_builder); }
    void diagnose(std::string_view message, std::int64_t line) { m_builder.diagnose(m_source, message, line); }

    RunPart finish();

private:
    CompilationId begin(const CompilationLine& line, MaybeMillis at);
    void retire(const CompilationLine& line, MaybeMillis at);
    void addCalls(const CallLine& line, IdRange<PrintedCall> calls);
    std::uint16_t levelOf(std::size_t column) const;

    std::string_view m_kind;
    std::uint64_t m_offset;
    RunBuilder m_builder;
    SourceId m_source;
    PrintedMethods m_methods;
    PrintedCalls m_calls;
    TreePlacer m_trees;
    MemStatParser m_memStat;
    CiTimeParser m_ciTime;
    std::size_t m_margin = 0; ///< the column of calls in the compiled method
    std::int64_t m_callLines = 0;
    std::int64_t m_linesLeftOfMargin = 0;
    std::optional<bool> m_callsDecorated;
};

} // namespace jitlens
