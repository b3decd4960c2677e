#include "analysis/areas.h"

namespace jitlens {

void addTimelineViews(Views& /*views*/) {}

} // namespace jitlens
