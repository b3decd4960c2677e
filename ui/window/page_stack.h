#pragma once

#include <jitlens/ui/page.h>

class QPushButton;
class QStackedWidget;
class QTabBar;
class QToolButton;

namespace jitlens {

/// The row of tabs, with back, forward and the filter in force, above the page that the workspace names.
class PageStack : public QWidget {
public:
    explicit PageStack(Workspace& workspace);

    bool offers(const QString& name) const;
    /// Shows the nth of the pages on offer, if there are that many.
    void showOffered(int position);

private:
    using Factory = std::unique_ptr<Page> (*)(Workspace&);
    struct Entry {
        Factory make;
        Page* page;
    };

    void addPage(Factory make);
    void follow(Aspects changed);
    void renewPagesWithClosedRuns();
    void showFilter();
    /// -1 if there is no such page or it is not on offer.
    int tabOf(const QString& name) const;

    Workspace& m_workspace;
    std::vector<Entry> m_entries; ///< one for each tab
    QToolButton* m_back;
    QToolButton* m_forward;
    QTabBar* m_tabs;
    QPushButton* m_clearFilter;
    QStackedWidget* m_stack;
};

} // namespace jitlens
