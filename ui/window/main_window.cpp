#include "actions/actions.h"
#include "sidebar/sidebar.h"
#include "state/page_names.h"
#include "window/divider_keys.h"
#include "window/files.h"
#include "window/menus.h"
#include "window/messages.h"
#include "window/page_stack.h"
#include "window/tab_order.h"
#include "window/tool_tip_key.h"
#include "window/welcome.h"

#include <jitlens/ui/appearance.h>
#include <jitlens/ui/main_window.h>
#include <jitlens/ui/widgets.h>

#include <QActionGroup>
#include <QApplication>
#include <QBoxLayout>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>

namespace jitlens {
namespace {

constexpr const char* geometryKey = "window/geometry";
constexpr const char* sidebarKey = "window/sidebar";

std::vector<std::filesystem::path> droppedPaths(const QDropEvent& event) {
    std::vector<std::filesystem::path> paths;
    for (const QUrl& url : event.mimeData()->urls()) {
        if (url.isLocalFile()) {
            paths.push_back(pathFromQt(url.toLocalFile()));
        }
    }
    return paths;
}

void stepToRun(Workspace& workspace, std::ptrdiff_t step) {
    const auto& runs = workspace.runs();
    const std::ptrdiff_t next = workspace.currentRun() - runs.data() + step + std::ssize(runs);
    workspace.setCurrentRun(runs[next % std::ssize(runs)].run.get());
}

} // namespace

MainWindow::MainWindow(Workspace& workspace) : m_workspace(workspace), m_screens(new QStackedWidget) {
    addFileMenu(*this, workspace);
    addViewMenu();
    addGoMenu();
    addHelpMenu(*this);

    m_screens->addWidget(new Welcome(workspace));
    makeWorkbench();
    auto* centre = new QWidget;
    auto* layout = new QVBoxLayout(centre);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeFailureBanner(workspace));
    layout->addWidget(m_screens, 1);
    layout->addWidget(makeLoadBar(workspace));
    setCentralWidget(centre);
    addToast(workspace, *this);
    tabInReadingOrder(*this);
    showToolTipsByKey(*this);

    setAcceptDrops(true);
    setMinimumSize(640, 400);
    if (!restoreGeometry(QSettings().value(geometryKey).toByteArray())) {
        resize(usualSize.boundedTo(screen()->availableSize() * 0.95));
    }
    QApplication::instance()->installEventFilter(this);
    connect(&workspace, &Workspace::opened, this, rememberInput);
    connect(&workspace, &Workspace::changed, this, &MainWindow::showWorkspace);
    showWorkspace({});
}

bool MainWindow::offers(const QString& page) const {
    const Page* top = m_pages->tabs().offeredPage(topPageOf(page));
    return top != nullptr && (top->objectName() == page || top->offersTab(page));
}

void MainWindow::makeWorkbench() {
    m_sidebar = new Sidebar(m_workspace);
    m_pages = new PageStack(m_workspace);
    m_workbench = makeSplitter("window", Qt::Horizontal, {{m_sidebar, 23}, {m_pages, 77}});
    m_workbench->setHandleWidth(1);
    m_screens->addWidget(m_workbench);
}

void MainWindow::placeSidebar() {
    const auto& runs = m_workspace.runs();
    const bool offersChoice = runs.size() > 1 || (runs.size() == 1 && !runs.front().run->compilations.empty());
    m_showSidebar->setEnabled(offersChoice);
    m_sidebar->setVisible(offersChoice && m_showSidebar->isChecked());
}

