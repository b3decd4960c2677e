#include "commands.h"

namespace jitlens {

Command windowCommand(CLI::App& /*app*/) {
    return {};
}

} // namespace jitlens
