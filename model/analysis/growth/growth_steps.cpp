#include "analysis/growth/growth.h"

namespace jitlens {
namespace {

/// Follows the graph's size from one start or end of a phase to the next.
class StepWalker {
public:
    explicit StepWalker(const Run& run) : m_run(run) {}

    void enter(PhaseId id) {
        const Phase phase = measured(id);
        leaveTo(phase.depth);
        if (phase.startLive && phase.startLive != m_live && (m_live || *phase.startLive > 0)) {
            using Kind = GrowthStep::Kind;
            add(!m_live          ? Kind::Start
                : m_open.empty() ? Kind::Between
                                 : Kind::OwnWork,
                *phase.startLive, phase.startNodes);
        }
        m_live = phase.startLive ? phase.startLive : m_live;
        m_open.push_back(id);
        m_innermostIsLeaf = true;
    }

    std::vector<GrowthStep> finish() {
        leaveTo(0);
        return std::move(m_steps);
    }

private:
    /// JDK 7 may count all nodes and not the live ones.
    Phase measured(PhaseId id) const {
        Phase phase = m_run.phases[id];
        if (!m_run.compilations[phase.compilation].peakNodes) {
            phase.startLive = std::exchange(phase.startNodes, {});
            phase.endLive = std::exchange(phase.endNodes, {});
        }
        return phase;
    }

    void leaveTo(std::size_t depth) {
        while (!m_open.empty() && m_run.phases[m_open.back()].depth >= depth) {
            const Phase phase = measured(m_open.back());
            if (phase.endLive && (m_innermostIsLeaf || phase.endLive != m_live)) {
                add(m_innermostIsLeaf ? GrowthStep::Kind::Phase : GrowthStep::Kind::OwnWork, *phase.endLive,
                    phase.endNodes);
            }
            m_open.pop_back();
            m_innermostIsLeaf = false;
        }
    }

    void add(GrowthStep::Kind kind, std::int32_t live, MaybeInt allNodes) {
        const bool inPhase = !m_open.empty() && kind != GrowthStep::Kind::Start;
        m_steps.push_back({kind, inPhase ? m_open.back() : PhaseId(), inPhase ? m_open.front() : PhaseId(), m_live,
                           std::max(live, 0), allNodes});
        m_live = m_steps.back().after;
    }

    const Run& m_run;
    std::vector<PhaseId> m_open;
    bool m_innermostIsLeaf = false;
    MaybeInt m_live;
    std::vector<GrowthStep> m_steps;
};

} // namespace

std::vector<GrowthStep> growthSteps(const Run& run, const Compilation& compilation) {
    if (compilation.phaseSource <= PhaseSource::Times) {
        return {};
    }
    StepWalker walker(run);
    for (const PhaseId id : compilation.phases) {
        walker.enter(id);
    }
    return walker.finish();
}

std::string_view stepName(const Run& run, const GrowthStep& step) {
    if (step.phase) {
        return run.strings[run.phases[step.phase].name];
    }
    return step.kind == GrowthStep::Kind::Start ? "(start)" : "(between phases)";
}

CompilationId largestGraph(const Run& run, const Query& query) {
    const std::vector<CompilationId> ids = selectCompilations(run, query);
    const auto size = [&run](CompilationId id) {
        const Compilation& each = run.compilations[id];
        return std::tuple(each.peakNodes, each.phaseSource, each.began(), each.duration);
    };
    return ids.empty() ? CompilationId() : *std::ranges::max_element(ids, {}, size);
}

} // namespace jitlens
