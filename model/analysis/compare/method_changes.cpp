#include "analysis/compare/method_facts.h"
#include "analysis/compare/settings.h"

#include <jitlens/model/method_keys.h>
#include <jitlens/model/trap_reasons.h>
#include <jitlens/model/vm_flags.h>

#include <absl/strings/str_format.h>

namespace jitlens::compare {
namespace {

constexpr int deoptFactor = 3;

using Facts = std::span<const MethodFacts>;

template <class Read>
Spread spreadOver(Facts facts, Read read) {
    std::vector<double> values;
    for (const MethodFacts& each : facts) {
        if (const auto value = read(each)) {
            values.push_back(*value);
        }
    }
    return spreadOf(std::move(values));
}

Spread deoptsOf(Facts facts) {
    return spreadOver(facts, [](const MethodFacts& each) { return MaybeInt(each.invalidated); });
}

std::string tierText(const MethodFacts& facts) {
    if (!facts.best) {
        return "not compiled";
    }
    const Tier tier = facts.code().tier;
    return tier == Tier::Unknown ? "compiled" : absl::StrFormat("tier %d", static_cast<int>(tier));
}

std::string outcomeText(const MethodFacts& facts) {
    return facts.failure ? "failed: " + std::string(facts.failureText()) : tierText(facts);
}

Place placeOf(Facts side, ChangeKind kind) {
    for (const MethodFacts& each : side) {
        if (kind == ChangeKind::RepeatedDeopts && each.trap) {
            return Place::of(*each.run, each.trap);
        }
        if (const CompilationId code = kind == ChangeKind::CompileFailure && each.failure ? each.failure : each.best) {
            return Place::of(*each.run, code);
        }
    }
    return {};
}

bool filledCodeCache(const Run* run) {
    return std::ranges::any_of(run->codeCache, &CodeCacheReading::full);
}

class MethodJudge {
public:
    MethodJudge(const Sides& sides, const Settings& settings, Comparison& comparison)
        : m_sides(sides), m_settings(settings), m_comparison(comparison), m_knowsTraps(recordedByAll(Recorded::Traps)),
          m_knowsFailures(recordedByAll(Recorded::Failures)),
          m_stoppedBy{flagThatStops(sides.base(sides.runs()), sides.next(sides.runs())),
                      flagThatStops(sides.next(sides.runs()), sides.base(sides.runs()))} {}

    /// `ofRuns` has an entry for each run, and `named` is one that knows the method.
    void judge(Facts ofRuns, const MethodFacts& named) {
        m_base = m_sides.base(ofRuns);
        m_next = m_sides.next(ofRuns);
        m_named = &named;
        if (m_knowsTraps) {
            judgeDeopts();
        }
        if (!(m_knowsFailures && judgeFailures()) && !judgeTier()) {
            judgeSize(ChangeKind::GraphSize, &Compilation::peakNodes, Unit::Nodes, 200);
            judgeSize(ChangeKind::CodeSize, &Compilation::codeBytes, Unit::Bytes, 500);
        }
    }

private:
    bool recordedByAll(Recorded what) const {
        return m_sides.count([what](const Run& run) { return run.records(what); }) == m_sides.runs().size();
    }
    Facts good(Direction direction) const { return direction == Direction::Worse ? m_base : m_next; }
    Facts bad(Direction direction) const { return direction == Direction::Worse ? m_next : m_base; }

    void add(std::vector<Change>& list, Change change) const {
        const auto heatOf = [](const MethodFacts& each) { return each.heat; };
        change.method = m_named->run->index<MethodKeys>().of(m_named->method);
        change.heat = std::max(spreadOver(m_base, heatOf).median, spreadOver(m_next, heatOf).median);
        change.basePlace = placeOf(m_base, change.kind);
        change.nextPlace = placeOf(m_next, change.kind);
        list.push_back(std::move(change));
    }

    /// " Its bytecode grew from 10 to 419 bytes.", or nothing.
    std::string bytecodeNote() const {
        const MaybeInt before = m_base.front().bytecodeBytes();
        const MaybeInt after = m_next.front().bytecodeBytes();
        if (!before || !after || before == after) {
            return {};
        }
        return absl::StrFormat(" Its bytecode %s from %d to %d bytes.", after > before ? "grew" : "shrank", *before,
                               *after);
    }

    void judgeDeopts();
    bool judgeFailures();
    bool judgeTier();
    void judgeSize(ChangeKind kind, MaybeInt Compilation::*size, Unit unit, double leastDifference);
    std::string flagThatStops(std::span<const Run* const> stopped, std::span<const Run* const> free) const;
    std::string whyNotOptimised(Direction direction) const;

