#include "commands.h"

#include <QtGlobal>

extern "C" Q_DECL_EXPORT void addGraphicalCommands(CLI::App& app, std::vector<jitlens::Command>& commands) {
    commands.push_back(jitlens::chartCommand(app));
    commands.push_back(jitlens::reportCommand(app));
    commands.push_back(jitlens::windowCommand(app));
}
