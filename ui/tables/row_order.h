#pragma once

#include <jitlens/model/table.h>

// Sorting and searching the rows of a table. Each distinct text is compared once, however many rows hold it.
namespace jitlens {

/// The rows by a column's values, ties in the table's order and what was not recorded last in either direction.
std::vector<std::uint32_t> sortedRows(const Column& column, std::size_t rowCount, bool descending);

/// For each row, whether a text cell holds `text` in any case, or a cell of an id column equals it.
std::vector<bool> rowsContaining(const Table& table, std::string_view text);

/// The same table with these rows, in this order, and flat.
Table withRows(Table table, std::vector<std::uint32_t> chosen);

} // namespace jitlens
