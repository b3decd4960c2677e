#include "analysis/areas.h"
#include "analysis/deopts/deopts.h"

namespace jitlens {

void addDeoptsViews(Views& views) {
    views.tables.insert(views.tables.end(),
                        {{"trap-sites", "traps by site, reason and action, costliest first", trapSitesTable},
                         {"invalidations", "code that was thrown away, and why", invalidationsTable},
                         {"failures", "failed compilations and barred methods", failuresTable},
                         {"hot-throws", "checks that C2 expects to fail", hotThrowsTable}});
    views.charts.push_back({"traps", "when traps fired, by reason", trapsChart});
}

} // namespace jitlens
