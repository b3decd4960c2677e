#pragma once

#include <jitlens/ui/page.h>

// The tabs of the Method page. Each shows the selected method or compilation, whatever the filter.
namespace jitlens {

/// Node growth beside the inlining tree.
std::unique_ptr<Page> makeCompilationTab(Workspace& workspace);
std::unique_ptr<Page> makePhasesTab(Workspace& workspace);
std::unique_ptr<Page> makeCallsTab(Workspace& workspace);
std::unique_ptr<Page> makeCallersTab(Workspace& workspace);
std::unique_ptr<Page> makeHistoryTab(Workspace& workspace);
std::unique_ptr<Page> makeMethodMetricsTab(Workspace& workspace);
std::unique_ptr<Page> makeLogTab(Workspace& workspace);

/// Why there is no compilation to show.
NotRecorded whyNoCompilation(const Place& selection);

} // namespace jitlens
