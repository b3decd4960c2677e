#include "analysis/areas.h"

namespace jitlens {

void addGrowthViews(Views& /*views*/) {}

} // namespace jitlens
