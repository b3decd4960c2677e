#include "actions/actions.h"

#include <jitlens/model/sharing.h>
#include <jitlens/ui/chart_export.h>
#include <jitlens/ui/job.h>
#include <jitlens/ui/widgets.h>

#include <QFileDialog>
#include <QMenu>

namespace jitlens {
namespace {

/// Writes reports and traces of the open runs, under the window's filter.
class Sharer : public QObject {
public:
    using Save = void (Sharer::*)(const std::filesystem::path&);

    Sharer(Workspace& workspace, QWidget& window) : QObject(&window), m_workspace(workspace), m_window(window) {}

    void addAction(QMenu& menu, const QString& text, const QString& fileName, Save save) {
        QAction* action = menu.addAction(text, this, [this, fileName, save] { askForFile(fileName, save); });
        const auto enable = [this, action] { action->setEnabled(!m_workspace.runs().empty()); };
        connect(&m_workspace, &Workspace::changed, action, enable);
        enable();
    }

    void saveReport(const std::filesystem::path& path) {
        const auto analyse = [runs = m_workspace.runs(), filter = m_workspace.filter()](const std::stop_token& stop) {
            return makeReport(runs, filter, stop);
        };
        // Charts are drawn on the window's thread.
        newJob().start(analyse, [this, path, runs = m_workspace.runs()](const Report& report) {
            try {
                exportReport(report, path, runs);
                announce(path);
            } catch (const std::exception& error) {
                emit m_workspace.failed(toQt(error.what()));
            }
        });
    }

    void saveTrace(const std::filesystem::path& path) {
        const auto write = [path, runs = m_workspace.runs(),
                            filter = m_workspace.filter()](const std::stop_token& /*stop*/) {
            writeFile(path, runs, [&](const TextSink& sink) { writeTrace(runs, filter, sink); });
            return path;
        };
        newJob().start(write, [this](const std::filesystem::path& written) { announce(written); });
    }

private:
    void askForFile(const QString& fileName, Save save) {
        const QString suffix = QFileInfo(fileName).suffix();
        auto* dialog =
            new QFileDialog(&m_window, tr("Export"), {}, QStringLiteral("%1 (*.%2)").arg(suffix.toUpper(), suffix));
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->setDefaultSuffix(suffix);
        dialog->selectFile(fileName);
        connect(dialog, &QFileDialog::fileSelected, this,
                [this, save](const QString& file) { (this->*save)(pathFromQt(file)); });
        dialog->open();
    }

    /// One for each export, so that none supersedes another.
    Job& newJob() { return *m_jobs.emplace_back(std::make_unique<Job>(m_workspace)); }

    void announce(const std::filesystem::path& path) {
        emit m_workspace.announced(tr("Exported %1").arg(pathToQt(path.filename())));
    }

    Workspace& m_workspace;
    QWidget& m_window;
    std::vector<std::unique_ptr<Job>> m_jobs;
};

} // namespace

void addExportActions(QMenu& menu, Workspace& workspace, QWidget& window) {
    auto* sharer = new Sharer(workspace, window);
    sharer->addAction(menu, QObject::tr("&Export Report…"), "report.html", &Sharer::saveReport);
    sharer->addAction(menu, QObject::tr("Export &Trace for Perfetto…"), "trace.json", &Sharer::saveTrace);
}

} // namespace jitlens
