#include <jitlens/ui/page.h>

namespace jitlens {

Page::Page(Workspace& workspace, const QString& name, QString title, Aspects shows)
    : m_workspace(workspace), m_title(std::move(title)), m_shows(shows | Aspect::CurrentRun) {
    setObjectName(name);
    setAccessibleName(m_title);
    connect(&workspace, &Workspace::changed, this, &Page::refreshSoon);
    connect(&workspace, &Workspace::becameIdle, this, &Page::releaseClosedRuns);
}

bool Page::canShow(const Run& /*run*/) const {
    return true;
}

bool Page::isAvailable() const {
    return std::ranges::any_of(m_workspace.runs(), [this](const LabelledRun& each) { return canShow(*each.run); });
}

bool Page::offersTab(const QString& /*name*/) const {
    return true;
}

bool Page::holdsClosedRun() const {
    return std::ranges::any_of(m_heldRuns, [this](const RunPtr& held) { return !m_workspace.find(held.get()); });
}

void Page::invalidate() {
    m_shownRevision.reset();
    refreshSoon();
}

void Page::showEvent(QShowEvent* event) {
    // Qt shows children first. A page around this one may be about to turn to another tab, which would waste the work.
    for (QWidget* outer = parentWidget(); outer != nullptr; outer = outer->parentWidget()) {
        if (auto* page = qobject_cast<Page*>(outer); page != nullptr && page->m_built && page->isStale()) {
            refreshSoon();
            QWidget::showEvent(event);
            return;
        }
    }
    refreshIfStale();
    QWidget::showEvent(event);
}

bool Page::isStale() const {
    return m_shownRevision != m_workspace.revision(m_shows);
}

void Page::refreshSoon() {
    // Not at once: the change may come from a click that one of this page's views is still handling.
    if (isVisible()) {
        QMetaObject::invokeMethod(this, &Page::refreshIfStale, Qt::QueuedConnection);
    }
}

void Page::refreshIfStale() {
    if (isVisible() && isStale() && m_workspace.currentRun() != nullptr) {
        m_shownRevision = m_workspace.revision(m_shows);
        for (const LabelledRun& each : m_workspace.runs()) {
            if (std::ranges::find(m_heldRuns, each.run) == m_heldRuns.end()) {
                m_heldRuns.push_back(each.run);
            }
        }
        if (!std::exchange(m_built, true)) {
            build();
            // Children that are added to a widget on show would otherwise appear only with the next event.
            for (QWidget* child : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
                if (!child->isWindow() && !child->testAttribute(Qt::WA_WState_ExplicitShowHide)) {
                    child->show();
                }
            }
        }
        refresh();
    }
    releaseClosedRuns();
}

void Page::releaseClosedRuns() {
    // Until the jobs of a refresh have delivered, the widgets still show what came before it.
    if (!isStale() && !m_workspace.isBusy()) {
        std::erase_if(m_heldRuns, [this](const RunPtr& held) { return !m_workspace.find(held.get()); });
    }
}

} // namespace jitlens
