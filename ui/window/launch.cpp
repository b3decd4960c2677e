#include "state/page_names.h"
#include "window/files.h"

#include <jitlens/model/error.h>
#include <jitlens/model/method_search.h>
#include <jitlens/model/output.h>
#include <jitlens/ui/chart_export.h>
#include <jitlens/ui/launch.h>
#include <jitlens/ui/main_window.h>
#include <jitlens/ui/widgets.h>
#include <jitlens/version.h>

#include <QApplication>
#include <QScreen>
#include <QSettings>

namespace jitlens {
namespace {

std::unique_ptr<QApplication> startQt(const WindowRequest& request) {
    static std::function<void(std::string_view)> report;
    report = request.report;
    // Qt answers a missing display with a page of advice and an abort.
    const QtMessageHandler usual = qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&,
                                                             const QString&) {
        if (type == QtFatalMsg) {
            report("cannot open a window: no display answers. Use --screenshot OUT.png, or a command such as summary");
            std::_Exit(EXIT_FAILURE);
        }
    });
    static int count = 1;
    static std::array name = std::to_array("jitlens");
    static std::array<char*, 2> arguments = {name.data(), nullptr};
    auto application = std::make_unique<QApplication>(count, arguments.data());
    qInstallMessageHandler(usual);
    QApplication::setOrganizationName("jitlens");
    QApplication::setApplicationName("jitlens");
    QApplication::setApplicationVersion(JITLENS_VERSION);
    QApplication::setDesktopFileName("jitlens");
    return application;
}

/// In the first run that has it. Throws Error if none does.
Place requestedPlace(const WindowRequest& request, const Workspace& workspace) {
    for (const LabelledRun& each : workspace.runs()) {
        const Run& run = *each.run;
        if (request.compileId) {
            if (const auto found = selectCompilations(run, {.compileId = request.compileId}); !found.empty()) {
                return Place::of(run, found.front());
            }
        } else if (const MethodId method = bestMethodFor(run, {.methodText = request.methodText})) {
            return Place::of(run, method);
        }
    }
    throw Error(request.compileId ? "no compilation has the compile id " + std::to_string(*request.compileId)
                                  : "no method matches \"" + request.methodText + '"');
}

/// Throws Error if the open runs lack what was asked for.
void showRequested(const WindowRequest& request, Workspace& workspace, const MainWindow& window) {
    if (request.compileId || !request.methodText.empty()) {
        workspace.goTo(requestedPlace(request, workspace));
    } else if (!request.baseInputs.empty() && !request.newInputs.empty()) {
        workspace.showPage("compare");
    }
    if (!request.page.empty()) {
        if (!window.offers(toQt(request.page))) {
            throw Error("the inputs have nothing for the page \"" + request.page + '"');
        }
        workspace.showPage(toQt(request.page));
    }
}

void openInputs(const WindowRequest& request, Workspace& workspace) {
    CodePaths paths = request.codePaths;
    for (auto* list : {&paths.classpath, &paths.sources}) {
        std::ranges::transform(*list, list->begin(), [](const auto& path) {
            return pathFromQt(QFileInfo(pathToQt(path)).absoluteFilePath());
        });
    }
    workspace.setCodePaths(std::move(paths));
    workspace.open(request.inputs);
    workspace.open(request.baseInputs, RunGroup::Base);
    workspace.open(request.newInputs, RunGroup::New);
}

void takeScreenshot(const WindowRequest& request) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const auto application = startQt(request);
    const ScratchSettings settings;

    Workspace workspace;
    QString failure;
    QObject::connect(&workspace, &Workspace::failed,
                     [&failure](const QString& message) { failure = failure.isEmpty() ? message : failure; });
    const auto settle = [&] {
        workspace.settle();
        if (!failure.isEmpty()) {
            throw Error(failure.toStdString());
        }
    };
    openInputs(request, workspace);
    applyTheme(request.theme.value_or(Theme::Light));
    MainWindow window(workspace);
    window.resize(request.size.value_or(MainWindow::usualSize));
    settle();
    showRequested(request, workspace, window);
    window.show();
    settle();
    QApplication::processEvents();

    const QByteArray png = pngOf(window.screen()->grabWindow(window.winId()).toImage());
    writeFile(request.screenshot, workspace.runs(), [&png](const TextSink& sink) {
        sink({png.data(), static_cast<std::size_t>(png.size())});
    });
}

void showWindow(const WindowRequest& request) {
    const auto application = startQt(request);
    Workspace workspace;
    QObject::connect(&workspace, &Workspace::failed,
                     [&request](const QString& message) { request.report(message.toStdString()); });
    // The inputs load while the window is being made.
    openInputs(request, workspace);
    applyTheme(request.theme.value_or(rememberedTheme()));
    QApplication::setWindowIcon(programIcon());
    MainWindow window(workspace);
    window.resize(request.size.value_or(window.size()));
    const auto showOnceLoaded = [&] {
        try {
            if (!workspace.runs().empty()) {
                showRequested(request, workspace, window);
            }
        } catch (const Error& error) {
            emit workspace.failed(error.what());
        }
    };
    if (workspace.isBusy()) {
        QObject::connect(&workspace, &Workspace::loadEnded, &window, showOnceLoaded, Qt::SingleShotConnection);
    }
    window.show();
    QApplication::exec();
}

} // namespace

ScratchSettings::ScratchSettings() {
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, m_folder.path());
}

std::vector<std::string> windowPageNames() {
    std::vector<std::string> names(pageNames.size());
    std::ranges::transform(pageNames, names.begin(), &PageName::name);
    return names;
}

void runWindow(const WindowRequest& request) {
    if (request.screenshot.empty()) {
        showWindow(request);
    } else if (pathToQt(request.screenshot).endsWith(".png", Qt::CaseInsensitive)) {
        takeScreenshot(request);
    } else {
        throw UsageError("--screenshot writes a PNG, so its name must end in .png");
    }
}

} // namespace jitlens
