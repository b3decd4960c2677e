#include "pages/pages.h"

namespace jitlens {

std::unique_ptr<Page> makeCodePage(Workspace& /*workspace*/) {
    return nullptr;
}

} // namespace jitlens
