#include "window/page_stack.h"

#include "pages/pages.h"
#include "state/page_names.h"

#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QPushButton>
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
      m_tabs(new PageTabs(workspace, "pages", "Pages",
                          {makeOverviewPage, makeMethodPage, makeInliningPage, makeDeoptsPage, makeTimelinePage,
                           makeMetricsPage, makeGcPage, makeTrendsPage, makeComparePage})),
      m_clearFilter(new QPushButton) {
    m_back->setObjectName("back");
    m_forward->setObjectName("forward");
    m_clearFilter->setObjectName("clearFilter");
    m_clearFilter->setAccessibleName("Clear the filter");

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
    layout->addWidget(m_tabs->pages(), 1);

    connect(m_back, &QToolButton::clicked, &workspace, &Workspace::goBack);
    connect(m_forward, &QToolButton::clicked, &workspace, &Workspace::goForward);
    connect(m_clearFilter, &QPushButton::clicked, this, [this] { m_workspace.setFilter({}); });
    connect(&workspace, &Workspace::changed, this, &PageStack::follow);
    follow(Aspect::Runs | Aspect::Filter);
}

void PageStack::follow(Aspects changed) {
    if (changed.testFlag(Aspect::Runs)) {
        m_tabs->offer(&Page::isAvailable);
    }
    m_tabs->showPage(topPageOf(m_workspace.page()));
    m_back->setEnabled(m_workspace.canGoBack());
    m_forward->setEnabled(m_workspace.canGoForward());
    if (changed.testFlag(Aspect::Filter)) {
        showFilter();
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
