#include "readers/hotspot_text/inlining_trees.h"

#include "readers/hotspot_text/call_sites.h"
#include "readers/limits.h"

namespace jitlens {

void InliningTrees::Batch::placeWith(TreePlacer& placer) {
    std::size_t start = 0;
    for (const Step& step : steps) {
        placer.placeBlock(std::span(lines).subspan(start, step.blockEnd - start));
        start = step.blockEnd;
        if (step.begun.compilation) {
            placer.begin(step.begun);
        }
    }
    steps.clear();
    lines.erase(lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(start));
}

TreePlacer& InliningTrees::idlePlacer() {
    if (m_placing.valid()) {
        m_placing.get();
    }
    m_placer.learn(m_calls, m_run.methods);
    return m_placer;
}

TreePlacer& InliningTrees::currentPlacer() {
    m_batch.placeWith(idlePlacer());
    return m_placer;
}

void InliningTrees::begin(CompilationId compilation, MaybeInt bytecodeBytes, MaybeLong thread) {
    const Compilation& row = m_run.compilations[compilation];
    m_batch.steps.push_back(
        {m_batch.lines.size(), {compilation, row.method, row.compiler, bytecodeBytes.valueOr(0), thread}});
}

void InliningTrees::add(std::size_t level, std::int32_t bci, IdRange<PrintedCall> targets, MaybeLong thread) {
    constexpr std::size_t longestBlock = 1U << 16U;
    if (m_batch.lines.size() - m_batch.closedLines() >= longestBlock) {
        endBlock();
    }
    TreePlacer* const placer = thread ? &currentPlacer() : nullptr;
    for (const Id<PrintedCall> id : targets) {
        const PrintedCall& call = m_calls[id];
        // Filled where it lies: copying a row that was just written field by field stalls the processor.
        PrintedSite& line = m_batch.lines.emplace_back();
        line.call = id;
        line.profile = call.profile;
        line.bci = bci;
        line.bodyBytes = call.verdict == Verdict::Inlined ? call.bytes.valueOr(0) : 0;
        line.level = static_cast<std::uint16_t>(std::min(level, limits::nestingDepth - 1));
        line.compiler = call.compiler;
        if (placer != nullptr && placer->placeByThread(line, *thread)) {
            m_batch.lines.pop_back();
        }
    }
}

ProfileId* InliningTrees::profileAt(std::size_t level) {
    std::span<PrintedSite> lines = std::span(m_batch.lines).subspan(m_batch.closedLines());
    if (lines.empty()) {
        lines = currentPlacer().sites();
    }
    for (std::size_t back = 1; back <= std::min(lines.size(), TreePlacer::linesLookedAt); ++back) {
        PrintedSite& line = lines[lines.size() - back];
        if (line.level == level && line.compiler != Compiler::C1) {
            line.compiler = Compiler::C2;
            return &line.profile;
        }
    }
    return nullptr;
}

void InliningTrees::endBlock() {
    constexpr std::size_t linesWorthAThread = 12'000;
    if (m_batch.lines.size() > m_batch.closedLines()) {
        m_batch.steps.push_back({.blockEnd = m_batch.lines.size()});
    }
    if (m_batch.lines.size() + m_batch.steps.size() >= linesWorthAThread) {
        TreePlacer& placer = idlePlacer();
        std::swap(m_batch, m_handedOver);
        m_placing = std::async([this, &placer] { m_handedOver.placeWith(placer); });
    }
}

std::int64_t InliningTrees::finish() {
    endBlock();
    const Rows<PrintedSite> sites = std::move(currentPlacer().sites());
    for (const PrintedSite& site : sites) {
        m_run.compilations[site.compilation].treeOwnerGuessed = site.ownerGuessed;
    }
    storeInTreeOrder(sites, m_run, [&](const PrintedSite& site) {
        const auto index = static_cast<std::size_t>(&site - sites.data());
        const PrintedCall& call = m_calls[site.call];
        // The profile is printed after the last target of its call.
        const bool sharesProfile = !site.profile && index + 1 < sites.size() && atSameBytecode(site, sites[index + 1]);
        return CallSite{.caller = site.parent       ? m_calls[sites[site.parent].call].callee
                                  : site.level == 0 ? m_run.compilations[site.compilation].method
                                                    : MethodId(),
                        .callee = call.callee,
                        .declared = call.declared,
                        .reason = call.reason,
                        .bci = site.bci,
                        .calleeBytes = call.bytes,
                        .profile = sites[index + (sharesProfile ? 1 : 0)].profile,
                        .verdict = call.verdict,
                        .late = call.late};
    });
    markUnparsedConcatenations(m_run);
    return m_placer.ownerlessLines();
}

} // namespace jitlens
