#include "readers/load/foreign_formats.h"

#include "readers/input/text.h"

#include <algorithm>
#include <optional>

namespace jitlens {
namespace {

/// Names what a file is, where it is something that people mistake for one of our logs.
std::optional<std::string_view> foreignFormat(std::string_view head) {
    const auto holdsAny = [head](std::initializer_list<std::string_view> marks) {
        return std::ranges::any_of(marks, [head](std::string_view mark) { return contains(head, mark); });
    };
    if (head.starts_with("JAVA PROFILE 1.0") ||
        head.substr(0, 32).find("portable heap dump") != std::string_view::npos) {
        return "is a heap dump, not a compiler or GC log; open it in a heap analyser";
    }
    if (holdsAny({"\n+ (cold) ", "\n+ (warm) ", "\n+ (AOT load) ", "#INFO:  Version Information", "#INFO:  JIT Level",
                  "<verbosegc"}) ||
        head.starts_with("+ (cold) ") || head.starts_with("+ (warm) ")) {
        return "is an OpenJ9 log, not a HotSpot or Graal log; jitlens does not read OpenJ9's formats";
    }
    if (holdsAny({"Zing 64-Bit", "Zing VM", "Zing Runtime", "-zing_", "Azul Platform Prime", " installed at 0x"})) {
        return "is a Zing log, not a HotSpot or Graal log; jitlens does not read Zing's formats";
    }
    return std::nullopt;
}

} // namespace

std::string causeOfNoResult(std::string_view head) {
    if (trimmed(head).empty()) {
        return "is empty";
    }
    return std::string(
        foreignFormat(head).value_or("is no log that jitlens reads (HotSpot, JFR, Graal, SystemDS, G1 or a snapshot)"));
}

} // namespace jitlens
