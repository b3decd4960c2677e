#include "actions/actions.h"

namespace jitlens {

void addExportActions(QMenu& /*menu*/, Workspace& /*workspace*/, QWidget& /*window*/) {}

} // namespace jitlens
