#include "readers/formats.h"

namespace jitlens {

void addHotSpotTextReaders(Readers& /*readers*/) {}

} // namespace jitlens
