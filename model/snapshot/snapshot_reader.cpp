#include "readers/formats.h"

namespace jitlens {

void addSnapshotReaders(Readers& /*readers*/) {}

} // namespace jitlens
