#include "readers/formats.h"

namespace jitlens {

void addSystemDsReaders(Readers& /*readers*/) {}

} // namespace jitlens
