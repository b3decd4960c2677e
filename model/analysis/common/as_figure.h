#pragma once

#include <jitlens/model/units.h>

// Charts and trends take every number as a real.
namespace jitlens {

inline Maybe<double> asFigure(MaybeInt value) {
    return value ? Maybe<double>(*value) : std::nullopt;
}

inline Maybe<double> asFigure(MaybeMillis value) {
    return value ? Maybe<double>((*value).count()) : std::nullopt;
}

} // namespace jitlens
