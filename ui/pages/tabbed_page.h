#pragma once

#include "pages/page_heading.h"
#include "pages/page_tabs.h"

namespace jitlens {

/// A page with a heading and tabs, each about the whole of the current run. The first tab has the page's name.
struct TabbedPage {
    const char* name;
    const char* title;
    std::vector<PageTabs::Factory> tabs;
    Heading (*headingOf)(const LabelledRun&);
    bool (*canShow)(const Run&) = nullptr; ///< none: always
};

std::unique_ptr<Page> makeTabbedPage(Workspace& workspace, TabbedPage definition);

} // namespace jitlens
