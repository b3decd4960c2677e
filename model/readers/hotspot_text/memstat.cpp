#include "readers/hotspot_text/memstat.h"

#include "readers/hotspot_text/call_sites.h"
#include "readers/hotspot_text/printed_methods.h"
#include "readers/limits.h"
#include "readers/lines/quick_text.h"

namespace jitlens {
namespace {

/// Other threads print into a report. After this many of their lines in a row, it was cut off.
constexpr int foreignLinesInReport = 200;
constexpr std::string_view unnamedPhase = "(unnamed)";

/// Removes the number with which the text ends.
MaybeLong takeLastNumber(std::string_view& text) {
    constexpr std::size_t mostDigits = 18;
    std::int64_t value = 0;
    std::size_t digits = 0;
    for (std::int64_t scale = 1; digits < mostDigits && !text.empty() && isDigit(text.back()); ++digits, scale *= 10) {
        value += scale * (text.back() - '0');
        text.remove_suffix(1);
    }
    return digits > 0 ? MaybeLong(value) : std::nullopt;
}

struct ChangedFigure {
    std::int64_t before = 0;
    std::int64_t after = 0;
};

/// Removes "VALUE (+CHANGE)" from the end of a row.
std::optional<ChangedFigure> takeChangedFigure(std::string_view& text) {
    const MaybeLong change = takeSuffix(text, ")") ? takeLastNumber(text) : std::nullopt;
    const bool fell = takeSuffix(text, " (-");
    const MaybeLong value = change && (fell || takeSuffix(text, " (+")) ? takeLastNumber(text) : std::nullopt;
    text = withoutLastBlanks(text);
    return value ? std::optional(ChangedFigure{*value + (fell ? *change : -*change), *value}) : std::nullopt;
}

/// Removes a row's figures, and gives those of its nodes.
std::optional<ChangedFigure> takeRowFigures(std::string_view& text) {
    text = withoutLastBlanks(text);
    std::optional<ChangedFigure> nodes = takeChangedFigure(text);
    if (takeSuffix(text, "significant temporary peak:")) {
        text = withoutLastBlanks(text);
        nodes = takeChangedFigure(text);
    }
    return nodes && takeChangedFigure(text) ? nodes : std::nullopt;
}

/// The position of the arrow in "  <2 (cont.)      optimizer    331216 (+0)     258 (-46)".
std::size_t findRowStart(std::string_view line) {
    const std::size_t after = std::max(findLast(line, '>') + 1, findLast(line, '<') + 1);
    const bool found = after > 1 && after < line.size() && line[after - 2] == ' ' && isDigit(line[after]);
    return found ? after - 1 : std::string_view::npos;
}

/// From "java/lang/String::length(()I)".
MethodId reportedMethod(std::string_view text, RunBuilder& builder) {
    const std::size_t colons = text.find("::");
    const std::size_t open = text.rfind("((");
    if (colons == std::string_view::npos || open == std::string_view::npos || open < colons || !text.ends_with(')')) {
        return {};
    }
    return builder.method(classOfSymbol(text.substr(0, colons)),
                          decodeJvmName(text.substr(colons + 2, open - colons - 2)),
                          decodeJvmName(text.substr(open + 1, text.size() - open - 2)));
}

/// "c2 (94) (ok) Arena usage Tour::concatenate((I)I): Total Usage: 1120440"
struct ReportHeader {
    std::string_view compiler; ///< with whatever stands before it
    MaybeInt compileId;
    std::string_view result;
    std::string_view method;
    MaybeLong bytes;
};

std::optional<ReportHeader> parseReportHeader(std::string_view line) {
    constexpr std::string_view totalLabel = ": Total Usage: ";
    const std::size_t at = line.find(MemStatParser::marker);
    if (at == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string_view front = line.substr(0, at);
    const std::string_view back = line.substr(at + MemStatParser::marker.size());
    const std::size_t idEnd = front.rfind(") (");
    const std::size_t idStart = front.rfind(" (", idEnd);
    const std::size_t total = back.rfind(totalLabel);
    if (idEnd == std::string_view::npos || idStart == std::string_view::npos || total == std::string_view::npos) {
        return std::nullopt;
    }
    std::string_view bytes = back.substr(total + totalLabel.size());
    const ReportHeader header{front.substr(0, idStart), parseInteger(front.substr(idStart + 2, idEnd - idStart - 2)),
                              front.substr(idEnd + 3), back.substr(0, total), takeInteger<std::int64_t>(bytes)};
    return header.compileId && header.bytes ? std::optional(header) : std::nullopt;
}

MemStatParser::Indent indentOf(std::string_view line, std::size_t column) {
    const std::size_t blanks = column - withoutLastBlanks(line.substr(0, column)).size();
    return {static_cast<std::uint32_t>(column), static_cast<std::uint32_t>(blanks)};
}

void noteLostRows(RunBuilder& builder) {
    const std::size_t sources = builder.run().sources.size();
    builder.diagnose(sources > 0 ? SourceId(sources - 1) : SourceId(),
                     "Rows of a MemStat report are damaged or missing, so its compilation lacks phases");
}

} // namespace

bool MemStatParser::isCutRow(std::string_view line) {
    return findRowStart(line) != std::string_view::npos && !takeRowFigures(line);
}

bool MemStatParser::read(std::string_view line, RunBuilder& builder) {
    const bool known = (insideBlock() && readBody(line, builder)) || readHeader(line, builder);
    m_foreignLines = known || !insideBlock() ? 0 : m_foreignLines + 1;
    if (m_foreignLines > foreignLinesInReport) {
        noteLostRows(builder);
        m_part = Part::None;
    }
    return known;
}

MaybeInt MemStatParser::compileIdOf(std::string_view line) {
    const std::optional<ReportHeader> header = parseReportHeader(line);
    return header ? header->compileId : std::nullopt;
}

bool MemStatParser::readHeader(std::string_view line, RunBuilder& builder) {
    const std::optional<ReportHeader> header = parseReportHeader(line);
    if (!header) {
        return false;
    }
    if (insideBlock()) {
        noteLostRows(builder);
    }
    const MaybeInt compileId = header->compileId;
    const std::string_view compiler = header->compiler;
    const bool isNew = !builder.findCompilation(*compileId);
    const MethodId method = isNew ? reportedMethod(header->method, builder) : MethodId();
    if (isNew && !method) {
        return false;
    }
    m_compilation = builder.compilation(*compileId);
    Compilation& compilation = builder.run().compilations[m_compilation];
    if (isNew) {
        compilation.method = method;
        compilation.compiler = compiler.ends_with("c1")   ? Compiler::C1
                               : compiler.ends_with("c2") ? Compiler::C2
                                                          : Compiler::Unknown;
        compilation.outcome = header->result == "ok" ? Outcome::Installed : Outcome::Failed;
    }
    compilation.memoryBytes = header->bytes;

    const bool hasTimeline = compiler.ends_with("c2") && compilation.phaseSource != PhaseSource::Nodes;
    m_part = hasTimeline ? Part::Arenas : Part::None;
    m_rowsLost = false;
    m_hasPhases = false;
    m_open.clear();
    m_outside.reset();
    m_lastNodes = {};
    return true;
}

bool MemStatParser::readBody(std::string_view line, RunBuilder& builder) {
    if (const std::optional<Row> row = parseRow(line)) {
        return add(*row, builder);
    }
    const std::string_view text = withoutLastBlanks(line);
    if (text.ends_with(" ---") && !contains(text, "--- A")) {
        if (m_part == Part::Arenas) {
            noteLostRows(builder);
        }
        m_part = Part::None;
    } else if (const std::size_t at = text.ends_with("Nodes") ? text.find("Phase seq. number") : std::string_view::npos;
               at != std::string_view::npos) {
        m_part = Part::Timeline;
        m_margin = indentOf(line, at);
    } else if (text.ends_with(" older entries lost)")) {
        m_rowsLost = true;
    } else {
        const bool isArenaRow = m_part == Part::Arenas && !text.empty() && isDigit(text.back()) && !contains(text, ":");
        return isArenaRow || text.ends_with(" ---");
    }
    return true;
}

/// What stands before the lines may vary in width, as a thread's name does, or be blank at times, as a column is.
MaybeInt MemStatParser::levelAt(Indent indent) const {
    const bool byBlanks = indent.blanks >= m_margin.blanks && indent.blanks - m_margin.blanks <= m_open.size() + 1;
    const std::int64_t level =
        byBlanks ? indent.blanks - m_margin.blanks : std::int64_t{indent.column} - m_margin.column;
    return level >= 0 && level <= std::int64_t{limits::nestingDepth} ? MaybeInt(static_cast<std::int32_t>(level))
                                                                     : std::nullopt;
}

bool MemStatParser::add(const Row& row, RunBuilder& builder) {
    const MaybeInt level = m_part == Part::Timeline ? levelAt(row.indent) : std::nullopt;
    if (level) {
        addRow(row, static_cast<std::size_t>(*level), builder);
        m_foreignLines = 0;
    }
    return bool(level);
}

[[gnu::flatten]] std::optional<MemStatParser::Row> MemStatParser::parseRow(std::string_view line) {
    const std::optional<ChangedFigure> nodes = takeRowFigures(line);
    const std::size_t start = nodes ? findRowStart(line) : std::string_view::npos;
    if (start == std::string_view::npos) {
        return std::nullopt;
    }
    const Indent indent = indentOf(line, start);
    line.remove_prefix(start + 1);
    const MaybeInt number = takeInteger(line);
    takePrefix(line, " (cont.)");
    constexpr std::int64_t most = std::numeric_limits<std::int32_t>::max();
    if (!number || nodes->after > most || nodes->before < 0 || nodes->before > most) {
        return std::nullopt;
    }
    return Row{indent, line.empty() ? unnamedPhase : withoutFirstBlanks(line), *number,
               static_cast<std::int32_t>(nodes->before), static_cast<std::int32_t>(nodes->after)};
}

void MemStatParser::addRow(const Row& row, std::size_t level, RunBuilder& builder) {
    if (const MaybeInt last = std::exchange(m_lastNodes, row.after); last && last != row.before) {
        noteLostRows(builder);
    }
    if (std::exchange(m_rowsLost, false)) {
        addPhase("(earlier phases, not logged)", {}, row.before, builder);
    }
    m_open.resize(std::min(m_open.size(), level));
    if (level == 0) {
        m_outside = m_hasPhases && row.before != row.after ? std::optional(row) : std::nullopt;
        return;
    }
    if (const std::optional<Row> outside = std::exchange(m_outside, std::nullopt)) {
        addPhase(row.name == "parse" ? "(restart)" : "(between phases)", outside->before, outside->after, builder);
    }
    Rows<Phase>& phases = builder.run().phases;
    if (m_open.size() == level && m_open.back().number && m_open.back().number != row.number) {
        m_open.pop_back();
    }
    // A parent whose first row was dropped gets its name when it goes on.
    while (m_open.size() < level) {
        const std::string_view name = m_open.size() + 1 == level ? row.name : unnamedPhase;
        m_open.push_back({addPhase(name, row.before, row.after, builder), {}});
        m_open.back().number = m_open.size() == level ? MaybeInt(row.number) : std::nullopt;
    }
    if (!m_open.back().number) {
        m_open.back().number = row.number;
        phases[m_open.back().id].name = builder.string(row.name);
    }
    for (const OpenPhase& open : m_open) {
        phases[open.id].endLive = row.after;
    }
}

PhaseId MemStatParser::addPhase(std::string_view name, MaybeInt before, std::int32_t after, RunBuilder& builder) {
    Phase phase;
    phase.compilation = m_compilation;
    phase.name = builder.string(name);
    phase.startLive = before;
    phase.endLive = after;
    phase.depth = static_cast<std::uint16_t>(m_open.size());
    builder.run().compilations[m_compilation].phaseSource = PhaseSource::Nodes;
    m_hasPhases = true;
    growLargeTable(builder.run().phases);
    return builder.run().phases.add(phase);
}

} // namespace jitlens
