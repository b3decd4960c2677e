#include "window/tool_tip_key.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QKeyEvent>

namespace jitlens {
namespace {

class ToolTipKey : public QObject {
public:
    explicit ToolTipKey(QWidget& window) : QObject(&window), m_window(window) {}

protected:
    bool eventFilter(QObject* /*window*/, QEvent* event) override {
        QWidget* target = m_window.focusWidget();
        if (event->type() != QEvent::KeyPress || target == nullptr ||
            static_cast<QKeyEvent*>(event)->keyCombination() != (Qt::SHIFT | Qt::Key_F1)) {
            return false;
        }
        QPoint point = target->rect().center();
        if (const auto* view = qobject_cast<QAbstractItemView*>(target)) {
            point = view->visualRect(view->currentIndex()).center();
            target = view->viewport();
        }
        QHelpEvent help(QEvent::ToolTip, point, target->mapToGlobal(point));
        QApplication::sendEvent(target, &help);
        return true;
    }

private:
    QWidget& m_window;
};

} // namespace

void showToolTipsByKey(QWidget& window) {
    window.installEventFilter(new ToolTipKey(window));
}

} // namespace jitlens
