#pragma once

#include "readers/graal/names.h"

namespace jitlens::graal {

/// A line of -Dgraal.PrintCompilation. JDK 9 prints the method when it starts and the figures when it ends.
struct PrintedCompilation {
    Identifier identifier; ///< without a compile id for a stub
    std::string_view holder;
    std::string_view name; ///< empty in JDK 9's second line
    std::string_view descriptor;
    MaybeMillis duration; ///< none in JDK 9's first line
    MaybeInt codeBytes;   ///< negative if the compilation gave no code
    MaybeLong memoryBytes;

    static std::optional<PrintedCompilation> parse(std::string_view line);
};

} // namespace jitlens::graal
