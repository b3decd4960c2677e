#pragma once

#include "tables/row_view.h"

namespace jitlens {

/// Gives a view its context menus and their keys: copying, export, and the choice of columns.
void addRowActions(RowView& view, const TableModel& model, Workspace& workspace);

} // namespace jitlens
