#pragma once

#include <jitlens/model/run.h>

namespace jitlens {

/// Adds to `base` what `other`, a finished run of the same process, knows and `base` does not. Compilations join by
/// compile id and moments by the wall clock; nothing is counted twice. `base` is finished before and after.
void joinRuns(Run& base, Run other);

/// Sums over the compile ids that two finished runs share.
struct IdAgreement {
    std::size_t sameMethod = 0;
    std::size_t otherMethod = 0;
};
IdAgreement compareCompileIds(const Run& left, const Run& right);

} // namespace jitlens
