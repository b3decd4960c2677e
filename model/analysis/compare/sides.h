#pragma once

#include <jitlens/model/compare.h>
#include <jitlens/model/inlining_reasons.h>

#include <algorithm>

namespace jitlens::compare {

/// One method in all runs of a comparison.
using Symbol = Id<struct SharedMethod>;

/// The runs of a comparison in one list, the base runs first, and what their methods are called across it.
class Sides {
public:
    explicit Sides(const Comparison& comparison);

    std::span<const Run* const> runs() const { return m_runs; }
    const Run& run(std::size_t index) const { return *m_runs[index]; }
    bool isBase(std::size_t run) const { return run < m_baseCount; }

    /// The halves of a list that has an entry for each run.
    template <class List>
    auto base(const List& ofRuns) const {
        return std::span(ofRuns).first(m_baseCount);
    }
    template <class List>
    auto next(const List& ofRuns) const {
        return std::span(ofRuns).subspan(m_baseCount);
    }

    /// None for no method, and for a generated one that cannot be told from others.
    Symbol symbol(std::size_t run, MethodId method) const { return method ? m_symbols[run][method.index()] : Symbol(); }
    /// How many runs pass the test.
    std::size_t count(const std::function<bool(const Run&)>& test) const;

private:
    std::vector<const Run*> m_runs;
    std::size_t m_baseCount = 0;
    std::vector<std::vector<Symbol>> m_symbols;
};

/// Code of the optimising compiler. A log that gives neither tier nor compiler comes from a JVM that has no other.
inline bool isTopTier(const Compilation& code) {
    return isOptimising(code) || (code.tier == Tier::Unknown && code.compiler == Compiler::Unknown);
}

/// "7" or "7 to 12".
std::string describeRange(const Spread& spread, Unit unit);

/// The distinct texts that `describe` gives for the entries, in order: "inlined (2 runs), refused (1 run)".
template <class Entry, class Describe>
std::string tally(std::span<const Entry> entries, Describe describe) {
    std::vector<std::pair<std::string, std::int64_t>> counts;
    for (const Entry& entry : entries) {
        const std::string text(describe(entry));
        const auto found = std::ranges::find(counts, text, &std::pair<std::string, std::int64_t>::first);
        ++(found != counts.end() ? *found : counts.emplace_back(text, 0)).second;
    }
    std::string text;
    for (const auto& [each, count] : counts) {
        text += (text.empty() ? "" : ", ") + each + (counts.size() > 1 ? " (" + formatCount(count, "run") + ")" : "");
    }
    return text;
}

class Settings;

/// How much of the base's optimised code the new runs have too.
struct CallOverlap {
    std::size_t inEveryBaseRun = 0;
    std::size_t alsoInEveryNewRun = 0;
    std::size_t inEveryNewRun = 0;
};

CallOverlap addCallChanges(const Sides& sides, const Settings& settings, Comparison& comparison);
/// Returns whether any method was compiled on both sides.
bool addMethodChanges(const Sides& sides, const Settings& settings, Comparison& comparison);
/// Returns whether any metric was recorded by every run.
bool addCounterChanges(const Sides& sides, Comparison& comparison);

} // namespace jitlens::compare
