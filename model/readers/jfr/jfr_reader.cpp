#include "readers/formats.h"

namespace jitlens {

void addJfrReaders(Readers& /*readers*/) {}

} // namespace jitlens
