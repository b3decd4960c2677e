#include "ui/support/window_test.h"

#include <jitlens/ui/appearance.h>
#include <jitlens/ui/widgets.h>

#include <QAction>
#include <QApplication>
#include <QFileDialog>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QTabBar>
#include <QTest>
#include <QTimer>
#include <QTreeView>

namespace jitlens::test {
namespace {

/// The visible cells of each row on show.
std::vector<QModelIndexList> shownCells(const QTreeView& view) {
    std::vector<QModelIndexList> rows;
    for (QModelIndex row = view.model()->index(0, 0); row.isValid(); row = view.indexBelow(row)) {
        rows.emplace_back();
        for (int column = 0; column < view.header()->count(); ++column) {
            if (!view.isColumnHidden(column)) {
                rows.back().push_back(row.siblingAtColumn(column));
            }
        }
    }
    return rows;
}

} // namespace

WindowTest::WindowTest() {
    QApplication::setOrganizationName("jitlens");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QSettings().clear();
    applyTheme(Theme::Light);
    restart();
}

void WindowTest::restart() {
    if (m_window) {
        m_window->close();
    }
    m_window.reset();
    m_workspace = std::make_unique<Workspace>();
    m_window = std::make_unique<MainWindow>(*m_workspace);
    m_window->resize(MainWindow::usualSize);
    m_window->show();
    // Shortcuts reach only the active window.
    m_window->activateWindow();
    EXPECT_TRUE(QTest::qWaitForWindowActive(m_window.get()));
}

void WindowTest::settle() {
    m_workspace->settle();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void WindowTest::openSample(std::string_view name) {
    open(samplePath(name));
}

void WindowTest::open(const std::filesystem::path& input) {
    m_workspace->open({input});
    settle();
}

void WindowTest::showPage(const QString& name) {
    for (QTabBar* tabs : window().findChildren<QTabBar*>()) {
        for (int tab = 0; tab < tabs->count(); ++tab) {
            if (tabs->isVisible() && tabs->isTabVisible(tab) && tabs->tabData(tab) == name) {
                QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(tab).center());
                settle();
                return;
            }
        }
    }
    throw std::runtime_error("no such tab on show: " + name.toStdString());
}

QStringList WindowTest::offeredPages() {
    const auto& tabs = find<QTabBar>("pages");
    QStringList names;
    for (int tab = 0; tab < tabs.count(); ++tab) {
        if (tabs.isTabVisible(tab)) {
            names += tabs.tabData(tab).toString();
        }
    }
    return names;
}

QAction& WindowTest::action(const QString& text) {
    for (QAction* each : window().findChildren<QAction*>()) {
        if (each->text().remove('&').startsWith(text)) {
            return *each;
        }
    }
    throw std::runtime_error("no such action: " + text.toStdString());
}

std::string WindowTest::labelText() {
    std::string text;
    for (const QLabel* label : window().findChildren<QLabel*>()) {
        text += label->isVisible() ? label->text().toStdString() + '\n' : "";
    }
    return text;
}

QTreeView& WindowTest::viewOf(const QString& pane) {
    return *find<TablePane>(pane).findChild<QTreeView*>();
}

std::vector<std::string> WindowTest::shownRows(const QString& pane) {
    std::vector<std::string> rows;
    for (const QModelIndexList& cells : shownCells(viewOf(pane))) {
        QStringList texts;
        for (const QModelIndex& cell : cells) {
            texts += cell.data().toString();
        }
        rows.push_back(texts.join('|').toStdString());
    }
    return rows;
}

void WindowTest::clickRow(const QString& pane, const QString& text) {
    QTreeView& view = viewOf(pane);
    for (const QModelIndexList& cells : shownCells(view)) {
        for (const QModelIndex& cell : cells) {
            if (cell.data().toString().contains(text)) {
                view.scrollTo(cell);
                QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(cell).topLeft() + QPoint(12, 8));
                settle();
                return;
            }
        }
    }
    throw std::runtime_error("no row of " + pane.toStdString() + " holds " + text.toStdString());
}

void WindowTest::click(QWidget& widget) {
    // Near the left edge, where a check box is too.
    QTest::mouseClick(&widget, Qt::LeftButton, {}, {8, widget.height() / 2});
    settle();
}

void WindowTest::chooseFile(QAction& action, const std::filesystem::path& path) {
    bool answered = false;
    QTimer answer;
    answer.callOnTimeout([&] {
        if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
            answer.stop();
            answered = true;
            dialog->setOption(QFileDialog::DontConfirmOverwrite);
            dialog->findChild<QLineEdit*>("fileNameEdit")->setText(pathToQt(path));
            static_cast<QDialog*>(dialog)->accept();
        }
    });
    answer.start(0);
    action.trigger();
    EXPECT_TRUE(QTest::qWaitFor([&answered] { return answered; }));
    settle();
}

} // namespace jitlens::test
