#pragma once

class QMenu;
class QWidget;

namespace jitlens {

/// Adds the actions that move the divider nearest to the window's focus, in each direction.
void addDividerActions(QMenu& menu, QWidget& window);

} // namespace jitlens
