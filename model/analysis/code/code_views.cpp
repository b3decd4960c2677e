#include "analysis/areas.h"

namespace jitlens {

void addCodeViews(Views& /*views*/) {}

} // namespace jitlens
