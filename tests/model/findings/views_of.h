#pragma once

#include "support/support.h"

#include <jitlens/model/views.h>

#include <gmock/gmock.h>

namespace jitlens::test {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

inline const Run& hotspotRun(const std::string& name) {
    return sampleRun("hotspot/" + name + ".log.zst");
}

inline Query named(std::string text) {
    return {.filter = {.methodText = std::move(text)}};
}

inline Query between(double from, double to) {
    return {.filter = {.time = TimeRange{Millis(from), Millis(to)}}};
}

} // namespace jitlens::test
