#pragma once

#include <jitlens/model/query.h>

#include <algorithm>
#include <functional>

// What a run lacks, and the flags that would record it.
namespace jitlens {

/// Whether any compilation of the run has this figure.
template <class Figure>
bool recordsAny(const Run& run, Figure figure) {
    return std::ranges::any_of(
        run.compilations, [&figure](const Compilation& each) { return static_cast<bool>(std::invoke(figure, each)); });
}

/// "These logs do not record WHAT.", with the flags of a compilation log.
NotRecorded logsLack(std::string_view what);

/// Options such as "Timers=" as flags for this run's JDK.
std::string graalFlags(const Run& run, std::initializer_list<std::string_view> options);

/// What to add to the JVM's flags for node counts after each phase of this run's compiler.
NotRecorded howToGetNodeCounts(const Run& run);
NotRecorded howToGetGraalInlining(const Run& run);

/// None if the run has inlining decisions.
std::optional<NotRecorded> inliningMissing(const Run& run);
/// The same for what only C2's compilation log holds.
std::optional<NotRecorded> annotationsMissing(const Run& run, std::string_view what);

} // namespace jitlens
