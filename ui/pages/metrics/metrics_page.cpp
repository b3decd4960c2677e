#include "pages/pages.h"

namespace jitlens {

std::unique_ptr<Page> makeMetricsPage(Workspace& /*workspace*/) {
    return nullptr;
}

} // namespace jitlens
