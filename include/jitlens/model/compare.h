#pragma once

#include <jitlens/model/chart.h>
#include <jitlens/model/output.h>

#include <stop_token>

// Tells what changed between two groups of runs, and which of that is the JIT's own noise.
namespace jitlens {

enum class Direction : std::uint8_t { Worse, Better, Neutral };

enum class ChangeKind : std::uint8_t {
    NoLongerInlined,
    NewlyInlined,
    Megamorphic,
    Monomorphic,
    Call, ///< a call that one side never compiled, or whose verdict varies
    RepeatedDeopts,
    CompileFailure,
    TopTier,
    GraphSize,
    CodeSize,
    Counter,
    Flag,
    Vm,
};

std::string_view nameOf(Direction direction);
std::string_view nameOf(ChangeKind kind);
/// Empty for no group.
std::string_view nameOf(RunGroup group);

struct Change {
    ChangeKind kind = ChangeKind::Call;
    /// Worse or better only if it holds in every run and the logs show its cause.
    Direction direction = Direction::Neutral;
    std::string method; ///< for a call, the caller
    MaybeInt bci;       ///< in the new runs, if they have the call
    std::string callee;
    std::string base; ///< what the base runs show, in a few words
    std::string next; ///< what the new runs show
    std::string explanation;
    Maybe<double> heat; ///< the profile's count for the call or the method
    Place basePlace;    ///< an example in a base run, if they have one
    Place nextPlace;

    const Place& place() const { return nextPlace ? nextPlace : basePlace; }
};

/// A figure over the runs of one side that recorded it.
struct Spread {
    Maybe<double> median;
    Maybe<double> low;
    Maybe<double> high;
    std::size_t runs = 0;
};

Spread spreadOf(std::vector<double> values);

/// A total on both sides.
struct ComparedTotal {
    std::string key;
    std::string title;
    Unit unit = Unit::Count;
    Spread base;
    Spread next;

    /// Of the medians; none unless both were recorded and the base is not zero.
    Maybe<double> changePercent() const;
};

struct Comparison {
    std::vector<LabelledRun> base;
    std::vector<LabelledRun> next;
    std::vector<ComparedTotal> totals;
    std::vector<Change> changes;    ///< worse, then better, then neutral; the hottest first in each
    std::vector<Change> unstable;   ///< differs within a side, or was seen on one side only; the hottest first
    std::vector<std::string> notes; ///< what could not be judged, and why
    std::string blindSpot;          ///< why finding nothing worse would prove nothing; empty if it would

    std::size_t count(Direction direction) const;
};

/// Compares the runs of the group Base with those of the group New. Throws Error if either is empty or the two have
/// nothing in common, and Cancelled if asked to stop.
Comparison compareRuns(std::span<const LabelledRun> runs, const std::stop_token& stop = {});

/// "2 changes are worse; 1 better, 4 neutral, 31 unstable."
std::string headline(const Comparison& comparison);

/// The tables copy their rows, but their places point into the runs.
Table totalsTable(const Comparison& comparison);
Table changesTable(const Comparison& comparison);
Table unstableTable(const Comparison& comparison);

/// The method whose bytecode holds a place: an inlined one, or else the compiled one.
MethodId bodyAt(const Place& place);
/// The calls in the body at each place as one tree, differences marked. Either place may be empty.
Table mergedInlining(const Place& base, const Place& next);
/// The life of one method's code in each run, a lane for each.
Chart historiesChart(std::span<const LabelledRun> runs, const Place& method);
/// A method's most optimised, newest code in the first of the runs that compiled it that far; empty if none did.
Place bestCodeIn(std::span<const LabelledRun> runs, const Place& method);

/// How far the median of a total may rise.
struct Limit {
    std::string total;
    double rise = 0;
    bool percent = true; ///< else in the total's own unit
};

/// From "recompile_ms=+50%" or "failed=+0". Throws UsageError.
Limit parseLimit(std::string_view text);

struct Gate {
    bool failOnRegression = false;
    std::vector<Limit> limits;
};

struct LimitCheck {
    std::string total;
    bool exceeded = false;
    std::string explanation;
};

struct GateResult {
    bool failed = false;
    std::vector<LimitCheck> limits;
};

/// Throws Error where the runs do not allow the judgement that the gate asks for.
GateResult applyGate(const Comparison& comparison, const Gate& gate);

enum class ComparisonFormat : std::uint8_t { Text, Markdown, Json };

/// Text and Markdown cut long lists short unless `everything` is set; JSON never does.
void writeComparison(const Comparison& comparison, const GateResult& gate, ComparisonFormat format, bool everything,
                     const TextSink& sink);

} // namespace jitlens
