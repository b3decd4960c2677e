#include "pages/pages.h"

namespace jitlens {

std::unique_ptr<Page> makeComparePage(Workspace& /*workspace*/) {
    return nullptr;
}

} // namespace jitlens
