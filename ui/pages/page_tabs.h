#pragma once

#include <jitlens/ui/page.h>

#include <QTabBar>

class QStackedWidget;

namespace jitlens {

/// A tab for each of some pages. A click asks the workspace for that page; the owner then calls `showPage`.
class PageTabs : public QTabBar {
public:
    using Factory = std::unique_ptr<Page> (*)(Workspace&);

    PageTabs(Workspace& workspace, const QString& name, const QString& accessibleName,
             const std::vector<Factory>& factories);

    /// The room in which the pages appear, for the owner to place.
    QWidget* pages() const;

    /// Shows the tabs of the pages that pass, and hides the others.
    void offer(const std::function<bool(const Page&)>& test);
    /// Null unless it is on offer.
    const Page* offeredPage(const QString& name) const;
    std::vector<int> offeredTabs() const;
    /// Shows the first page on offer if this one is not.
    void showPage(const QString& name);
    /// Does what a click on the nth tab on offer does, if there are that many.
    void chooseOffered(int position);

private:
    struct Entry {
        Factory make;
        Page* page;
    };

    std::optional<int> offeredTab(const QString& name) const;
    void renewPagesWithClosedRuns();

    Workspace& m_workspace;
    QStackedWidget* m_stack;
    std::vector<Entry> m_entries; ///< one for each tab
};

} // namespace jitlens
