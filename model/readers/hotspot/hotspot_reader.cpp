#include "readers/formats.h"

namespace jitlens {

void addHotSpotReaders(Readers& /*readers*/) {}

} // namespace jitlens
