#include "readers/formats.h"

namespace jitlens {

void addG1Readers(Readers& /*readers*/) {}

} // namespace jitlens
