#include "pages/pages.h"

namespace jitlens {

std::unique_ptr<Page> makeGcPage(Workspace& /*workspace*/) {
    return nullptr;
}

} // namespace jitlens
