#include "readers/hotspot/safe_cut.h"

#include "readers/input/vector_dispatch.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "readers/hotspot/safe_cut.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "readers/input/byte_bits_inl.h"

HWY_BEFORE_NAMESPACE();
namespace jitlens::hotspot::HWY_NAMESPACE {

using jitlens::HWY_NAMESPACE::bitsOf;

/// The last "task" that ends by `end`. One task can take megabytes, and no other thread can read until it is found.
std::size_t findLastTaskWord(std::string_view text, std::size_t end) {
    constexpr std::string_view word = "task";
    for (; end >= 64 + word.size(); end -= 64) {
        const std::size_t first = end - 63 - word.size();
        if ((bitsOf(&text[first], word.front()) & bitsOf(&text[first + word.size() - 1], word.back())) == 0) {
            continue;
        }
        if (const std::size_t found = text.substr(first, end - first).rfind(word); found != std::string_view::npos) {
            return first + found;
        }
    }
    return text.substr(0, end).rfind(word);
}

} // namespace jitlens::hotspot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jitlens::hotspot {

std::size_t safeCut(std::string_view text) {
    const std::size_t lineEnd = text.rfind('\n') + 1;
    const auto findLast = JITLENS_BEST_VECTOR_VERSION(findLastTaskWord);
    for (std::size_t at = text.size(); (at = findLast(text, at)) != std::string_view::npos;) {
        if (at >= 1 && text.substr(at - 1).starts_with("<task compile_id=")) {
            return at - 1;
        }
        if (at >= 2 && at < lineEnd && text.substr(at - 2).starts_with("</task>")) {
            break;
        }
    }
    return lineEnd;
}

} // namespace jitlens::hotspot
#endif
