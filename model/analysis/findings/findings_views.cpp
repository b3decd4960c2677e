#include "analysis/areas.h"

namespace jitlens {

void addFindingsViews(Views& /*views*/) {}

} // namespace jitlens
