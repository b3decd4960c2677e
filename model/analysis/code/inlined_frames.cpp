#include <jitlens/model/inlined_frames.h>

#include <algorithm>

namespace jitlens {

InlinedFrames::InlinedFrames(const Run& run, CompilationId compilation)
    : m_run(&run), m_method(run.compilations[compilation].method), m_sites(run.compilations[compilation].callSites),
      m_frames(m_sites.size()) {
    for (const CallSiteId id : m_sites) {
        const CallSite& site = run.callSites[id];
        if (site.verdict != Verdict::Inlined) {
            continue;
        }
        std::vector<CallSiteId>& siblings = m_inlined[callOf(id)];
        auto first = std::ranges::find_if(siblings, [&](CallSiteId other) { return methodOf(other) == site.callee; });
        if (first == siblings.end()) {
            first = siblings.insert(first, id);
        }
        m_frames[id.index() - m_sites.first] = *first;
    }
}

CallSiteId InlinedFrames::frameOf(CallSiteId site) const {
    const std::size_t index = site.index() - m_sites.first;
    return site && index < m_frames.size() ? m_frames[index] : CallSiteId();
}

MethodId InlinedFrames::methodOf(CallSiteId frame) const {
    return frame ? m_run->callSites[frame].callee : m_method;
}

CodePosition InlinedFrames::callOf(CallSiteId frame) const {
    const CallSite& site = m_run->callSites[frame];
    return {frameOf(site.parent), site.caller ? site.bci : MaybeInt()};
}

std::span<const CallSiteId> InlinedFrames::inlinedAt(const CodePosition& position) const {
    const auto found = m_inlined.find(position);
    return found == m_inlined.end() ? std::span<const CallSiteId>() : found->second;
}

std::vector<CallSiteId> InlinedFrames::pathTo(CallSiteId frame) const {
    std::vector<CallSiteId> path;
    for (; frame; frame = callOf(frame).frame) {
        path.push_back(frame);
    }
    std::ranges::reverse(path);
    return path;
}

MaybeInt InlinedFrames::bciIn(CallSiteId frame, CodePosition position) const {
    while (position.frame && position.frame != frame) {
        position = callOf(position.frame);
    }
    return position.frame == frame ? position.bci : MaybeInt();
}

CodePosition InlinedFrames::counterpartOf(const InlinedFrames& other, const CodePosition& position) const {
    CallSiteId frame;
    for (const CallSiteId step : other.pathTo(position.frame)) {
        const CodePosition call{frame, other.callOf(step).bci};
        const auto candidates = inlinedAt(call);
        const auto same = std::ranges::find_if(
            candidates, [&](CallSiteId candidate) { return methodOf(candidate) == other.methodOf(step); });
        if (same == candidates.end()) {
            return call;
        }
        frame = *same;
    }
    return {frame, position.bci};
}

} // namespace jitlens
