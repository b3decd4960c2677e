#include "pages/tabbed_page.h"

#include <QBoxLayout>

namespace jitlens {
namespace {

class PageOfTabs : public Page {
public:
    PageOfTabs(Workspace& workspace, TabbedPage definition)
        : Page(workspace, definition.name, definition.title, Aspect::Runs | Aspect::Page),
          m_definition(std::move(definition)) {}

    bool canShow(const Run& run) const override { return m_definition.canShow == nullptr || m_definition.canShow(run); }

    bool offersTab(const QString& name) const override {
        return std::ranges::any_of(m_definition.tabs, [&](PageTabs::Factory make) {
            const std::unique_ptr<Page> tab = make(workspace());
            return tab->objectName() == name && tab->canShow(run());
        });
    }

protected:
    void build() override {
        m_tabs = new PageTabs(workspace(), objectName() + "Tabs", "Views of " + title(), m_definition.tabs);
        m_heading = new PageHeading;
        m_heading->addControl(m_tabs);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addWidget(m_heading);
        layout->addWidget(m_tabs->pages(), 1);
    }

    void refresh() override {
        m_heading->setHeading(m_definition.headingOf(*workspace().currentRun()));
        m_tabs->offer([this](const Page& tab) { return tab.canShow(run()); });
        m_tabs->setVisible(m_tabs->offeredTabs().size() > 1);
        m_tabs->showPage(workspace().page());
    }

private:
    TabbedPage m_definition;
    PageHeading* m_heading = nullptr;
    PageTabs* m_tabs = nullptr;
};

} // namespace

std::unique_ptr<Page> makeTabbedPage(Workspace& workspace, TabbedPage definition) {
    return std::make_unique<PageOfTabs>(workspace, std::move(definition));
}

} // namespace jitlens
