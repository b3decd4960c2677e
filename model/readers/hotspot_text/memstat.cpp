#include "readers/hotspot_text/memstat.h"

#include "readers/input/text.h"
#include "readers/limits.h"

namespace jitlens {
namespace {

/// Other threads print into a report. After this many of their lines in a row, it was cut off.
constexpr int foreignLinesInReport = 200;

/// Removes "VALUE (CHANGE)" from the end of a row.
std::optional<std::pair<std::int64_t, std::int64_t>> takeLastFigure(std::string_view& text) {
    const std::size_t open = text.rfind(" (");
    if (open == std::string_view::npos || !text.ends_with(')')) {
        return std::nullopt;
    }
    std::string_view changeText = text.substr(open + 2, text.size() - open - 3);
    takePrefix(changeText, "+");
    const std::size_t start = text.find_last_not_of("0123456789", open - 1) + 1;
    const MaybeLong value = parseInteger<std::int64_t>(text.substr(start, open - start));
    const MaybeLong change = parseInteger<std::int64_t>(changeText);
    if (!value || !change) {
        return std::nullopt;
    }
    text = trimmed(text.substr(0, start));
    return std::pair(*value, *change);
}

/// From "java/lang/String::length(()I)".
MethodId reportedMethod(std::string_view text, RunBuilder& builder) {
    const std::size_t colons = text.find("::");
    const std::size_t open = text.rfind("((");
    if (colons == std::string_view::npos || open == std::string_view::npos || open < colons || !text.ends_with(')')) {
        return {};
    }
    std::string holder = decodeJvmName(text.substr(0, colons));
    // A hidden class's symbol has a plus where every other output has a slash.
    if (const std::size_t address = holder.rfind("+0x"); address != std::string::npos) {
        holder[address] = '/';
    }
    return builder.method(holder, decodeJvmName(text.substr(colons + 2, open - colons - 2)),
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

} // namespace

bool MemStatParser::read(std::string_view line, RunBuilder& builder) {
    const bool known = (insideBlock() && readBody(line, builder)) || readHeader(line, builder);
    m_foreignLines = known || !insideBlock() ? 0 : m_foreignLines + 1;
    if (m_foreignLines > foreignLinesInReport) {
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
    return true;
}

bool MemStatParser::readBody(std::string_view line, RunBuilder& builder) {
    const std::string_view text = trimmed(line);
    if (m_part == Part::Timeline) {
        if (const std::optional<Row> row = parseRow(line)) {
            addRow(*row, builder);
            return true;
        }
    }
    if (text == "---") {
        m_part = Part::None;
    } else if (text.starts_with("Phase seq. number")) {
        m_part = Part::Timeline;
        m_margin = line.find('P');
    } else if (text.ends_with(" older entries lost)")) {
        m_rowsLost = true;
    } else {
        return text.starts_with("--- A");
    }
    return true;
}

// "  <2 (cont.)      optimizer    331216 (+0)     258 (-46)"
std::optional<MemStatParser::Row> MemStatParser::parseRow(std::string_view line) const {
    std::string_view text = trimmedFront(line);
    const std::size_t indent = line.size() - text.size();
    if (indent < m_margin || indent - m_margin > limits::nestingDepth ||
        !(takePrefix(text, ">") || takePrefix(text, "<"))) {
        return std::nullopt;
    }
    const MaybeInt number = takeInteger(text);
    takePrefix(text, " (cont.)");
    text = trimmed(text.substr(0, text.find("significant temporary peak")));
    const auto nodes = takeLastFigure(text);
    constexpr std::int64_t most = std::numeric_limits<std::int32_t>::max();
    if (!number || !nodes || !takeLastFigure(text) || text.empty() || nodes->first > most ||
        nodes->second > nodes->first || nodes->second < nodes->first - most) {
        return std::nullopt;
    }
    return Row{indent - m_margin, *number, text, static_cast<std::int32_t>(nodes->first - nodes->second),
               static_cast<std::int32_t>(nodes->first)};
}

void MemStatParser::addRow(const Row& row, RunBuilder& builder) {
    if (std::exchange(m_rowsLost, false)) {
        addPhase("(earlier phases, not logged)", {}, row.before, builder);
    }
    m_open.resize(std::min(m_open.size(), row.level));
    if (row.level == 0) {
        m_outside = m_hasPhases && row.before != row.after ? std::optional(row) : std::nullopt;
        return;
    }
    if (const std::optional<Row> outside = std::exchange(m_outside, std::nullopt)) {
        addPhase(row.name == "parse" ? "(restart)" : "(between phases)", outside->before, outside->after, builder);
    }
    Rows<Phase>& phases = builder.run().phases;
    if (m_open.size() == row.level && m_open.back().number && m_open.back().number != row.number) {
        m_open.pop_back();
    }
    // A parent whose first row was dropped gets its name when it goes on.
    while (m_open.size() < row.level) {
        const std::string_view name = m_open.size() + 1 == row.level ? row.name : "(unnamed)";
        m_open.push_back({addPhase(name, row.before, row.after, builder), {}});
        m_open.back().number = m_open.size() == row.level ? MaybeInt(row.number) : std::nullopt;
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
    return builder.run().phases.add(phase);
}

} // namespace jitlens
