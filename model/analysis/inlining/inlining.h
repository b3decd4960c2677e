#pragma once

#include <jitlens/model/chart.h>
#include <jitlens/model/inlining_reasons.h>
#include <jitlens/model/method_names.h>

namespace jitlens {

/// The decisions in the installed code that a query lets pass, or in the one compilation that it names.
class DecisionFilter {
public:
    DecisionFilter(const Run& run, const Query& query);

    /// By tier, time and id: whether one of their decisions passes also depends on the methods that it involves.
    const std::vector<CompilationId>& compilations() const { return m_compilations; }
    /// The search text may name any of the three. "Hide JDK classes" keeps what involves other code as `in` or
    /// `callee`.
    bool passes(CompilationId compilation, MethodId in, MethodId callee = {}) const;

    template <class Visit>
    void forEachCall(Visit visit) const {
        for (const CompilationId compilation : m_compilations) {
            for (const CallSiteId id : m_run.compilations[compilation].callSites) {
                const CallSite& site = m_run.callSites[id];
                if (m_passesAll || passes(compilation, site.caller, site.callee)) {
                    visit(id, site);
                }
            }
        }
    }

private:
    const Run& m_run;
    const MethodNames& m_names;
    FilterMatcher m_text;
    bool m_hideJdk;
    bool m_passesAll;
    std::vector<CompilationId> m_compilations;
};

/// One call of the bytecode, as several compilations decided it.
struct CallTally {
    CallSiteId hottest; ///< the latest of those with the highest count
    MaybeInt count;     ///< the highest: each is a reading of the same counter, so they are never added up
    std::int32_t decisions = 0;

    void add(CallSiteId site, MaybeInt calls);
};

inline bool staysACall(Verdict verdict) {
    return verdict == Verdict::Refused || verdict == Verdict::Virtual;
}

inline constexpr const char* callCountHelp = "The profile's count at compile time, not the run's; C1 logs none";

Table refusalsTable(const Run& run, const Query& query);
Table calleesTable(const Run& run, const Query& query);
Table callersTable(const Run& run, const Query& query);
Table receiversTable(const Run& run, const Query& query);
Table intrinsicsTable(const Run& run, const Query& query);
Table eliminationsTable(const Run& run, const Query& query);
Table inliningCountersTable(const Run& run, const Query& query);

Chart inliningChart(std::span<const LabelledRun> runs, const Query& query);
Chart inliningTreeChart(std::span<const LabelledRun> runs, const Query& query);

/// A run with the query as it applies to that run.
struct QueriedRun {
    const LabelledRun* labelled = nullptr;
    std::optional<Query> query; ///< none if the run lacks the method asked for
};

/// Adds panels for Graal's three counters, if any of the runs has them.
void addCounterPanels(Chart& chart, std::span<const QueriedRun> runs);

/// The bar at `position` of `count` that stand side by side in one category.
Mark barInGroup(std::size_t category, std::size_t position, std::size_t count, double value);

/// The annotations of one kind at one bytecode, over all compilations.
struct AnnotationTally {
    AnnotationId latest;
    std::int32_t compilations = 0;
};

/// Those of the kinds given, most compilations first.
std::vector<AnnotationTally> tallyAnnotations(const Run& run, const Query& query,
                                              std::initializer_list<AnnotationKind> kinds);

} // namespace jitlens
