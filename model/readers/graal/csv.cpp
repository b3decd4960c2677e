#include "readers/graal/csv.h"

#include "readers/graal/names.h"
#include "readers/input/text.h"

#include <algorithm>
#include <cmath>

namespace jitlens::graal {
namespace {

bool takeGroupMark(std::string_view& text) {
    constexpr std::array<std::string_view, 7> marks{",", ".", "'", " ", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x99"};
    return std::ranges::any_of(
        marks, [&text](std::string_view mark) { return text.size() >= mark.size() + 3 && takePrefix(text, mark); });
}

} // namespace

void CsvRow::split(std::string_view line, char separator) {
    // A spreadsheet that took the commas of a parameter list for separators pads the other rows with them.
    while (line.ends_with(',')) {
        line.remove_suffix(1);
    }
    m_size = 0;
    while (m_size < maxFields && !line.empty()) {
        line.remove_prefix(std::min(line.size(), line.find_first_not_of(' ')));
        if (line.starts_with('"')) {
            m_fields[m_size] = takeQuoted(line, m_unquoted[m_size]);
            takeUntil(line, separator);
        } else {
            m_fields[m_size] = trimmed(takeUntil(line, separator));
        }
        m_size += m_fields[m_size].empty() ? 0 : 1;
    }
}

std::string_view CsvRow::takeQuoted(std::string_view& line, std::string& text) {
    text.clear();
    std::size_t at = 1;
    for (; at < line.size(); ++at) {
        const char next = at + 1 < line.size() ? line[at + 1] : '\0';
        if ((line[at] == '\\' && (next == '"' || next == '\\')) || (line[at] == '"' && next == '"')) {
            ++at;
        } else if (line[at] == '"') {
            break;
        }
        text += line[at];
    }
    line.remove_prefix(std::min(line.size(), at + 1));
    // JDK 11 quotes a metric's name twice over.
    const bool twice = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
    return twice ? std::string_view(text).substr(1, text.size() - 2) : text;
}

Maybe<double> parseCsvNumber(std::string_view text) {
    if (const MaybeLong whole = parseInteger<std::int64_t>(text)) {
        return static_cast<double>(*whole);
    }
    std::string_view rest = text;
    std::string digits;
    if (takeInteger<std::int64_t>(rest)) {
        digits = text.substr(0, text.size() - rest.size());
        for (; takeGroupMark(rest); rest.remove_prefix(3)) {
            digits += rest.substr(0, 3);
        }
    }
    if (const MaybeLong grouped = parseInteger<std::int64_t>(digits); grouped && rest.empty()) {
        return static_cast<double>(*grouped);
    }
    const Maybe<double> real = parseReal(text);
    return real && std::abs(*real) < 1e19 && std::floor(*real) == *real ? real : std::nullopt;
}

std::optional<TotalRow> TotalRow::parse(const CsvRow& row, bool scoped) {
    const std::size_t first = scoped ? 1 : 0;
    const Maybe<double> value = parseCsvNumber(row[first + 1]);
    const std::optional<Unit> unit = unitNamed(row[first + 2]);
    if (row.size() > first + 3 || row[first].empty() || isDigit(row[first].front()) || !value || !unit) {
        return {};
    }
    // "Summary" is no scope, but the title of the values of all scopes together.
    return TotalRow{scoped && row[0] != "Summary" ? row[0] : "", row[first], *value, *unit};
}

} // namespace jitlens::graal
