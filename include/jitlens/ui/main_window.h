#pragma once

#include <jitlens/ui/workspace.h>

#include <QMainWindow>

class QSplitter;
class QStackedWidget;

namespace jitlens {

class PageStack;
class Sidebar;

/// Shows a workspace, which must outlive it: the welcome screen while nothing is open, else the sidebar and the pages.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Where the screen has room for it.
    static constexpr QSize usualSize{1360, 860};

    explicit MainWindow(Workspace& workspace);

    /// Whether an open run has anything for the page of this name, or the current run for the tab.
    bool offers(const QString& page) const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addGoMenu();
    void addViewMenu();
    void makeWorkbench();
    void placeSidebar();
    void showWorkspace(Aspects changed);

    Workspace& m_workspace;
    QStackedWidget* m_screens;
    QSplitter* m_workbench = nullptr;
    Sidebar* m_sidebar = nullptr;
    PageStack* m_pages = nullptr;
    QAction* m_showSidebar = nullptr;
};

} // namespace jitlens
