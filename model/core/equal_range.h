#pragma once

#include <algorithm>
#include <span>

namespace jitlens {

/// The items of a sorted list that have this key. Clang 14 cannot compile what std::ranges::equal_range returns.
template <class Items, class Key, class KeyOf>
auto equalRange(Items& items, const Key& key, KeyOf keyOf) {
    return std::span(std::ranges::lower_bound(items, key, {}, keyOf), std::ranges::upper_bound(items, key, {}, keyOf));
}

} // namespace jitlens
