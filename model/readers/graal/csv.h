#pragma once

#include <jitlens/model/units.h>

#include <array>

namespace jitlens::graal {

/// One line of CSV as Graal writes it, with backslash escapes, or as a spreadsheet does, with doubled quotes.
class CsvRow {
public:
    /// The fields last until the next call, and no longer than the line.
    void split(std::string_view line, char separator);

    /// Empty fields are left out: in Graal's rows only the last can be one.
    std::size_t size() const { return m_size; }
    /// Empty past the end.
    std::string_view operator[](std::size_t field) const { return field < m_size ? m_fields[field] : ""; }

private:
    std::string_view takeQuoted(std::string_view& line, std::string& text);

    /// One more than any of Graal's rows has, so that a longer row fits none.
    static constexpr std::size_t maxFields = 8;
    std::array<std::string_view, maxFields> m_fields;
    std::array<std::string, maxFields> m_unquoted;
    std::size_t m_size = 0;
};

/// A whole number, also as a spreadsheet shows it: "1,234,567", "1234567.00" or "1.23457E+06".
Maybe<double> parseCsvNumber(std::string_view text);

/// A row of run-wide values: `metric;value;unit`, after the scope's path in DebugValues.
struct TotalRow {
    std::string_view scope;
    std::string_view metric;
    double value = 0;
    Unit unit = Unit::Count;

    static std::optional<TotalRow> parse(const CsvRow& row, bool scoped);
};

} // namespace jitlens::graal
