#pragma once

class QWidget;

namespace jitlens {

/// Makes Shift+F1 show the tooltip of the control that has the focus, unless that has an answer of its own.
void showToolTipsByKey(QWidget& window);

} // namespace jitlens
