#pragma once

#include "support/support.h"

#include <jitlens/ui/main_window.h>
#include <jitlens/ui/table_pane.h>

#include <gtest/gtest.h>

class QTreeView;

namespace jitlens::test {

/// A real main window on show, with fresh settings. Each step returns once the window has settled.
class WindowTest : public testing::Test {
protected:
    WindowTest();

    MainWindow& window() { return *m_window; }
    Workspace& workspace() { return *m_workspace; }
    const jitlens::Run& currentRun() { return *workspace().selection().run; }
    /// Closes the window and opens another, which sees what the first remembered.
    void restart();
    void settle();

    /// Opens a file or folder under tests/data.
    void openSample(std::string_view name);
    void open(const std::filesystem::path& input);

    /// Clicks the page's tab; throws if it is not offered.
    void showPage(const QString& name);
    QStringList offeredPages();

    /// The first visible widget of this type and, if given, object name. Throws if there is none.
    template <class Widget>
    Widget& find(const QString& name = {}) {
        for (Widget* widget : window().findChildren<Widget*>(name)) {
            if (widget->isVisible()) {
                return *widget;
            }
        }
        throw std::runtime_error("no such widget on show: " + name.toStdString());
    }
    /// The action whose text, without "&", starts with this. Throws if there is none.
    QAction& action(const QString& text);
    /// The text of all visible labels, one to a line.
    std::string labelText();

    /// The rows on show in a TablePane from top to bottom, each as the text of its visible cells joined by "|".
    std::vector<std::string> shownRows(const QString& pane);
    /// Clicks the first row on show that contains the text, in the cell that holds it. Throws if there is none.
    void clickRow(const QString& pane, const QString& text);
    QTreeView& viewOf(const QString& pane);
    void click(QWidget& widget);

    /// Triggers an action that opens a file dialog, and answers that with the path.
    void chooseFile(QAction& action, const std::filesystem::path& path);

private:
    std::unique_ptr<Workspace> m_workspace;
    std::unique_ptr<MainWindow> m_window;
};

} // namespace jitlens::test
