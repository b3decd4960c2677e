#include "readers/jfr/compiler_events.h"

#include "readers/hotspot_text/call_sites.h"
#include "readers/limits.h"

#include <absl/container/flat_hash_set.h>

namespace jitlens::jfr {
namespace {

using Call = CompilerEvents::Call;

/// Rebuilds one inlining tree from decisions that name their caller but not its place in the tree.
class TreeBuilder {
public:
    /// `root` and the callers are named as callees are.
    TreeBuilder(Run& run, CompilationId compilation, MethodId root)
        : m_run(run), m_compilation(compilation), m_root(root) {}

    void add(const Call& call) {
        CallSite site;
        site.compilation = m_compilation;
        site.parent = parentOf(call);
        site.depth = static_cast<std::uint16_t>(site.parent ? sites()[site.parent].depth + 1 : 1);
        site.caller = !site.parent && call.caller == m_root ? m_run.compilations[m_compilation].method : call.caller;
        site.callee = call.callee;
        site.reason = call.message;
        site.bci = call.bci;
        site.verdict = verdictOf(m_run.strings[call.message], call.accepted);
        m_last = m_run.callSites.add(site);
        m_decided.insert(keyOf(site.parent, call));
        m_parents.insert(site.parent);
        if (site.verdict == Verdict::Inlined && site.depth < limits::nestingDepth) {
            m_bodies[site.callee].sites.push_back(m_last);
        }
    }

private:
    using Decision = std::tuple<CallSiteId, std::int32_t, MethodId>;
    struct Bodies {
        std::vector<CallSiteId> sites;
        std::size_t firstEmpty = 0;
    };

    const Rows<CallSite>& sites() const { return m_run.callSites; }
    static Decision keyOf(CallSiteId frame, const Call& call) { return {frame, call.bci.valueOr(-1), call.callee}; }

    /// Parsing goes depth first, so the caller is nearly always being parsed. In a recursion it is the innermost frame
    /// that has not yet made this call. Otherwise it is a body that was put off: the other target of a bimorphic
    /// site, or one that is inlined late.
    CallSiteId parentOf(const Call& call) {
        std::optional<CallSiteId> repeating;
        for (CallSiteId frame = m_last; frame; frame = sites()[frame].parent) {
            const CallSite& site = sites()[frame];
            if (site.verdict == Verdict::Inlined && site.callee == call.caller && site.depth < limits::nestingDepth) {
                if (!m_decided.contains(keyOf(frame, call))) {
                    return frame;
                }
                repeating = repeating.value_or(frame);
            }
            if (const CallSiteId twin = emptyTwinOf(frame, call.caller)) {
                return twin;
            }
        }
        if (call.caller == m_root) {
            return m_decided.contains(keyOf({}, call)) ? repeating.value_or(CallSiteId()) : CallSiteId();
        }
        Bodies& bodies = m_bodies[call.caller];
        while (bodies.firstEmpty < bodies.sites.size() && m_parents.contains(bodies.sites[bodies.firstEmpty])) {
            ++bodies.firstEmpty;
        }
        if (bodies.firstEmpty < bodies.sites.size()) {
            return bodies.sites[bodies.firstEmpty];
        }
        return repeating.value_or(bodies.sites.empty() ? CallSiteId() : bodies.sites.back());
    }

    /// The first target of the bimorphic site whose second target is `frame`, if it is `method` and has no calls yet.
    CallSiteId emptyTwinOf(CallSiteId frame, MethodId method) const {
        if (frame.index() == 0) {
            return {};
        }
        const CallSiteId twin(frame.index() - 1);
        const CallSite& site = sites()[twin];
        const bool matches = site.callee == method && site.verdict == Verdict::Inlined &&
                             atSameBytecode(site, sites()[frame]) && site.depth < limits::nestingDepth;
        return matches && !m_parents.contains(twin) ? twin : CallSiteId();
    }

    Run& m_run;
    CompilationId m_compilation;
    MethodId m_root;
    CallSiteId m_last;
    absl::flat_hash_set<Decision> m_decided;
    absl::flat_hash_set<CallSiteId> m_parents;
    absl::flat_hash_map<MethodId, Bodies> m_bodies;
};

/// Calls `visit` with the events of each compile id, in order of time.
template <class Event, class Visit>
void forEachCompileId(std::vector<Event>& events, const Visit& visit) {
    std::ranges::stable_sort(events, {}, [](const Event& event) { return std::pair(event.compileId, event.at); });
    for (auto first = events.begin(); first != events.end();) {
        const auto last =
            std::find_if(first, events.end(), [&](const Event& event) { return event.compileId != first->compileId; });
        if (first->compileId) {
            visit(*first->compileId, std::span<const Event>(first, last));
        }
        first = last;
    }
}

/// Gives the moment at which each compilation that had to start again began its last attempt.
absl::flat_hash_map<std::int32_t, MaybeMillis> attachFailures(std::vector<CompilerEvents::Failure>& failures,
                                                              bool compilationsHidden, RunBuilder& builder) {
    absl::flat_hash_map<std::int32_t, MaybeMillis> lastAttempts;
    forEachCompileId(failures, [&](std::int32_t compileId, std::span<const CompilerEvents::Failure> events) {
        CompilationId id = builder.findCompilation(compileId);
        const bool gaveUp = id ? builder.run().compilations[id].outcome == Outcome::Failed
                               : !builder.run().strings[events.back().message].starts_with("retry");
        const std::size_t retries = events.size() - (gaveUp ? 1 : 0);
        if (retries > 0) {
            lastAttempts[compileId] = events[retries - 1].at;
        }
        if (!id && gaveUp && compilationsHidden) {
            id = builder.compilation(compileId);
            builder.run().compilations[id].outcome = Outcome::Failed;
        }
        if (id) {
            builder.run().compilations[id].failure = events.back().message;
            builder.run().compilations[id].retries = static_cast<std::int32_t>(retries);
        }
    });
    return lastAttempts;
}

} // namespace

void attachCompilerEvents(CompilerEvents events, const MethodReader& methods, bool compilationsHidden,
                          RunBuilder& builder) {
    Run& run = builder.run();
    auto lastAttempts = attachFailures(events.failures, compilationsHidden, builder);

    run.callSites.reserve(events.calls.size());
    forEachCompileId(events.calls, [&](std::int32_t compileId, std::span<const Call> calls) {
        const CompilationId id =
            compilationsHidden ? builder.compilation(compileId) : builder.findCompilation(compileId);
        if (!id) {
            return;
        }
        if (!run.compilations[id].method) {
            run.compilations[id].method = calls.front().caller;
        }
        const MaybeMillis lastAttempt = lastAttempts[compileId];
        TreeBuilder tree(run, id, methods.asCallee(run.compilations[id].method));
        for (Call call : calls) {
            call.caller = methods.asCallee(call.caller);
            if (call.at >= lastAttempt) {
                tree.add(call);
            }
        }
    });
    storeInTreeOrder(std::exchange(run.callSites, {}), run, std::identity());
    markUnparsedConcatenations(run);

    forEachCompileId(events.phases, [&](std::int32_t compileId, std::span<const CompilerEvents::PhaseEvent> phases) {
        if (const CompilationId id = builder.findCompilation(compileId)) {
            run.compilations[id].phaseSource = PhaseSource::Times;
            for (const CompilerEvents::PhaseEvent& phase : phases) {
                run.phases.add({.compilation = id, .name = phase.name, .start = phase.at, .duration = phase.duration});
            }
        }
    });
}

} // namespace jitlens::jfr
