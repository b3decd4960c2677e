#include "window/divider_keys.h"

#include <QMenu>
#include <QSplitter>

#include <algorithm>
#include <numeric>
#include <vector>

namespace jitlens {
namespace {

/// Moves the divider after this part, or before it if it is the last on show. False if it is the only one.
bool moveDividerOf(QSplitter& splitter, int part, int pixels) {
    std::vector<int> shown(splitter.count());
    std::iota(shown.begin(), shown.end(), 0);
    std::erase_if(shown, [&splitter](int each) { return splitter.widget(each)->isHidden(); });
    if (shown.size() < 2) {
        return false;
    }
    const auto before = std::min(std::ranges::find(shown, part), shown.end() - 2);
    const int after = *(before + 1);
    QList<int> sizes = splitter.sizes();
    pixels = std::clamp(pixels, 1 - sizes[*before], sizes[after] - 1);
    sizes[*before] += pixels;
    sizes[after] -= pixels;
    splitter.setSizes(sizes);
    // As after a drag, so that the position is remembered.
    const QPoint position = splitter.handle(after)->pos();
    emit splitter.splitterMoved(splitter.orientation() == Qt::Horizontal ? position.x() : position.y(), after);
    return true;
}

void moveNearestDivider(const QWidget& window, Qt::Orientation orientation, int step) {
    const int pixels = step * 2 * window.fontMetrics().height();
    for (QWidget* part = window.focusWidget(); part != nullptr; part = part->parentWidget()) {
        auto* splitter = qobject_cast<QSplitter*>(part->parentWidget());
        if (splitter != nullptr && splitter->orientation() == orientation &&
            moveDividerOf(*splitter, splitter->indexOf(part), pixels)) {
            return;
        }
    }
}

} // namespace

void addDividerActions(QMenu& menu, QWidget& window) {
    const auto add = [&](const QString& text, Qt::Key key, Qt::Orientation orientation, int step) {
        menu.addAction(text, Qt::ALT | Qt::SHIFT | key, &window,
                       [&window, orientation, step] { moveNearestDivider(window, orientation, step); });
    };
    add("&Left", Qt::Key_Left, Qt::Horizontal, -1);
    add("&Right", Qt::Key_Right, Qt::Horizontal, 1);
    add("&Up", Qt::Key_Up, Qt::Vertical, -1);
    add("&Down", Qt::Key_Down, Qt::Vertical, 1);
}

} // namespace jitlens
