#pragma once

#include <jitlens/model/table.h>

namespace jitlens {

/// Appends a number or a truth value as programs read it. False, with nothing appended, for any other cell.
bool appendLiteral(std::string& out, const Cell& cell);

/// Appends a cell as a CSV field. Text that a spreadsheet would run as a formula gets an apostrophe in front.
void appendCsv(std::string& out, const Cell& cell);

} // namespace jitlens
