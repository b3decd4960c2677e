#pragma once

#include "readers/g1/messages.h"
#include "readers/lines/decorators.h"
#include "readers/reader.h"

namespace jitlens::g1 {

/// The lines of one collection, in their order.
enum class Step : std::uint8_t { Announced, Mutator, Concurrent, Ended };

/// How far a process has come. It only ever grows, as Remark and Cleanup, whose ids go back, have none.
struct Progress {
    std::int64_t gcId = 0;
    Step step = Step::Announced;

    auto operator<=>(const Progress&) const = default;
};

enum class Collector : std::uint8_t { NotNamed, G1, Other };

/// A problem that is reported once the run is made.
struct Damage {
    std::size_t file = 0;
    std::string_view message; ///< a literal
    MaybeLong firstLine;
    std::int64_t count = 1;
};

/// The JVM's own sum of the mutator's and the concurrent time.
struct TotalTime {
    MaybeInt gcId;
    Millis time{};
};

/// The JVM rounds each of the three times by itself. Notes the difference, if the last two rows are the total's parts.
inline void noteRounding(std::span<Refinement> rows, const TotalTime& total) {
    if (rows.size() < 2) {
        return;
    }
    const Refinement& mutator = rows[rows.size() - 2];
    Refinement& concurrent = rows.back();
    const Millis difference = total.time - mutator.stats.time - concurrent.stats.time;
    constexpr Millis lastDigit(0.01);
    const Millis size = std::chrono::abs(difference);
    if (mutator.gcId == total.gcId && concurrent.gcId == total.gcId && size > lastDigit / 2 && size < lastDigit * 1.5) {
        concurrent.rounding = difference < Millis::zero() ? -lastDigit : lastDigit;
    }
}

/// What one process logged: at first in one file, and after `assembleProcesses` in all of them.
struct GcLog {
    std::vector<std::size_t> files; ///< indices into the reader's list, oldest first
    std::uint64_t offset = 0;       ///< in the first of them
    bool opensFile = false;         ///< no other log comes before it there
    bool exited = false;
    /// The file has decorators but none of the lines that are read, so it counts only as part of a rotated log.
    bool isFiller = false;
    Collector collector = Collector::NotNamed; ///< named at the start of the process
    std::string version;

    Clock clock = Clock::None;
    MaybeMillis firstMoment;
    MaybeMillis lastMoment;
    MaybeLong clockZeroUnixMs; ///< the wall clock when `clock` read 0
    std::optional<Progress> firstProgress;
    std::optional<Progress> lastProgress;

    MaybeLong processId;
    MaybeLong startingId; ///< `Decorators::id` where the collector is named
    MaybeLong pausingId;  ///< the same in pauses, which all come from one thread

    Rows<Refinement> refinements;
    TotalTime openingTotal; ///< of parts that are in the file before
    Rows<Pause> pauses;     ///< with the reader's strings
    Sweeps sweeps;
    std::vector<Damage> damage;
};

/// Joins the pieces of each process by their content, and lists the processes oldest first.
std::vector<GcLog> assembleProcesses(std::vector<GcLog> pieces, std::span<const SourceInfo> files);

RunPart makeRunPart(GcLog log, std::span<const SourceInfo> files, const StringPool& strings);

} // namespace jitlens::g1
