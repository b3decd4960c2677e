#include <jitlens/model/run.h>

#include <algorithm>

namespace jitlens {

std::string_view Run::messageAbout(Gap gap) const {
    const auto found = std::ranges::find(diagnostics, gap, &Diagnostic::gap);
    return found == diagnostics.end() ? std::string_view() : strings[found->message];
}

} // namespace jitlens
