#include "actions/actions.h"

namespace jitlens {

void addFollowActions(QMenu& /*menu*/, Workspace& /*workspace*/, QWidget& /*window*/) {}

} // namespace jitlens
