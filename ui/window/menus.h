#pragma once

#include <jitlens/ui/workspace.h>

class QMainWindow;

namespace jitlens {

void addFileMenu(QMainWindow& window, Workspace& workspace);
void addHelpMenu(QMainWindow& window);

} // namespace jitlens
