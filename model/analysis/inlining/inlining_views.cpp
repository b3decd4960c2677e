#include "analysis/areas.h"

namespace jitlens {

void addInliningViews(Views& /*views*/) {}

} // namespace jitlens
