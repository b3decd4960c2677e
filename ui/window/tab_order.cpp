#include "window/tab_order.h"
#include "charts/chart_canvas.h"

#include <jitlens/ui/widgets.h>

#include <QApplication>
#include <QKeyEvent>

#include <algorithm>

namespace jitlens {
namespace {

/// Row by row, each from the left.
QWidgetList childrenInReadingOrder(const QWidget& parent) {
    QWidgetList children = parent.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    children.removeIf(
        [](const QWidget* child) { return child->isWindow() || !child->isVisible() || !child->isEnabled(); });
    std::stable_sort(children.begin(), children.end(),
                     [](const QWidget* a, const QWidget* b) { return a->y() < b->y(); });
    for (auto row = children.begin(); row != children.end();) {
        const int middle = (*row)->geometry().center().y();
        const auto next =
            std::find_if(row + 1, children.end(), [middle](const QWidget* each) { return each->y() > middle; });
        std::stable_sort(row, next, [](const QWidget* a, const QWidget* b) { return a->x() < b->x(); });
        row = next;
    }
    return children;
}

void addTabStops(const QWidget& parent, QWidgetList& stops) {
    for (QWidget* child : childrenInReadingOrder(parent)) {
        if ((child->focusPolicy() & Qt::TabFocus) != 0 && child->focusProxy() == nullptr) {
            stops.push_back(child);
        }
        addTabStops(*child, stops);
    }
}

bool isPane(const QWidget* stop) {
    return stop->inherits("QAbstractItemView") || stop->inherits("QPlainTextEdit") ||
           qobject_cast<const ChartCanvas*>(stop) != nullptr;
}

class TabOrder : public QObject {
public:
    explicit TabOrder(QWidget& window) : QObject(&window), m_window(window) {}

protected:
    bool eventFilter(QObject* target, QEvent* event) override {
        if (event->type() != QEvent::KeyPress || target != m_window.focusWidget()) {
            return false;
        }
        const auto& press = static_cast<const QKeyEvent&>(*event);
        const bool isTab = press.key() == Qt::Key_Tab || press.key() == Qt::Key_Backtab;
        return (isTab || press.key() == Qt::Key_F6) &&
               !press.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier) &&
               moveFocus(press.key() == Qt::Key_Backtab || press.modifiers().testFlag(Qt::ShiftModifier), !isTab);
    }

private:
    bool moveFocus(bool backwards, bool panesOnly) {
        QWidgetList stops;
        addTabStops(m_window, stops);
        stops.removeIf(
            [&](const QWidget* stop) { return panesOnly && !isPane(stop) && stop != m_window.focusWidget(); });
        const qsizetype current = stops.indexOf(m_window.focusWidget());
        if (current < 0) {
            return false;
        }
        QWidget* next = stops[(current + (backwards ? stops.size() - 1 : 1)) % stops.size()];
        m_window.setAttribute(Qt::WA_KeyboardFocusChange);
        next->setFocus(backwards ? Qt::BacktabFocusReason : Qt::TabFocusReason);
        scrollIntoView(*next, next->rect());
        return true;
    }

    QWidget& m_window;
};

} // namespace

void tabInReadingOrder(QWidget& window) {
    QApplication::instance()->installEventFilter(new TabOrder(window));
}

} // namespace jitlens
