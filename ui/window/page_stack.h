#pragma once

#include "pages/page_tabs.h"

class QPushButton;
class QToolButton;

namespace jitlens {

/// The row of tabs, with back, forward and the filter in force, above the page that the workspace names.
class PageStack : public QWidget {
public:
    explicit PageStack(Workspace& workspace);

    PageTabs& tabs() const { return *m_tabs; }

private:
    void follow(Aspects changed);
    void showFilter();

    Workspace& m_workspace;
    QToolButton* m_back;
    QToolButton* m_forward;
    PageTabs* m_tabs;
    QPushButton* m_clearFilter;
};

} // namespace jitlens
