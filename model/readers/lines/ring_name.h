#pragma once

#include "readers/lines/quick_text.h"

namespace jitlens {

/// The name of one of the files that -Xlog rotates through: "gc.log.2.gz" is number 2 of the ring "gc.log".
struct RingName {
    static constexpr std::int64_t live = std::numeric_limits<std::int64_t>::max();

    std::string_view ring;
    std::int64_t number = live;

    auto operator<=>(const RingName&) const = default;
};

inline RingName ringNameOf(std::string_view name) {
    for (const std::string_view suffix : {".gz", ".zst", ".xz"}) {
        takeSuffix(name, suffix);
    }
    const std::size_t dot = name.rfind('.');
    const MaybeInt number = dot == std::string_view::npos ? std::nullopt : parseInteger(name.substr(dot + 1));
    return number ? RingName{name.substr(0, dot), *number} : RingName{name};
}

} // namespace jitlens
