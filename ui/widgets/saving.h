#pragma once

#include <jitlens/ui/workspace.h>

class QWidget;

namespace jitlens {

/// Asks for a file of the suggested name's kind, and has a worker `write` it. The window says when that is done, or why
/// it failed. The runs may be closed while the dialog is open, so `write` must own what it reads.
void saveAs(Workspace& workspace, QWidget& parent, const QString& title, const QString& suggestedName,
            std::function<void(const std::filesystem::path&)> write);

} // namespace jitlens
