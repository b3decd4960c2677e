#pragma once

#include "readers/hotspot_text/call_sites.h"

namespace jitlens {

/// The calls that each method makes, as far as C1's trees have shown them. C1 prints all calls of a body.
class KnownCalls {
public:
    static constexpr int sameCallee = 3;
    static constexpr int sameName = 2; ///< C1 names the declared method where C2 names a target

    explicit KnownCalls(const Run& run) : m_run(run) {}

    /// Only the first compilation that shows a body is heeded.
    void learn(MethodId caller, std::int32_t bci, MethodId callee, CompilationId teacher) {
        if (!caller || !callee) {
            return;
        }
        if (caller.index() >= m_callers.size()) {
            m_callers.resize(2 * m_run.methods.size());
        }
        Caller& known = m_callers[caller.index()];
        if (!known.teacher || known.teacher == teacher) {
            growLargeTable(m_calls);
            known = {m_calls.add({bci, callee, known.latest}), teacher};
        }
    }

    /// Positive if the caller is known to make this call, negative if it is known not to.
    int agreement(MethodId caller, std::int32_t bci, MethodId callee) const {
        constexpr int mostLookedAt = 1024;
        Id<Call> id = callee && caller.index() < m_callers.size() ? m_callers[caller.index()].latest : Id<Call>();
        const int ifAbsent = id ? -1 : 0;
        for (int i = 0; id && i < mostLookedAt; ++i, id = m_calls[id].earlier) {
            if (const Call& call = m_calls[id]; call.bci == bci) {
                const bool named = m_run.methods[call.callee].name == m_run.methods[callee].name;
                return call.callee == callee ? sameCallee : named ? sameName : -sameName;
            }
        }
        return ifAbsent;
    }

private:
    struct Call {
        std::int32_t bci = 0;
        MethodId callee;
        Id<Call> earlier;
    };
    struct Caller {
        Id<Call> latest;
        CompilationId teacher;
    };

    const Run& m_run;
    Rows<Call> m_calls;
    std::vector<Caller> m_callers; ///< by method
};

} // namespace jitlens
