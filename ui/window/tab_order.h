#pragma once

class QWidget;

namespace jitlens {

/// Makes Tab go through the window's controls as they stand on the screen, and F6 through its lists and charts. Qt goes
/// by the order in which they were made, and pages make theirs as the data arrives.
void tabInReadingOrder(QWidget& window);

} // namespace jitlens
