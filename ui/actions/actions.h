#pragma once

#include <jitlens/ui/workspace.h>

class QMenu;
class QWidget;

// Each adds its entries to the File menu. `window` is the parent of their dialogs and of whatever they keep.
namespace jitlens {

void addRecordActions(QMenu& menu, Workspace& workspace, QWidget& window);
void addFollowActions(QMenu& menu, Workspace& workspace, QWidget& window);
void addSnapshotActions(QMenu& menu, Workspace& workspace, QWidget& window);
void addExportActions(QMenu& menu, Workspace& workspace, QWidget& window);

} // namespace jitlens
