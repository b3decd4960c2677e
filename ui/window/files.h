#pragma once

#include <jitlens/ui/workspace.h>

#include <QFileInfo>
#include <QIcon>

// The files that the window offers to open, and its own.
namespace jitlens {

void askForFiles(Workspace& workspace, QWidget& window);
void askForFolder(Workspace& workspace, QWidget& window);

/// Newest first, without those that are gone.
QFileInfoList recentInputs();
void rememberInput(const std::filesystem::path& input);
void forgetRecentInputs();

QFileInfoList exampleInputs();
QIcon programIcon();

} // namespace jitlens
