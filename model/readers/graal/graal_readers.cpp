#include "readers/formats.h"

namespace jitlens {

void addGraalReaders(Readers& /*readers*/) {}

} // namespace jitlens
