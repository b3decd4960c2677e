#include "analysis/areas.h"
#include "analysis/deopts/deopts.h"

namespace jitlens {

void addDeoptsViews(Views& views) {
    views.tables.insert(views.tables.end(),
                        {{"trap-sites", "Traps by site, reason and action, costliest first", trapSitesTable},
                         {"invalidations", "Code that was thrown away, and why", invalidationsTable},
                         {"failures", "Failed compilations and barred methods", failuresTable},
                         {"hot-throws", "Checks that C2 expects to fail", hotThrowsTable}});
    views.charts.push_back({"traps", "When traps fired, by reason", trapsChart});
}

} // namespace jitlens
