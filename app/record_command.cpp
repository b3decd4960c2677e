#include "commands.h"

namespace jitlens {

Command recordCommand(CLI::App& /*app*/) {
    return {};
}

} // namespace jitlens
