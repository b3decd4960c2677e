#include "analysis/areas.h"
#include "analysis/methods/methods.h"

namespace jitlens {

void addMethodViews(Views& views) {
    views.tables.push_back({"method-tree", "Compile time by package, class, method and compilation", methodTreeTable});
    views.tables.push_back(
        {"method-history", "Each method's compilations, with their traps and retirements", methodHistoryTable});
}

} // namespace jitlens
