#include "pages/pages.h"

namespace jitlens {

std::unique_ptr<Page> makeOverviewPage(Workspace& /*workspace*/) {
    return nullptr;
}

} // namespace jitlens
