#pragma once

#include <jitlens/ui/workspace.h>

class QWidget;

// What the window says about its own work. Each is hidden while it has nothing to say.
namespace jitlens {

/// The progress of a load, with a button that cancels it.
QWidget* makeLoadBar(Workspace& workspace);

/// Failures, newest first, until they are dismissed.
QWidget* makeFailureBanner(Workspace& workspace);

/// Shows each announcement at the foot of the window for a moment.
void addToast(Workspace& workspace, QWidget& window);

} // namespace jitlens
