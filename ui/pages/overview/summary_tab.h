#pragma once

#include <jitlens/ui/page.h>

namespace jitlens {

/// The key figures, findings, charts and top lists that the current run has.
std::unique_ptr<Page> makeSummaryTab(Workspace& workspace);

} // namespace jitlens
