#include "commands.h"

namespace jitlens {

Command snapshotCommand(CLI::App& /*app*/) {
    return {};
}

} // namespace jitlens
