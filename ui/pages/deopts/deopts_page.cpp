#include "pages/pages.h"

namespace jitlens {

std::unique_ptr<Page> makeDeoptsPage(Workspace& /*workspace*/) {
    return nullptr;
}

} // namespace jitlens
