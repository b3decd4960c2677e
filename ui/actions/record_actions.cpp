#include "actions/actions.h"
#include "actions/record_dialog.h"

#include <QMenu>

namespace jitlens {

void addRecordActions(QMenu& menu, Workspace& workspace, QWidget& window) {
    QAction* const action = menu.addAction("Recor&d…");
    action->setObjectName("record");
    action->setShortcut(QKeySequence("Ctrl+Shift+R"));
    QObject::connect(action, &QAction::triggered, &window, [&workspace, &window] {
        auto* dialog = window.findChild<RecordDialog*>();
        dialog = dialog != nullptr ? dialog : new RecordDialog(workspace, &window);
        dialog->show();
        dialog->activateWindow();
    });
}

} // namespace jitlens
