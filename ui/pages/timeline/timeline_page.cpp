#include "pages/pages.h"

namespace jitlens {

std::unique_ptr<Page> makeTimelinePage(Workspace& /*workspace*/) {
    return nullptr;
}

} // namespace jitlens
