#include "analysis/areas.h"

namespace jitlens {

void addTrendsViews(Views& /*views*/) {}

} // namespace jitlens
