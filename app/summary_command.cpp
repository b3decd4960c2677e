#include "commands.h"

namespace jitlens {

Command summaryCommand(CLI::App& /*app*/) {
    return {};
}

} // namespace jitlens
