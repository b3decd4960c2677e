#include "analysis/areas.h"

namespace jitlens {

void addDeoptsViews(Views& /*views*/) {}

} // namespace jitlens
