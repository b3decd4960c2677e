#include "analysis/areas.h"

#include <jitlens/model/gc_views.h>
#include <jitlens/model/heavy_hitters.h>

namespace jitlens {

void addRuntimeViews(Views& views) {
    views.tables.push_back({"refinement", "G1's refinement work before each pause", refinementTable});
    views.tables.push_back({"pauses", "The garbage collector's pauses", pausesTable});
    views.tables.push_back({"heavy-hitters", "The SystemDS instructions that took the most time", heavyHittersTable});
    views.charts.push_back(
        {"refinement", "G1's refined cards, refinement time and rate over the run", refinementChart});
    views.charts.push_back({"heavy-hitters", "The SystemDS instructions that took the most time", heavyHittersChart});
}

} // namespace jitlens
