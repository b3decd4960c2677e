#include "actions/actions.h"

#include <jitlens/model/snapshot.h>
#include <jitlens/ui/job.h>
#include <jitlens/ui/widgets.h>

#include <QFileDialog>
#include <QMenu>

namespace jitlens {
namespace {

void saveInBackground(Workspace& workspace, QWidget& window, const std::filesystem::path& path) {
    // A job of its own, kept as long as the window, as one save must not supersede another.
    const auto job = std::make_shared<Job>(workspace);
    QObject::connect(&window, &QObject::destroyed, [job] { job->cancel(); });
    const auto save = [path, runs = workspace.runs()](const std::stop_token& /*stop*/) {
        saveSnapshot(path, runs);
        return formatCount(std::ssize(runs), "run");
    };
    job->start(save, [&workspace, path](const std::string& runs) {
        emit workspace.announced(QObject::tr("Saved %1 in %2").arg(toQt(runs), pathToQt(path.filename())));
    });
}

void askForSnapshotFile(Workspace& workspace, QWidget& window) {
    auto* dialog = new QFileDialog(&window, QObject::tr("Save all open runs as a snapshot"), {},
                                   QObject::tr("jitlens snapshots (*%1)").arg(toQt(snapshotSuffix)));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(toQt(snapshotSuffix));
    QObject::connect(dialog, &QFileDialog::fileSelected, &window, [&workspace, &window](const QString& file) {
        saveInBackground(workspace, window, pathFromQt(file));
    });
    dialog->open();
}

} // namespace

void addSnapshotActions(QMenu& menu, Workspace& workspace, QWidget& window) {
    QAction* save = menu.addAction(QObject::tr("&Save Snapshot…"), QKeySequence::Save, &window,
                                   [&workspace, &window] { askForSnapshotFile(workspace, window); });
    save->setEnabled(!workspace.runs().empty());
    QObject::connect(&workspace, &Workspace::changed, save,
                     [save, &workspace] { save->setEnabled(!workspace.runs().empty()); });
}

} // namespace jitlens
