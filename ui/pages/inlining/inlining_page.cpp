#include "pages/pages.h"

namespace jitlens {

std::unique_ptr<Page> makeInliningPage(Workspace& /*workspace*/) {
    return nullptr;
}

} // namespace jitlens
