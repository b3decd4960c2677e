#include "commands.h"

namespace jitlens {

Command reportCommand(CLI::App& /*app*/) {
    return {};
}

} // namespace jitlens
