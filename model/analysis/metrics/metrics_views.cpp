#include "analysis/areas.h"

namespace jitlens {

void addMetricsViews(Views& /*views*/) {}

} // namespace jitlens
