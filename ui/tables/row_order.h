#pragma once

#include <jitlens/model/table.h>

// Sorting and searching the rows of a table. Each distinct text is compared once, however many rows hold it.
namespace jitlens {

/// The column with this key, which the table must have.
template <class AnyTable>
auto& columnOf(AnyTable& table, std::string_view key) {
    return table.columns.at(std::ranges::find(table.columns, key, &Column::key) - table.columns.begin());
}

/// 0, 1, 2 and so on.
std::vector<std::uint32_t> firstRows(std::size_t count);

/// Orders rows by a column's values. Ties stay as they were, and what was not recorded comes last in either direction.
void sortRows(const Column& column, std::span<std::uint32_t> rows, bool descending);

/// For each row, whether a text cell holds `text` in any case, or a cell of an id column equals it.
std::vector<bool> rowsContaining(const Table& table, std::string_view text);

/// The same table with these rows, in this order, and flat.
Table withRows(Table table, std::vector<std::uint32_t> chosen);

} // namespace jitlens
