#include "analysis/areas.h"
#include "analysis/costs/costs.h"

namespace jitlens {

void addCostsViews(Views& views) {
    views.charts.push_back({"recompile-time", "Time spent compiling again, by method or by run", recompileTimeChart});
    views.charts.push_back({"compile-time", "Where compile time went, by package or by run", compileTimeChart});
}

} // namespace jitlens
