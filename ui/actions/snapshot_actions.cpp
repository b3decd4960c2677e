#include "actions/actions.h"

namespace jitlens {

void addSnapshotActions(QMenu& /*menu*/, Workspace& /*workspace*/, QWidget& /*window*/) {}

} // namespace jitlens
