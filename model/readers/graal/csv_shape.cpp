#include "readers/graal/csv_shape.h"

#include "readers/graal/names.h"
#include "readers/input/text.h"
#include "readers/lines/clean_line.h"

#include <algorithm>

namespace jitlens::graal {
namespace {

bool looksLikeGraalMetric(std::string_view name) {
    return isPaired(name) || name.starts_with("PhaseNodes_") || name.starts_with("PhaseCount_") ||
           name.starts_with("Inlining") || name == "BytecodesParsed" || name == "FinalNodeCount" ||
           name == "CompiledBytecodes" || name == "InstalledCodeSize";
}

/// Any table of names and numbers has the shape of the run-wide formats, so these need more.
bool provesGraal(const CsvRow& row, CsvShape shape, std::string_view line) {
    switch (shape) {
    case CsvShape::MetricsFile: return row[0] == "null" || contains(row[0], "(") || contains(row[3], "Compilation-");
    case CsvShape::MethodMetrics: return contains(row[0], "(");
    case CsvShape::DebugValues:
        return looksLikeGraalMetric(row[1]) || row[0] == "Summary" || row[0].starts_with("Global.");
    default:
        return looksLikeGraalMetric(row[0]) ||
               (line.ends_with(';') && row[0].front() >= 'A' && row[0].front() <= 'Z' && !contains(row[0], " "));
    }
}

std::optional<CsvLayout> detectWith(std::string_view head, char separator) {
    constexpr int mostLinesAbove = 8;
    constexpr int mostRowsSampled = 400;
    CsvRow row;
    std::string scratch;
    CsvShape found = CsvShape::None;
    int fitting = 0;
    int other = 0;
    bool proven = false;
    while (!head.empty() && other <= mostLinesAbove && fitting < mostRowsSampled &&
           !(proven && fitting > mostLinesAbove)) {
        const std::size_t end = std::min(head.find_first_of("\r\n"), head.size());
        const std::string_view line = trimmed(cleanLine(head.substr(0, end), scratch));
        head.remove_prefix(std::min(end + 1, head.size()));
        if (line == "<DebugValues>") {
            return {}; // captured output, which may hold other formats too
        }
        row.split(line, separator);
        const CsvShape shape = shapeOf(row);
        if (shape != CsvShape::None && (found == CsvShape::None || shape == found)) {
            found = shape;
            ++fitting;
            proven = proven || provesGraal(row, shape, line);
        } else if (row.size() > 0) {
            ++other;
        }
    }
    return proven && other <= mostLinesAbove ? std::optional(CsvLayout{found, separator}) : std::nullopt;
}

} // namespace

CsvShape shapeOf(const CsvRow& row) {
    if (row.size() == 6 || row.size() == 7) {
        if (!parseCsvNumber(row[1]) || !parseCsvNumber(row[2]) || row[3].empty() || row[4].empty() ||
            !parseCsvNumber(row[5]) || !unitNamed(row[6])) {
            return CsvShape::None;
        }
        if (!parseCsvNumber(row[3])) {
            return CsvShape::MetricsFile;
        }
        return row.size() == 6 ? CsvShape::MethodMetrics : CsvShape::None;
    }
    if (TotalRow::parse(row, true)) {
        return CsvShape::DebugValues;
    }
    return TotalRow::parse(row, false) ? CsvShape::Aggregated : CsvShape::None;
}

std::optional<CsvLayout> detectCsvLayout(std::string_view head) {
    for (const char separator : {';', '\t', ',', '|'}) {
        if (const std::optional<CsvLayout> layout = detectWith(head, separator)) {
            return layout;
        }
    }
    return {};
}

} // namespace jitlens::graal
