#include "pages/pages.h"

namespace jitlens {

std::unique_ptr<Page> makeTrendsPage(Workspace& /*workspace*/) {
    return nullptr;
}

} // namespace jitlens
