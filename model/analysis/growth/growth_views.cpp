#include "analysis/areas.h"
#include "analysis/growth/growth.h"

namespace jitlens {

void addGrowthViews(Views& views) {
    views.charts.push_back(
        {"node-growth", "Nodes added and removed by each phase; one curve a run for several", nodeGrowthChart});
    views.charts.push_back({"phase-totals", "Time and node growth of each phase over the whole run", phaseTotalsChart});
    views.tables.push_back({"phase-totals", "Time and node growth of each phase over the whole run", phaseTotalsTable});
}

} // namespace jitlens
