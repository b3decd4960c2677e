#include "widgets/saving.h"

#include <jitlens/ui/job.h>
#include <jitlens/ui/widgets.h>

#include <QFileDialog>

namespace jitlens {

void saveAs(Workspace& workspace, QWidget& parent, const QString& title, const QString& suggestedName,
            std::function<void(const std::filesystem::path&)> write) {
    const QString suffix = QFileInfo(suggestedName).suffix();
    auto* dialog = new QFileDialog(parent.window(), title, {}, QString("%1 (*.%2)").arg(suffix.toUpper(), suffix));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile(suggestedName);
    QObject::connect(dialog, &QFileDialog::fileSelected, &workspace,
                     [&workspace, write = std::move(write)](const QString& file) {
                         Job::runToEnd(workspace, [write, file] {
                             write(pathFromQt(file));
                             return QString("Saved " + QFileInfo(file).fileName());
                         });
                     });
    dialog->open();
}

} // namespace jitlens
