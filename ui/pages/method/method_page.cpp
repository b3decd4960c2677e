#include "pages/pages.h"

namespace jitlens {

std::unique_ptr<Page> makeMethodPage(Workspace& /*workspace*/) {
    return nullptr;
}

} // namespace jitlens
