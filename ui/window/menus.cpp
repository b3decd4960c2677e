#include "window/menus.h"

#include "actions/actions.h"
#include "window/files.h"
#include "window/welcome.h"

#include <jitlens/ui/widgets.h>

#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QVBoxLayout>

namespace jitlens {
namespace {

void listInputs(QMenu& menu, const QFileInfoList& inputs, Workspace& workspace) {
    menu.clear();
    menu.setToolTipsVisible(true);
    for (const QFileInfo& input : inputs) {
        menu.addAction(input.fileName().replace('&', "&&"), &workspace,
                       [&workspace, input] { workspace.open({pathFromQt(input.filePath())}); })
            ->setToolTip(plainToolTip(input.absoluteFilePath()));
    }
}

void addOpenActions(QMenu& menu, Workspace& workspace, QWidget& window) {
    menu.addAction("&Open…", QKeySequence::Open, &window, [&] { askForFiles(workspace, window); });
    menu.addAction("Open &Folder…", Qt::CTRL | Qt::SHIFT | Qt::Key_O, &window,
                   [&] { askForFolder(workspace, window); });
    QMenu* recent = menu.addMenu("Open &Recent");
    QMenu* examples = menu.addMenu("Open an E&xample");
    QObject::connect(&menu, &QMenu::aboutToShow, &window, [&workspace, recent, examples] {
        listInputs(*recent, recentInputs(), workspace);
        recent->setEnabled(!recent->isEmpty());
        recent->addSeparator();
        recent->addAction("Clear This List", recent, forgetRecentInputs);
        listInputs(*examples, exampleInputs(), workspace);
        examples->setEnabled(!examples->isEmpty());
    });
}

void addCloseActions(QMenu& menu, Workspace& workspace, QWidget& window) {
    QAction* one = menu.addAction("&Close Run", Qt::CTRL | Qt::Key_W, &window,
                                  [&workspace] { workspace.closeRuns(std::array{workspace.selection().run}); });
    QAction* all = menu.addAction("Close &All Runs", Qt::CTRL | Qt::SHIFT | Qt::Key_W, &window, [&workspace] {
        std::vector<const Run*> runs;
        for (const LabelledRun& each : workspace.runs()) {
            runs.push_back(each.run.get());
        }
        workspace.closeRuns(runs);
    });
    for (QAction* action : {one, all}) {
        enableWhile(action, workspace, [&workspace] { return !workspace.runs().empty(); });
    }
    menu.addAction("&Quit", Qt::CTRL | Qt::Key_Q, &window, &QWidget::close)->setMenuRole(QAction::QuitRole);
}

void showRecordingHelp(QWidget& window) {
    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("How to record a log");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QBoxLayout* layout = makePageLayout(dialog);
    layout->addWidget(makeRecordingHelp());
    layout->addWidget(buttons);
    dialog->resize(700, dialog->heightForWidth(700));
    dialog->show();
}

} // namespace

void addFileMenu(QMainWindow& window, Workspace& workspace) {
    QMenu& menu = *window.menuBar()->addMenu("&File");
    menu.setToolTipsVisible(true);
    addOpenActions(menu, workspace, window);
    menu.addSeparator();
    addRecordActions(menu, workspace, window);
    addFollowActions(menu, workspace, window);
    menu.addSeparator();

    addExportActions(menu, workspace, window);
    menu.addSeparator();
    addCloseActions(menu, workspace, window);
}

void addHelpMenu(QMainWindow& window) {
    QMenu& menu = *window.menuBar()->addMenu("&Help");
    menu.addAction("How to &Record a Log", QKeySequence::HelpContents, &window,
                   [&window] { showRecordingHelp(window); });
    menu.addAction("&About jitlens", &window, [&window] {
        QMessageBox::about(&window, "About jitlens",
                           "jitlens " + QApplication::applicationVersion() +
                               "\nShows what a JVM's compilers did, from their logs.\n\nBuilt with Qt " + qVersion() +
                               '.');
    });
}

} // namespace jitlens
