#include "commands.h"

namespace jitlens {

Command compareCommand(CLI::App& /*app*/) {
    return {};
}

} // namespace jitlens
