// Times what a user does in the real window, from the event to the finished paint. Prints "ms<TAB>what" for each.
#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/launch.h>
#include <jitlens/ui/main_window.h>

#include <QApplication>
#include <QElapsedTimer>
#include <QHeaderView>
#include <QLineEdit>
#include <QScrollBar>
#include <QTabBar>
#include <QTest>
#include <QTreeView>

namespace {

using namespace jitlens;

class Tour {
public:
    Tour(Workspace& workspace, MainWindow& window) : m_workspace(workspace), m_window(window) {}

    void run() {
        auto* pages = m_window.findChild<QTabBar*>("pages");
        for (int page = 0; page < pages->count(); ++page) {
            if (pages->isTabVisible(page)) {
                visitPage(*pages, page);
            }
        }
    }

private:
    template <class Action>
    void time(const QString& what, Action action) {
        QElapsedTimer timer;
        timer.start();
        const auto paintedMs = [&timer] {
            QApplication::processEvents();
            return static_cast<double>(timer.nsecsElapsed()) / 1e6;
        };
        action();
        const double answered = paintedMs();
        m_workspace.settle();
        const double filled = paintedMs();
        // The code tab answers at once, and fills in when javap's JVM has started.
        const auto* code = m_window.findChild<QWidget*>("codePaths");
        if (code != nullptr && code->isVisible()) {
            std::printf("%.1f\t%s\n%.1f\t%s, with javap\n", answered, qPrintable(what), filled, qPrintable(what));
        } else {
            std::printf("%.1f\t%s\n", filled, qPrintable(what));
        }
    }

    template <class Widget>
    QList<QPointer<Widget>> onShow() {
        QList<QPointer<Widget>> widgets;
        for (Widget* widget : m_window.findChildren<Widget*>()) {
            if (widget->isVisible()) {
                widgets.push_back(widget);
            }
        }
        return widgets;
    }

    static void clickTab(QTabBar& tabs, int tab) {
        QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(tab).center());
    }

    void visitPage(QTabBar& pages, int page) {
        const QString name = pages.tabData(page).toString();
        time("open " + name, [&] { clickTab(pages, page); });
        useWhatIsOnShow(name);
        for (const QPointer<QTabBar>& tabs : onShow<QTabBar>()) {
            if (tabs != &pages) {
                visitTabs(*tabs, name);
            }
        }
        auto* search = m_window.findChild<QLineEdit*>("methodSearch");
        if (search != nullptr && search->isVisible()) {
            time("type in search on " + name, [&] { QTest::keyClick(search, 'e'); });
            time("clear search on " + name, [&] { QTest::keyClick(search, Qt::Key_Backspace); });
        }
    }

    void visitTabs(QTabBar& tabs, const QString& page) {
        for (int tab = 1; tab < tabs.count(); ++tab) {
            if (tabs.isTabVisible(tab)) {
                const QString where = page + " > " + tabs.tabText(tab);
                time("open " + where, [&] { clickTab(tabs, tab); });
                useWhatIsOnShow(where);
            }
        }
        tabs.setCurrentIndex(0);
    }

    void useWhatIsOnShow(const QString& where) {
        for (const QPointer<QTreeView>& view : onShow<QTreeView>()) {
            if (view->model() != nullptr && view->model()->rowCount() > 0 && !m_usedViews.contains(view)) {
                m_usedViews.insert(view);
                useTable(*view, view->parentWidget()->objectName() + " on " + where);
            }
        }
        for (const QPointer<ChartPane>& pane : onShow<ChartPane>()) {
            if (QWidget* canvas = pane->childAt(pane->rect().center())) {
                const QPointF middle = canvas->rect().center();
                QWheelEvent wheel(middle, canvas->mapToGlobal(middle), {}, {0, 120}, {}, Qt::ControlModifier,
                                  Qt::NoScrollPhase, false);
                time("zoom " + pane->objectName() + " on " + where, [&] { QApplication::sendEvent(canvas, &wheel); });
            }
        }
    }

    void useTable(QTreeView& view, const QString& name) {
        QScrollBar* bar = view.verticalScrollBar();
        time("scroll " + name, [&] { bar->setValue(bar->maximum() / 2); });
        for (int column = 0; view.header()->sectionsClickable() && column < std::min(view.header()->count(), 4);
             ++column) {
            time(QString("sort column %1 of %2").arg(column).arg(name),
                 [&] { emit view.header()->sectionClicked(column); });
        }
        const QString page = m_workspace.page();
        const QPoint row = view.visualRect(view.indexAt({40, 8})).center();
        time("click a row of " + name, [&] { QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, row); });
        m_workspace.showPage(page);
        m_workspace.settle();
    }

    Workspace& m_workspace;
    MainWindow& m_window;
    QSet<QTreeView*> m_usedViews;
};

} // namespace

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const ScratchSettings settings;
    Workspace workspace;
    MainWindow window(workspace);
    window.resize(1400, 860);
    window.show();
    workspace.open({argv + 1, argv + argc});
    workspace.settle();
    if (workspace.runs().empty()) {
        return 1;
    }
    Tour(workspace, window).run();
    return 0;
}
