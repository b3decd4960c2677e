#pragma once

#include <jitlens/model/query.h>

#include <functional>
#include <variant>

namespace jitlens {

/// One value of a table; `std::monostate` is "not recorded". A view points into the run or at a literal.
struct Cell : std::variant<std::monostate, bool, std::int64_t, double, std::string_view, std::string> {
    Cell() = default;
    Cell(std::nullopt_t /*none*/) {}
    template <std::integral T>
    Cell(T value) : variant(static_cast<std::conditional_t<std::is_same_v<T, bool>, bool, std::int64_t>>(value)) {}
    Cell(double value) : variant(value) {}
    Cell(Millis value) : variant(value.count()) {}
    template <class T>
    Cell(Maybe<T> value) : Cell(value ? Cell(*value) : Cell()) {}
    /// Empty text is "not recorded", as are the string and the method that an empty id names.
    Cell(std::string_view text) : variant(text.empty() ? variant() : variant(text)) {}
    Cell(const char* text) : Cell(std::string_view(text)) {}
    Cell(std::string text) : variant(text.empty() ? variant() : variant(std::move(text))) {}
    Cell(Tier tier) : Cell(tier == Tier::Unknown ? Cell() : Cell(static_cast<int>(tier))) {}

    bool recorded() const { return index() != 0; }
    /// None unless it holds a number.
    std::optional<double> number() const;
    /// Empty unless it holds text.
    std::string_view text() const;
};

/// How a column is shown to people. Text, CSV and JSON always have every column.
enum class ColumnStyle : std::uint8_t {
    Plain,
    Method,  ///< a full method name, which may be shortened from its package
    Cost,    ///< a number with a bar beside it
    Verdict, ///< the name of a Verdict, in its colour
    Tier,    ///< a tier's number, in its colour
    Prose,   ///< sentences, which may wrap
    Hidden,  ///< left out of the window and the report
};

struct Column {
    std::string key;   ///< the public name in CSV and JSON
    std::string title; ///< for people
    std::function<Cell(std::size_t row)> cell;
    Unit unit = Unit::None;
    ColumnStyle style = ColumnStyle::Plain;
    std::string help; ///< the term in plain words, for a tooltip
};

/// The one definition that the window, text, CSV, JSON and HTML render. Cells are computed when asked for, from any
/// thread, so the run must outlive the table. The columns are the same whatever the run holds.
struct Table {
    std::string title;
    std::vector<Column> columns;
    std::size_t rowCount = 0;
    std::function<Place(std::size_t row)> place; ///< optional
    /// Optional. Makes the rows a tree, listed parent first; the top is 0.
    std::function<int(std::size_t row)> depth;
    std::string note; ///< a caveat or an inference to show with the rows, or why there are none
    std::optional<NotRecorded> notRecorded;
};

/// Builds a table from a list of values, one for each row.
template <class Row>
class TableBuilder {
public:
    TableBuilder(std::string title, std::vector<Row> rows)
        : m_rows(std::make_shared<const std::vector<Row>>(std::move(rows))) {
        m_table.title = std::move(title);
        m_table.rowCount = m_rows->size();
    }

    /// `read` is a function of the row, or a pointer to one of its members.
    template <class Read>
    TableBuilder& column(std::string key, std::string title, Read read, Unit unit = Unit::None,
                         ColumnStyle style = ColumnStyle::Plain) {
        m_table.columns.push_back({std::move(key), std::move(title), byIndex<Cell>(std::move(read)), unit, style, {}});
        return *this;
    }
    /// Explains the column just added.
    TableBuilder& help(std::string text) {
        m_table.columns.back().help = std::move(text);
        return *this;
    }
    template <class Read>
    TableBuilder& place(Read read) {
        m_table.place = byIndex<Place>(std::move(read));
        return *this;
    }
    template <class Read>
    TableBuilder& depth(Read read) {
        m_table.depth = byIndex<int>(std::move(read));
        return *this;
    }
    TableBuilder& notRecordedUnless(bool recorded, NotRecorded why) {
        if (!recorded) {
            m_table.notRecorded = std::move(why);
        }
        return *this;
    }
    Table build() { return std::move(m_table); }

private:
    template <class Result, class Read>
    std::function<Result(std::size_t)> byIndex(Read read) const {
        return [rows = m_rows, read = std::move(read)](std::size_t row) -> Result {
            return std::invoke(read, (*rows)[row]);
        };
    }

    std::shared_ptr<const std::vector<Row>> m_rows;
    Table m_table;
};

/// For people: a dash where nothing was recorded, grouped digits and a readable unit.
std::string displayText(const Cell& cell, Unit unit);

} // namespace jitlens
