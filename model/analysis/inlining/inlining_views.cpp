#include "analysis/areas.h"
#include "analysis/inlining/inlining.h"

namespace jitlens {

void addInliningViews(Views& views) {
    views.tables.insert(
        views.tables.end(),
        {{"refusals", "Calls that were not inlined, by reason, callee and site", refusalsTable},
         {"callees", "How often each method was inlined and refused", calleesTable},
         {"callers", "Where the methods that --method names were inlined and refused, and why", callersTable},
         {"receivers", "The receiver classes of each profiled call", receiversTable},
         {"intrinsics", "The methods that the JVM replaced with its own code", intrinsicsTable},
         {"eliminations", "Allocations and locks that C2 removed", eliminationsTable},
         {"inlining-counters", "Graal's inlining counters by run, scope, method and compilation",
          inliningCountersTable}});
    views.charts.insert(
        views.charts.end(),
        {{"inlining", "Calls by verdict, refusals by reason and Graal's counters", inliningChart},
         {"inlining-tree", "One compilation as an icicle, by bytes or with --metric nodes", inliningTreeChart}});
}

} // namespace jitlens
