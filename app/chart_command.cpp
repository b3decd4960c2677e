#include "commands.h"

namespace jitlens {

Command chartCommand(CLI::App& /*app*/) {
    return {};
}

} // namespace jitlens
