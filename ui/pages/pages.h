#pragma once

#include <jitlens/ui/page.h>

namespace jitlens {

std::unique_ptr<Page> makeOverviewPage(Workspace& workspace);
std::unique_ptr<Page> makeMethodPage(Workspace& workspace);
std::unique_ptr<Page> makeInliningPage(Workspace& workspace);
std::unique_ptr<Page> makeDeoptsPage(Workspace& workspace);
std::unique_ptr<Page> makeTimelinePage(Workspace& workspace);
std::unique_ptr<Page> makeMetricsPage(Workspace& workspace);
std::unique_ptr<Page> makeGcPage(Workspace& workspace);
std::unique_ptr<Page> makeTrendsPage(Workspace& workspace);
std::unique_ptr<Page> makeComparePage(Workspace& workspace);

/// The Method page's "code" tab, for the selected method and compilation. It has all the room below the history.
std::unique_ptr<Page> makeCodePage(Workspace& workspace);

} // namespace jitlens
