#include "actions/actions.h"

namespace jitlens {

void addRecordActions(QMenu& /*menu*/, Workspace& /*workspace*/, QWidget& /*window*/) {}

} // namespace jitlens
