#include "analysis/areas.h"

namespace jitlens {

void addRuntimeViews(Views& /*views*/) {}

} // namespace jitlens
