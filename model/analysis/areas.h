#pragma once

#include <jitlens/model/views.h>

// Each folder of analyses lists its own tables and charts.
namespace jitlens {

void addHistoryViews(Views& views);
void addMethodViews(Views& views);
void addGrowthViews(Views& views);
void addCostsViews(Views& views);
void addInliningViews(Views& views);
void addDeoptsViews(Views& views);
void addFindingsViews(Views& views);
void addTimelineViews(Views& views);
void addMetricsViews(Views& views);
void addRuntimeViews(Views& views);
void addTrendsViews(Views& views);
void addCodeViews(Views& views);

} // namespace jitlens
