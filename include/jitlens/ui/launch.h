#pragma once

#include <jitlens/model/query.h>
#include <jitlens/ui/appearance.h>

#include <QSize>
#include <QTemporaryDir>

#include <functional>

namespace jitlens {

/// Makes the program neither see nor change the user's settings.
class ScratchSettings {
public:
    ScratchSettings();

private:
    QTemporaryDir m_folder;
};

struct WindowRequest {
    std::vector<std::filesystem::path> inputs;
    std::vector<std::filesystem::path> baseInputs;
    std::vector<std::filesystem::path> newInputs;
    std::string page;
    std::string methodText; ///< selects the method that fits best
    MaybeInt compileId;
    CodePaths codePaths;
    std::optional<Theme> theme;
    std::optional<QSize> size;
    /// Saves the window as a PNG once it has settled, and ends. It needs no display, and neither reads nor changes the
    /// user's settings.
    std::filesystem::path screenshot;
    /// Takes each failure that the window shows, and the reason if it cannot open. Called from the window's thread.
    std::function<void(std::string_view)> report;
};

/// The names that a request's page may have.
std::vector<std::string> windowPageNames();

/// Starts Qt and runs the window until it is closed. Throws Error if a screenshot cannot show what was asked for.
/// With no display it reports that and ends the process with status 1, as Qt offers no way back.
void runWindow(const WindowRequest& request);

} // namespace jitlens
