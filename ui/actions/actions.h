#pragma once

#include <jitlens/ui/workspace.h>

#include <QAction>

class QMenu;
class QWidget;

namespace jitlens {

/// Keeps the action enabled exactly while the condition, which may change only with the workspace, holds.
template <class Condition>
void enableWhile(QAction* action, const Workspace& workspace, Condition holds) {
    action->setEnabled(holds());
    QObject::connect(&workspace, &Workspace::changed, action, [action, holds] { action->setEnabled(holds()); });
}

// Each adds its entries to the File menu. `window` is the parent of their dialogs and of whatever they keep.

void addRecordActions(QMenu& menu, Workspace& workspace, QWidget& window);
void addFollowActions(QMenu& menu, Workspace& workspace, QWidget& window);

void addExportActions(QMenu& menu, Workspace& workspace, QWidget& window);

} // namespace jitlens