void MainWindow::showWorkspace(Aspects changed) {
    placeSidebar();
    const LabelledRun* run = m_workspace.currentRun();
    // "[*]" is Qt's mark for unsaved changes; doubled, it stands for itself.
    setWindowTitle(run == nullptr ? "jitlens" : toQt(run->label).replace("[*]", "[*][*]") + " – jitlens");
    if (run != nullptr) {
        m_screens->setCurrentWidget(m_workbench);
        return;
    }
    m_screens->setCurrentIndex(0);
    if (changed.testFlag(Aspect::Runs)) {
        // Its pages are all that still hold the closed runs.
        m_screens->removeWidget(m_workbench);
        m_workbench->deleteLater();
        makeWorkbench();
    }
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu("&View");
    m_showSidebar = menu->addAction("&Sidebar", Qt::Key_F9, this, [this](bool shown) {
        QSettings().setValue(sidebarKey, shown);
        placeSidebar();
    });
    m_showSidebar->setCheckable(true);
    m_showSidebar->setChecked(QSettings().value(sidebarKey, true).toBool());
    addDividerActions(*menu->addMenu("&Move the Nearest Divider"), *this);
    QAction* clear = menu->addAction("&Clear the Filter", Qt::CTRL | Qt::SHIFT | Qt::Key_F, this,
                                     [this] { m_workspace.setFilter({}); });
    enableWhile(clear, m_workspace, [this] { return m_workspace.filter() != Filter(); });
    menu->addSeparator();
    auto* themes = new QActionGroup(menu);
    for (const auto& [text, theme] : {std::pair("S&ystem Theme", Theme::System),
                                      std::pair("&Light Theme", Theme::Light), std::pair("&Dark Theme", Theme::Dark)}) {
        QAction* choice = menu->addAction(text, this, [chosen = theme] {
            rememberTheme(chosen);
            applyTheme(chosen);
        });
        choice->setCheckable(true);
        choice->setChecked(theme == currentTheme());
        themes->addAction(choice);
    }
}

void MainWindow::addGoMenu() {
    QMenu* menu = menuBar()->addMenu("&Go");
    QAction* back = menu->addAction("&Back", QKeySequence::Back, &m_workspace, &Workspace::goBack);
    QAction* forward = menu->addAction("&Forward", QKeySequence::Forward, &m_workspace, &Workspace::goForward);
    menu->addSeparator();
    QAction* search = menu->addAction("Search &Methods", QKeySequence::Find, this, [this] {
        if (!m_showSidebar->isChecked()) {
            m_showSidebar->trigger();
        }
        m_sidebar->focusSearch();
    });
    QAction* next =
        menu->addAction("&Next Run", Qt::CTRL | Qt::Key_PageDown, this, [this] { stepToRun(m_workspace, 1); });
    QAction* previous =
        menu->addAction("&Previous Run", Qt::CTRL | Qt::Key_PageUp, this, [this] { stepToRun(m_workspace, -1); });
    enableWhile(back, m_workspace, [this] { return m_workspace.canGoBack(); });
    enableWhile(forward, m_workspace, [this] { return m_workspace.canGoForward(); });
    enableWhile(search, m_workspace, [this] {
        return m_workspace.currentRun() != nullptr && !m_workspace.selection().run->compilations.empty();
    });
    for (QAction* step : {next, previous}) {
        enableWhile(step, m_workspace, [this] { return m_workspace.runs().size() > 1; });
    }
    for (int position = 0; position < 9; ++position) {
        addAction(QString("Page %1").arg(position + 1), Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + position), this,
                  [this, position] { m_pages->tabs().chooseOffered(position); });
    }
}

void MainWindow::closeEvent(QCloseEvent* /*event*/) {
    QSettings().setValue(geometryKey, saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedPaths(*event).empty()) {
        // Never a move, after which a file manager would delete the log.
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_workspace.open(droppedPaths(*event));
}

bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    const bool isPress = event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick;
    if (!isPress || !watched->isWidgetType() || static_cast<QWidget*>(watched)->window() != this) {
        return false;
    }
    switch (static_cast<QMouseEvent*>(event)->button()) {
    case Qt::BackButton: m_workspace.goBack(); return true;
    case Qt::ForwardButton: m_workspace.goForward(); return true;
    default: return false;
    }
}

} // namespace jitlens
