#include "analysis/areas.h"
#include "analysis/inlining/inlining.h"

namespace jitlens {

void addInliningViews(Views& views) {
    views.tables.insert(
        views.tables.end(),
        {{"refusals", "calls that were not inlined, by reason, callee and site", refusalsTable},
         {"callees", "how often each method was inlined and refused", calleesTable},
         {"callers", "where the methods that --method names were inlined and refused, and why", callersTable},
         {"receivers", "the receiver classes of each profiled call", receiversTable},
         {"intrinsics", "the methods that the JVM replaced with its own code", intrinsicsTable},
         {"eliminations", "allocations and locks that C2 removed", eliminationsTable},
         {"inlining-counters", "Graal's inlining counters by run, scope, method and compilation",
          inliningCountersTable}});
    views.charts.insert(
        views.charts.end(),
        {{"inlining", "calls by verdict, refusals by reason and Graal's counters", inliningChart},
         {"inlining-tree", "one compilation as an icicle, by bytes or with --metric nodes", inliningTreeChart}});
}

} // namespace jitlens
