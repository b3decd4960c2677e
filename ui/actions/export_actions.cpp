#include "actions/actions.h"
#include "widgets/saving.h"

#include <jitlens/model/sharing.h>
#include <jitlens/model/snapshot.h>
#include <jitlens/ui/chart_export.h>
#include <jitlens/ui/job.h>
#include <jitlens/ui/widgets.h>

#include <QMenu>

namespace jitlens {
namespace {

void askForSnapshot(Workspace& workspace, QWidget& window) {
    saveAs(workspace, window, "Save all open runs as a snapshot", "runs" + toQt(snapshotSuffix),
           [runs = workspace.runs()](const std::filesystem::path& path) { saveSnapshot(path, runs); });
}

void askForReport(Workspace& workspace, QWidget& window) {
    // Qt Charts draws only on the window's thread, which answers the user between one chart and the next.
    const auto drawSvg = [&workspace](const Chart& chart) {
        QByteArray svg;
        Job::onWindowThread(workspace, [&] { svg = chartBytes(chart, ChartFormat::Svg); });
        return svg.toStdString();
    };
    saveAs(workspace, window, "Export a report", "report.html",
           [drawSvg, runs = workspace.runs(), filter = workspace.filter()](const std::filesystem::path& path) {
               const Report report = makeReport(runs, filter);
               writeFile(path, runs, [&](const TextSink& sink) { writeHtml(report, drawSvg, sink); });
           });
}

void askForTrace(Workspace& workspace, QWidget& window) {
    saveAs(workspace, window, "Export a trace", "trace.json",
           [runs = workspace.runs(), filter = workspace.filter()](const std::filesystem::path& path) {
               writeFile(path, runs, [&](const TextSink& sink) { writeTrace(runs, filter, sink); });
           });
}

} // namespace

void addExportActions(QMenu& menu, Workspace& workspace, QWidget& window) {
    const auto add = [&](const QString& text, const QKeySequence& key, void (*ask)(Workspace&, QWidget&)) {
        enableWhile(menu.addAction(text, key, &window, [&workspace, &window, ask] { ask(workspace, window); }),
                    workspace, [&workspace] { return !workspace.runs().empty(); });
    };
    add("&Save Snapshot…", QKeySequence::Save, askForSnapshot);
    add("&Export Report…", {}, askForReport);
    add("Export &Trace for Perfetto…", {}, askForTrace);
}

} // namespace jitlens
