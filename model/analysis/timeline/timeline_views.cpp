#include "analysis/areas.h"
#include "analysis/timeline/timeline.h"

namespace jitlens {

void addTimelineViews(Views& views) {
    views.charts.insert(
        views.charts.end(),
        {
            {"timeline", "Compilations, threads, queues, traps, code cache and pauses over time", timelineChart},
            {"code-cache", "Use of the code cache over time, and when it filled", codeCacheChart},
            {"code-map", "Where in the code cache each method's code lies", codeMapChart},
            {"compile-time-histogram", "How many compilations took how long", compileTimeHistogram},
            {"code-size-histogram", "How many compilations made how much code", codeSizeHistogram},
            {"inlined-size-histogram", "How many compilations inlined how much bytecode", inlinedSizeHistogram},
            {"time-by-size", "Compile time against bytecode size", timeBySizeChart},
        });
    views.tables.push_back({"threads", "What each compiler thread did", threadsTable});
    views.tables.push_back({"queue-waits", "Compilations by how long they waited for a compiler", queueWaitsTable});
}

} // namespace jitlens
