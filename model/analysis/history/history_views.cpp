#include "analysis/areas.h"

namespace jitlens {

void addHistoryViews(Views& /*views*/) {}

} // namespace jitlens