    const Sides& m_sides;
    const Settings& m_settings;
    Comparison& m_comparison;
    bool m_knowsTraps;
    bool m_knowsFailures;
    std::array<std::string, 2> m_stoppedBy; ///< what keeps all methods from the top tier in the base, the new runs
    Facts m_base;
    Facts m_next;
    const MethodFacts* m_named = nullptr;
};

void MethodJudge::judgeDeopts() {
    const auto repeats = [](const MethodFacts& each) { return keepsDeoptimising(each.invalidated); };
    if (std::ranges::none_of(m_base, repeats) && std::ranges::none_of(m_next, repeats)) {
        return;
    }
    const Spread base = deoptsOf(m_base);
    const Spread next = deoptsOf(m_next);
    Change change{.kind = ChangeKind::RepeatedDeopts,
                  .base = describeRange(base, Unit::Count) + " invalidated",
                  .next = describeRange(next, Unit::Count) + " invalidated"};
    for (const Direction direction : {Direction::Worse, Direction::Better}) {
        const Spread many = direction == Direction::Worse ? next : base;
        const Spread few = direction == Direction::Worse ? base : next;
        // A lone run does not show how high its side can go.
        const double usual = *few.high + (few.runs == 1 ? 1 : 0);
        if (std::ranges::all_of(bad(direction), repeats) && *many.low >= deoptFactor * usual) {
            const MethodFacts& example = bad(direction).front();
            const Trap& trap = example.run->traps[example.trap];
            change.direction = direction;
            change.bci = trap.bci;
            change.explanation = absl::StrFormat(
                "Traps in this method invalidated %s compilations in each new run, against %s in the base; the last "
                "was %s.",
                describeRange(next, Unit::Count), describeRange(base, Unit::Count), example.run->strings[trap.reason]);
            return add(m_comparison.changes, std::move(change));
        }
    }
    if (std::max(*base.high, *next.high) >= deoptFactor * std::min(*base.low, *next.low)) {
        change.explanation =
            "Traps in this method invalidate compilations again and again, by a margin that may be noise.";
        add(m_comparison.unstable, std::move(change));
    }
}

bool MethodJudge::judgeFailures() {
    const auto fails = [](const MethodFacts& each) { return bool(each.failure); };
    const auto failing = std::ranges::count_if(m_base, fails) + std::ranges::count_if(m_next, fails);
    if (failing == 0 || failing == std::ssize(m_sides.runs())) {
        return false;
    }
    Change change{
        .kind = ChangeKind::CompileFailure, .base = tally(m_base, outcomeText), .next = tally(m_next, outcomeText)};
    for (const Direction direction : {Direction::Worse, Direction::Better}) {
        if (!std::ranges::all_of(bad(direction), fails)) {
            continue;
        }
        const MethodFacts& example = bad(direction).front();
        const bool optimiserFailed = isTopTier(example.run->compilations[example.failure]);
        const auto compiles = [optimiserFailed](const MethodFacts& each) {
            return each.best && !each.failure && (each.optimised() || !optimiserFailed);
        };
        if (std::ranges::all_of(good(direction), compiles)) {
            const std::string flag = m_settings.difference("MaxNodeLimit");
            change.direction = direction;
            change.explanation =
                absl::StrFormat("It %s on a limit of the compiler: %s.%s%s",
                                direction == Direction::Worse ? "compiled before, and now fails" : "no longer fails",
                                example.failureText(), bytecodeNote(), flag.empty() ? "" : " " + flag + ".");
            add(m_comparison.changes, std::move(change));
            return true;
        }
    }
    change.explanation = "It fails on a limit of the compiler in some runs, and not every other run compiled it.";
    add(m_comparison.unstable, std::move(change));
    return true;
}

std::string MethodJudge::flagThatStops(std::span<const Run* const> stopped, std::span<const Run* const> free) const {
    const auto valueIn = [&stopped](std::string_view flag) { return flagValue(*stopped.front(), flag).value_or(""); };
    const std::string_view level = valueIn("TieredStopAtLevel");
    if (!level.empty() && level < "4") {
        return m_settings.difference("TieredStopAtLevel");
    }
    if (valueIn("UseCompiler") == "false") {
        return m_settings.difference("UseCompiler");
    }
    if (valueIn("CompilationMode") == "quick-only") {
        return m_settings.difference("CompilationMode");
    }
    const std::string cacheSize = m_settings.difference("ReservedCodeCacheSize");
    const bool fills = std::ranges::all_of(stopped, filledCodeCache) && std::ranges::none_of(free, filledCodeCache);
    return fills && !cacheSize.empty() ? cacheSize + ", and the smaller code cache fills up" : "";
}

std::string MethodJudge::whyNotOptimised(Direction direction) const {
    if (const std::string& flag = m_stoppedBy[direction == Direction::Worse ? 1 : 0]; !flag.empty()) {
        return flag + ".";
    }
    const auto isHuge = [](const MethodFacts& each) { return !each.best && each.bytecodeBytes() > hugeMethodBytes; };
    if (std::ranges::all_of(bad(direction), isHuge) && !bytecodeNote().empty()) {
        return absl::StrFormat("the JVM compiles no method of over %d bytes.%s", hugeMethodBytes, bytecodeNote());
    }
    const std::string commands = m_settings.difference("CompileCommand");
    const auto isExcluded = [this](const MethodFacts& each) {
        const Run& run = m_sides.run(each.runIndex);
        return std::ranges::any_of(run.barredMethods, [&](const BarredMethod& barred) {
            return m_sides.symbol(each.runIndex, barred.method) == m_named->symbol;
        });
    };
    if (!commands.empty() && std::ranges::all_of(bad(direction), isExcluded)) {
        return commands + ", which bars it from being compiled.";
    }
    return {};
}

bool MethodJudge::judgeTier() {
    const auto optimised = [](Facts side) { return std::ranges::count_if(side, &MethodFacts::optimised); };
    const auto reached = optimised(m_base) + optimised(m_next);
    if (reached == 0 || reached == std::ssize(m_sides.runs())) {
        return false;
    }
    Change change{.kind = ChangeKind::TopTier, .base = tally(m_base, tierText), .next = tally(m_next, tierText)};
    for (const Direction direction : {Direction::Worse, Direction::Better}) {
        if (optimised(good(direction)) != std::ssize(good(direction)) || optimised(bad(direction)) != 0) {
            continue;
        }
        const std::string cause = whyNotOptimised(direction);
        if (!cause.empty() || std::ranges::all_of(bad(direction), [](auto& each) { return bool(each.best); })) {
            change.direction = cause.empty() ? Direction::Neutral : direction;
            change.explanation = absl::StrFormat(
                "It %s the top tier%s", direction == Direction::Worse ? "no longer reaches" : "now reaches",
                cause.empty() ? " on its own; elsewhere it may be inlined into its callers, or run less."
                              : ": " + cause);
            add(m_comparison.changes, std::move(change));
            return true;
        }
    }
    change.explanation = "It reaches the top tier in some runs only.";
    add(m_comparison.unstable, std::move(change));
    return true;
}

void MethodJudge::judgeSize(ChangeKind kind, MaybeInt Compilation::*size, Unit unit, double leastDifference) {
    constexpr double leastFactor = 1.5;
    if (!m_base.front().best) {
        return;
    }
    const Compilation& first = m_base.front().code();
    const auto sizeOf = [&](const MethodFacts& each) {
        const bool alike = each.best && each.code().tier == first.tier && each.code().osr == first.osr &&
                           (kind == ChangeKind::CodeSize || each.code().phaseSource == first.phaseSource);
        return alike ? each.code().*size : MaybeInt();
    };
    const Spread base = spreadOver(m_base, sizeOf);
    const Spread next = spreadOver(m_next, sizeOf);
    if (base.runs + next.runs != m_sides.runs().size()) {
        return;
    }
    const bool grew = next.low > base.low;
    const double smaller = grew ? *base.high : *next.high;
    const double larger = grew ? *next.low : *base.low;
    if (larger >= smaller * leastFactor && larger - smaller >= leastDifference) {
        add(m_comparison.changes, {.kind = kind,
                                   .base = describeRange(base, unit),
                                   .next = describeRange(next, unit),
                                   .explanation = absl::StrFormat(
                                       "Its %s %s from %s to %s.%s", kind == ChangeKind::CodeSize ? "code" : "graph",
                                       grew ? "grew" : "shrank", formatQuantity(*base.median, unit),
                                       formatQuantity(*next.median, unit), bytecodeNote())});
    }
}

} // namespace

bool addMethodChanges(const Sides& sides, const Settings& settings, Comparison& comparison) {
    const std::vector<MethodFacts> all = methodFactsOf(sides);

    MethodJudge judge(sides, settings, comparison);
    std::vector<MethodFacts> ofRuns(sides.runs().size());
    bool anyShared = false;
    for (Facts rest = all; !rest.empty();) {
        const Facts own(rest.begin(), std::ranges::upper_bound(rest, rest.front().symbol, {}, &MethodFacts::symbol));
        for (std::uint32_t run = 0; run < ofRuns.size(); ++run) {
            ofRuns[run] = {.runIndex = run};
        }
        for (const MethodFacts& each : own) {
            ofRuns[each.runIndex] = each;
        }
        anyShared = anyShared || sides.isBase(own.front().runIndex) != sides.isBase(own.back().runIndex);
        judge.judge(ofRuns, own.front());
        rest = rest.subspan(own.size());
    }
    return anyShared;
}

} // namespace jitlens::compare
