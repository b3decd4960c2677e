#pragma once

#include "support/support.h"

#include <jitlens/model/totals.h>
#include <jitlens/model/views.h>

#include <gmock/gmock.h>

namespace jitlens::test {

/// Each value of a metric as "compile id|value|unit".
inline std::vector<std::string> valuesOf(const Run& run, std::string metric, MaybeInt compileId = {}) {
    return viewRows("metrics", run, {"compile_id", "value", "unit"},
                    {.compileId = compileId, .metric = std::move(metric)});
}

/// Each phase as "name:live nodes at its end".
inline std::vector<std::string> sizesOf(const Run& run, std::int32_t compileId) {
    std::vector<std::string> sizes;
    for (const PhaseId id : run.compilations[compilationOf(run, compileId)].phases) {
        sizes.push_back(std::string(run.strings[run.phases[id].name]) + ":" + std::to_string(*run.phases[id].endLive));
    }
    return sizes;
}

} // namespace jitlens::test
