#include "commands.h"

namespace jitlens {

Command traceCommand(CLI::App& /*app*/) {
    return {};
}

} // namespace jitlens
