#include "commands.h"

namespace jitlens {

Command tableCommand(CLI::App& /*app*/) {
    return {};
}

} // namespace jitlens
