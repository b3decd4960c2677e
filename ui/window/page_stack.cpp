#include "window/page_stack.h"

#include "pages/pages.h"
#include "state/page_names.h"
#include "widgets/tabs.h"

#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace jitlens {
namespace {

QStringList partsOf(const Filter& filter) {
    QStringList parts;
    if (filter.time) {
        parts += toQt(formatQuantity(filter.time->from.count(), Unit::Milliseconds) + " to " +
                      formatQuantity(filter.time->to.count(), Unit::Milliseconds));
    }
    if (!filter.methodText.empty()) {
        parts += "“" + toQt(filter.methodText) + "”";
    }
    if (filter.tier) {
        parts += QString("tier %1").arg(static_cast<int>(*filter.tier));
    }
    if (filter.hideJdk) {
        parts += "no JDK";
    }
    return parts;
}

} // namespace

PageStack::PageStack(Workspace& workspace)
    : m_workspace(workspace), m_back(makeSignButton("←", "Back")), m_forward(makeSignButton("→", "Forward")),
      m_tabs(new QTabBar), m_clearFilter(new QPushButton), m_stack(new QStackedWidget) {
    m_back->setObjectName("back");
    m_forward->setObjectName("forward");
    m_clearFilter->setObjectName("clearFilter");
    m_clearFilter->setAccessibleName("Clear the filter");
    m_tabs->setObjectName("pages");
    m_tabs->setAccessibleName("Pages");
    m_tabs->setExpanding(false);
    for (const Factory make : {makeOverviewPage, makeMethodPage, makeInliningPage, makeDeoptsPage, makeTimelinePage,
                               makeMetricsPage, makeGcPage, makeTrendsPage, makeComparePage}) {
        addPage(make);
    }

    auto* top = new QHBoxLayout;
    top->setContentsMargins(8, 4, 12, 0);
    top->setSpacing(2);
    top->addWidget(m_back);
    top->addWidget(m_forward);
    top->addWidget(m_tabs, 1);
    top->addWidget(m_clearFilter);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(m_stack, 1);
    // A hidden page's needs must not keep the window from shrinking.
    m_stack->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    connect(m_back, &QToolButton::clicked, &workspace, &Workspace::goBack);
    connect(m_forward, &QToolButton::clicked, &workspace, &Workspace::goForward);
    connect(m_clearFilter, &QPushButton::clicked, this, [this] { m_workspace.setFilter({}); });
    connect(m_tabs, &QTabBar::currentChanged, this,
            [this](int tab) { m_workspace.showPage(m_tabs->tabData(tab).toString()); });
    connect(&workspace, &Workspace::changed, this, &PageStack::follow);
    follow(Aspect::Runs | Aspect::Filter);
}

void PageStack::addPage(Factory make) {
    if (Page* page = make(m_workspace).release()) {
        m_entries.push_back({make, page});
        m_stack->addWidget(page);
        m_tabs->setTabData(m_tabs->addTab(page->title()), page->objectName());
    }
}

int PageStack::tabOf(const QString& name) const {
    const QString page = isMethodTab(name) ? methodTabNames.front() : name;
    for (int tab = 0; tab < m_tabs->count(); ++tab) {
        if (m_tabs->tabData(tab) == page && m_tabs->isTabVisible(tab)) {
            return tab;
        }
    }
    return -1;
}

bool PageStack::offers(const QString& name) const {
    return tabOf(name) >= 0;
}

void PageStack::showOffered(int position) {
    for (int tab = 0; tab < m_tabs->count(); ++tab) {
        if (m_tabs->isTabVisible(tab) && position-- == 0) {
            m_tabs->setCurrentIndex(tab);
        }
    }
}

void PageStack::follow(Aspects changed) {
    const QSignalBlocker notTheUser(m_tabs);
    if (changed.testFlag(Aspect::Runs)) {
        for (int tab = 0; tab < m_tabs->count(); ++tab) {
            offerTab(*m_tabs, tab, m_entries[tab].page->isAvailable());
        }
    }
    const int tab = std::max(tabOf(m_workspace.page()), 0);
    m_tabs->setCurrentIndex(tab);
    m_stack->setCurrentWidget(m_entries[tab].page);
    renewPagesWithClosedRuns();
    m_back->setEnabled(m_workspace.canGoBack());
    m_forward->setEnabled(m_workspace.canGoForward());
    if (changed.testFlag(Aspect::Filter)) {
        showFilter();
    }
}

void PageStack::renewPagesWithClosedRuns() {
    for (Entry& entry : m_entries) {
        if (entry.page != m_stack->currentWidget() && entry.page->holdsClosedRun()) {
            m_stack->removeWidget(entry.page);
            entry.page->deleteLater();
            entry.page = entry.make(m_workspace).release();
            m_stack->addWidget(entry.page);
        }
    }
}

void PageStack::showFilter() {
    constexpr int widestText = 190;
    const QString text = partsOf(m_workspace.filter()).join(", ");
    m_clearFilter->setText(fontMetrics().elidedText(text, Qt::ElideRight, widestText).replace('&', "&&") + "  ✕");
    m_clearFilter->setToolTip(plainToolTip("The pages are filtered by " + text + ". Click to show everything."));
    m_clearFilter->setVisible(!text.isEmpty());
}

} // namespace jitlens
