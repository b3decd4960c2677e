#include "pages/page_tabs.h"

#include <QStackedWidget>

namespace jitlens {

PageTabs::PageTabs(Workspace& workspace, const QString& name, const QString& accessibleName,
                   const std::vector<Factory>& factories)
    : m_workspace(workspace), m_stack(new QStackedWidget) {
    setObjectName(name);
    setAccessibleName(accessibleName);
    setExpanding(false);
    // A hidden page's needs must not keep the window from shrinking.
    m_stack->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    // A stack shows its first page at once, and that need not be the one that is wanted.
    m_stack->hide();
    for (const Factory make : factories) {
        Page* page = make(workspace).release();
        m_entries.push_back({make, page});
        m_stack->addWidget(page);
        setTabData(addTab(page->title()), page->objectName());
    }
    connect(this, &QTabBar::currentChanged, this, [this](int tab) { m_workspace.showPage(tabData(tab).toString()); });
    connect(&workspace, &Workspace::changed, this, &PageTabs::renewPagesWithClosedRuns, Qt::QueuedConnection);
}

QWidget* PageTabs::pages() const {
    return m_stack;
}

void PageTabs::offer(const std::function<bool(const Page&)>& test) {
    const QSignalBlocker notTheUser(this);
    for (int tab = 0; tab < count(); ++tab) {
        // In Qt 6.4, a call that changes nothing would cancel the new layout that the call before needs.
        if (const bool offered = test(*m_entries[tab].page); offered != isTabVisible(tab)) {
            setTabVisible(tab, offered);
            updateGeometry();
        }
    }
}

std::vector<int> PageTabs::offeredTabs() const {
    std::vector<int> tabs(count());
    std::iota(tabs.begin(), tabs.end(), 0);
    std::erase_if(tabs, [this](int tab) { return !isTabVisible(tab); });
    return tabs;
}

std::optional<int> PageTabs::offeredTab(const QString& name) const {
    for (const int tab : offeredTabs()) {
        if (tabData(tab) == name) {
            return tab;
        }
    }
    return std::nullopt;
}

const Page* PageTabs::offeredPage(const QString& name) const {
    const std::optional<int> tab = offeredTab(name);
    return tab ? m_entries[*tab].page : nullptr;
}

void PageTabs::showPage(const QString& name) {
    const QSignalBlocker notTheUser(this);
    const std::vector<int> offered = offeredTabs();
    const int tab = offeredTab(name).value_or(offered.empty() ? 0 : offered.front());
    setCurrentIndex(tab);
    m_stack->setCurrentWidget(m_entries[tab].page);
    m_stack->show();
}

void PageTabs::chooseOffered(int position) {
    if (const std::vector<int> offered = offeredTabs(); position < std::ssize(offered)) {
        setCurrentIndex(offered[position]);
    }
}

void PageTabs::renewPagesWithClosedRuns() {
    for (Entry& entry : m_entries) {
        if (entry.page != m_stack->currentWidget() && entry.page->holdsClosedRun()) {
            m_stack->removeWidget(entry.page);
            entry.page->deleteLater();
            entry.page = entry.make(m_workspace).release();
            m_stack->addWidget(entry.page);
        }
    }
}

} // namespace jitlens
