#pragma once

#include "core/run_builder.h"

namespace jitlens {

/// Reads what -XX:CompileCommand=MemStat,*.*,print writes on JDK 25 and later, from one stream of unescaped lines:
/// each compilation's memory and, for C2, the live nodes of its phases. Any text may stand before each line.
class MemStatParser {
public:
    /// In the first line of each report.
    static constexpr std::string_view marker = ") Arena usage ";

    struct Indent {
        std::uint32_t column = 0;
        std::uint32_t blanks = 0; ///< right before that column
    };
    /// Of the timeline.
    struct Row {
        Indent indent;
        std::string_view name;
        std::int32_t number = 0;
        std::int32_t before = 0;
        std::int32_t after = 0;
    };

    static std::optional<Row> parseRow(std::string_view line);
    /// None unless the line is the first of a report.
    static MaybeInt compileIdOf(std::string_view line);

    /// Whether the line is a row of the timeline that lacks its end.
    static bool isCutRow(std::string_view line);

    /// True while a report may go on, so that the next line is needed whatever it holds.
    bool insideBlock() const { return m_part != Part::None; }

    /// True if the line was part of a report. The lines of one report must come with the same builder.
    /// The method, compiler and outcome are set only on a compilation that the builder did not have yet.
    bool read(std::string_view line, RunBuilder& builder);
    /// As `read` of the row's line.
    bool add(const Row& row, RunBuilder& builder);

private:
    enum class Part : std::uint8_t { None, Arenas, Timeline };

    struct OpenPhase {
        PhaseId id;
        MaybeInt number; ///< none while its first row is among those that the JVM dropped
    };

    bool readHeader(std::string_view line, RunBuilder& builder);
    bool readBody(std::string_view line, RunBuilder& builder);
    /// 0 outside any phase.
    MaybeInt levelAt(Indent indent) const;
    void addRow(const Row& row, std::size_t level, RunBuilder& builder);
    PhaseId addPhase(std::string_view name, MaybeInt before, std::int32_t after, RunBuilder& builder);

    Part m_part = Part::None;
    CompilationId m_compilation;
    Indent m_margin;
    MaybeInt m_lastNodes; ///< after the row before
    int m_foreignLines = 0;
    bool m_rowsLost = false;
    bool m_hasPhases = false;
    std::vector<OpenPhase> m_open;
    /// A change outside any phase. It waits for the next phase, because the last one is only the graph being freed.
    std::optional<Row> m_outside;
};

} // namespace jitlens
