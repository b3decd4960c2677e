#include "support/support.h"

namespace jitlens::test {

std::filesystem::path sourceFolder() {
    return JITLENS_SOURCE_DIR;
}

std::filesystem::path programPath() {
    return JITLENS_BINARY_DIR "/jitlens";
}

std::filesystem::path samplePath(std::string_view name) {
    return sourceFolder() / "tests" / "data" / name;
}

} // namespace jitlens::test
