#include "readers/hotspot/inlining_tree.h"

#include "readers/limits.h"

namespace jitlens::hotspot {
namespace {

/// Keeps the search for a chain linear in the size of the log, whatever the tree holds.
constexpr int chainSearchSteps = 20'000;

} // namespace

void InliningTree::clear() {
    m_nodes.assign(1, {.site = {.depth = 0}, .state = State::Parsed});
    m_frames.assign(1, {.body = rootNode});
    m_root = {};
    m_awaitsC1Body = m_guessedNesting = false;
    m_lateState = LateState::None;
    m_graphNodes = 0;
    m_profiles.clear();
    m_annotations.clear();
    m_postponed.clear();
}

InliningTree::NodeId InliningTree::addTarget(Frame& frame, Callee callee) {
    const NodeId id(m_nodes.size());
    Node& node = m_nodes.emplace_back();
    Node& parent = m_nodes[frame.body];
    node.parent = frame.body;
    node.firstOfSite = frame.open = frame.open ? frame.open : id;
    node.site.caller = frame.method;
    node.site.bci = frame.bci;
    node.site.depth = static_cast<std::uint16_t>(std::min<std::size_t>(parent.site.depth, limits::nestingDepth) + 1);
    node.site.declared = node.site.callee = callee.method;
    node.site.calleeBytes = callee.bytes;
    if (frame.open != id) {
        const CallSite& first = m_nodes[frame.open].site;
        node.site.declared = first.declared;
        node.site.profile = first.profile;
        node.site.late = first.late;
    }
    // A late site's further target goes beside the first, not after the calls that followed it.
    const NodeId before = frame.latest ? frame.latest : parent.lastChild;
    node.nextSibling = before ? std::exchange(m_nodes[before].nextSibling, id) : std::exchange(parent.firstChild, id);
    parent.lastChild = node.nextSibling ? parent.lastChild : id;
    return frame.latest = id;
}

void InliningTree::call(Callee callee, MaybeInt count, bool dispatches, const std::optional<ReceiverProfile>& profile) {
    m_callHasNoProfile = !count;
    m_awaitsC1Body = false;
    bool renewsLateSite = false;
    if (!insideBody()) {
        renewsLateSite = m_lateState == LateState::Begun;
        const NodeId latest = m_frames.back().latest;
        if (m_lateState == LateState::Settled ||
            (m_lateState == LateState::None && latest && m_nodes[latest].state != State::Undecided)) {
            endLate();
        }
        m_lateState = renewsLateSite ? LateState::Called : m_lateState;
    }
    Frame& frame = m_frames.back();
    // A call without a verdict named the declared method, and this one names its target.
    const bool refines =
        frame.latest &&
        (m_nodes[frame.latest].state == State::Undecided ||
         (renewsLateSite && m_nodes[frame.latest].site.late && m_nodes[frame.latest].state != State::Parsed));
    Node& node = m_nodes[refines ? frame.latest : addTarget(frame, callee)];
    node.state = State::Undecided;
    node.site.callee = callee.method;
    node.site.calleeBytes = callee.bytes;
    node.site.reason = {};
    node.site.late = node.site.late || renewsLateSite;
    node.site.verdict = dispatches ? Verdict::Virtual : Verdict::Refused;
    node.site.count = count && *count >= 0 ? count : node.site.count;
    if (profile) {
        node.site.profile = m_profiles.add(*profile);
    }
}

InliningTree::Node* InliningTree::targetOfVerdict() {
    const NodeId latest = m_frames.back().latest;
    const bool settled = !insideBody() && m_lateState == LateState::Settled;
    return latest && !settled && m_nodes[latest].state != State::Parsed ? &m_nodes[latest] : nullptr;
}

void InliningTree::settleLate() {
    if (!insideBody() && m_lateState != LateState::None) {
        m_lateState = LateState::Settled;
    }
}

void InliningTree::accept(StringId reason, bool intrinsic) {
    if (Node* node = targetOfVerdict()) {
        node->state = State::Decided;
        node->site.reason = reason;
        node->site.verdict = intrinsic ? Verdict::Intrinsic : Verdict::Postponed; // until its body comes
        m_awaitsC1Body = !intrinsic && m_callHasNoProfile;
    }
}

void InliningTree::refuse(StringId reason, bool dispatches) {
    Node* node = targetOfVerdict();
    // After a verdict on a predicted target, "virtual call" is about the path for all other receivers.
    if (node != nullptr &&
        !(dispatches && node->state == State::Decided && node->site.profile && m_lateState == LateState::None)) {
        node->state = State::Decided;
        node->site.reason = reason;
        node->site.verdict = dispatches ? Verdict::Virtual : Verdict::Refused;
    }
}

void InliningTree::intrinsic(StringId name, MaybeInt nodes) {
    Frame& frame = m_frames.back();
    if (!frame.latest) {
        return;
    }
    // An intrinsic with a guard also has the ordinary body, for when the guard fails.
    if (const Node& latest = m_nodes[frame.latest]; latest.state == State::Parsed) {
        addTarget(frame, {latest.site.callee, latest.site.calleeBytes});
    }
    Node& node = m_nodes[frame.latest];
    node.state = State::Decided;
    node.site.verdict = Verdict::Intrinsic;
    node.site.reason = name;
    node.site.nodesAdded = nodes;
    if (nodes && *nodes >= 0 && *nodes < std::numeric_limits<std::int32_t>::max() - m_graphNodes.valueOr(0)) {
        m_graphNodes += nodes;
    }
    settleLate();
}

void InliningTree::emitCall(bool dispatches) {
    if (Node* node = targetOfVerdict(); node != nullptr && node->state == State::Undecided) {
        node->state = State::Decided;
        node->site.verdict = dispatches ? Verdict::Virtual : Verdict::Refused;
    }
    settleLate();
}

void InliningTree::postpone(std::int64_t inlineId) {
    const Frame& frame = m_frames.back();
    if (inlineId == 0 || !frame.open) {
        return;
    }
    // Of two postponed targets either may come back first; `targetForBody` tells them apart.
    m_postponed[inlineId] = frame.open;
    if (Node& latest = m_nodes[frame.latest];
        latest.state == State::Undecided && latest.site.verdict != Verdict::Virtual) {
        latest.state = State::Decided;
        latest.site.verdict = Verdict::Postponed;
    }
}

InliningTree::NodeId InliningTree::targetForBody(Frame& frame, Callee callee) {
    constexpr int mostTargets = 8;
    NodeId accepted;
    NodeId id = frame.open;
    for (int count = 0; id && m_nodes[id].firstOfSite == frame.open && count < mostTargets;
         id = m_nodes[id].nextSibling, ++count) {
        const Node& node = m_nodes[id];
        if (node.state != State::Parsed && node.site.callee == callee.method) {
            return id;
        }
        // C1 names the declared method in the call, and the one that it found in the body.
        if (node.state == State::Undecided || node.site.verdict == Verdict::Postponed) {
            accepted = id;
        }
    }
    if (accepted) {
        return accepted;
    }
    if (!insideBody() && m_lateState == LateState::Begun && m_nodes[frame.latest].state != State::Parsed) {
        return frame.latest;
    }
    if (!insideBody() && m_lateState != LateState::Called) {
        endLate();
    }
    return addTarget(frame, callee);
}

/// JDK 7's C1 writes no `parse` for an inlined body, only the calls in it. Those come in order of their bci, so a body
/// has ended at the first one that cannot be its next.
void InliningTree::followUnmarkedBodies(MaybeInt nextBci) {
    if (const NodeId latest = m_frames.back().latest;
        std::exchange(m_awaitsC1Body, false) && latest && m_nodes[latest].site.verdict == Verdict::Postponed) {
        enterBody({m_nodes[latest].site.callee, m_nodes[latest].site.calleeBytes});
        m_frames.back().unmarked = true;
    }
    constexpr int invokeBytes = 3;
    while (m_frames.back().unmarked) {
        const Frame& frame = m_frames.back();
        if (nextBci > frame.bci &&
            *nextBci < std::max(m_nodes[frame.body].site.calleeBytes.valueOr(0), 0) - invokeBytes) {
            m_guessedNesting = true;
            return;
        }
        m_frames.pop_back();
    }
}

void InliningTree::cutOff(StringId reason) {
    if (Node* node = targetOfVerdict(); node != nullptr && node->state == State::Undecided) {
        node->site.verdict = Verdict::Postponed;
        node->site.reason = reason;
    }
}

void InliningTree::enterBody(Callee callee) {
    m_awaitsC1Body = false;
    NodeId body = rootNode;
    if (!insideBody() && m_nodes.size() == 1 && !m_root) {
        m_root = callee.method;
    } else {
        body = targetForBody(m_frames.back(), callee);
        Node& node = m_nodes[body];
        node.state = State::Parsed;
        node.site.reason = node.site.verdict == Verdict::Postponed ? node.site.reason : StringId();
        node.site.verdict = Verdict::Inlined;
        node.site.callee = callee.method;
        node.site.calleeBytes = callee.bytes;
        node.site.late = node.site.late || !insideBody();
        settleLate();
    }
    Frame& frame = m_frames.emplace_back();
    frame.body = body;
    frame.method = callee.method;
    frame.nodesBefore = m_graphNodes;
}

bool InliningTree::leaveBody() {
    if (!insideBody()) {
        return false;
    }
    followUnmarkedBodies({});
    m_frames.pop_back();
    return true;
}

void InliningTree::noteNodes(MaybeInt nodes, bool endOfBody) {
    if (!nodes || *nodes < 0) {
        return;
    }
    m_graphNodes = nodes;
    // The log has no count at a body's start, so the share includes what the caller made since the last count. The
    // optimiser renumbers nodes, and a count from before that says nothing.
    if (const Frame& frame = m_frames.back(); endOfBody && insideBody() && frame.nodesBefore <= nodes) {
        m_nodes[frame.body].site.nodesAdded = nodes - frame.nodesBefore;
    }
}

InliningTree::NodeId InliningTree::findLateSite(NodeId body, std::span<const ChainFrame> chain, MethodId callee,
                                                int& steps) const {
    NodeId fallback;
    for (NodeId id = m_nodes[body].firstChild; id && --steps > 0; id = m_nodes[id].nextSibling) {
        const Node& node = m_nodes[id];
        if (node.site.bci != chain.back().bci || !node.site.caller) {
            continue;
        }
        NodeId found;
        if (chain.size() == 1) {
            found = id;
        } else if (node.state == State::Parsed && node.site.callee == chain[chain.size() - 2].method) {
            found = findLateSite(id, chain.first(chain.size() - 1), callee, steps);
        }
        // C2 can visit a bytecode twice, so a chain may fit several sites: each gets its turn.
        if (found && !m_nodes[found].site.late && m_nodes[found].state != State::Parsed &&
            (m_nodes[found].site.callee == callee || m_nodes[found].site.declared == callee)) {
            return found;
        }
        fallback = fallback ? fallback : found;
    }
    return fallback;
}

void InliningTree::beginLate(Callee callee, MaybeLong inlineId, std::span<const ChainFrame> chain) {
    if (insideBody()) {
        return;
    }
    endLate();
    NodeId site;
    if (const auto known = m_postponed.find(inlineId.valueOr(0)); known != m_postponed.end()) {
        site = known->second;
        const NodeId second = m_nodes[site].nextSibling;
        const bool isSecond = second && m_nodes[second].firstOfSite == site && m_nodes[second].state != State::Parsed &&
                              m_nodes[second].site.callee == callee.method &&
                              (m_nodes[site].site.callee != callee.method || m_nodes[site].state == State::Parsed);
        site = isSecond ? second : site;
    } else if (int steps = chainSearchSteps; !chain.empty()) {
        site = findLateSite(rootNode, chain, callee.method, steps);
    }
    Frame& frame = m_frames.front();
    if (site) {
        const Node& node = m_nodes[site];
        frame = {.body = node.parent,
                 .method = node.site.caller,
                 .bci = node.site.bci,
                 .open = node.firstOfSite,
                 .latest = site};
    } else {
        Node& unplaced = m_nodes[addTarget(frame, callee)];
        unplaced.state = State::Decided;
        unplaced.site.verdict = Verdict::Postponed;
    }
    // A target that was predicted keeps its row: what comes late is the call for all other receivers.
    CallSite& row = m_nodes[frame.latest].site;
    row.late = row.late || (row.verdict != Verdict::Inlined && (row.verdict != Verdict::Refused || !row.profile));
    m_lateState = LateState::Begun;
}

void InliningTree::endLate() {
    m_frames.front() = {.body = rootNode};
    m_lateState = LateState::None;
}

void InliningTree::annotate(Annotation annotation) {
    const bool placed = insideBody() || (m_lateState != LateState::None && m_lateState != LateState::Settled);
    const Frame& frame = m_frames.back();
    annotation.method = placed ? frame.method : MethodId();
    annotation.bci = annotation.bci || !placed ? annotation.bci : frame.bci;
    m_annotations.emplace_back(annotation, placed ? frame.body : rootNode);
}

InliningTree::NodeId InliningTree::findBody(std::span<const ChainFrame> chain) const {
    NodeId body = rootNode;
    int steps = chainSearchSteps;
    for (std::size_t level = chain.size(); body && level-- > 1;) {
        NodeId id = m_nodes[body].firstChild;
        while (id && (m_nodes[id].state != State::Parsed || m_nodes[id].site.bci != chain[level].bci ||
                      m_nodes[id].site.callee != chain[level - 1].method)) {
            id = --steps > 0 ? m_nodes[id].nextSibling : NodeId();
        }
        body = id;
    }
    return body ? body : rootNode;
}

void InliningTree::annotateAt(Annotation annotation, std::span<const ChainFrame> chain) {
    if (!chain.empty()) {
        annotation.method = chain.front().method;
        annotation.bci = chain.front().bci;
    }
    m_annotations.emplace_back(annotation, findBody(chain));
}

void InliningTree::moveTo(Block& block, ParsedTask& task) {
    const auto rangeFrom = [](const auto& rows, std::size_t count) {
        return decltype(rows.ids()){static_cast<std::uint32_t>(rows.size()), static_cast<std::uint32_t>(count)};
    };
    task.compilation.callSites = rangeFrom(block.callSites, m_nodes.size() - 1);
    task.compilation.annotations = rangeFrom(block.annotations, m_annotations.size());
    task.profiles = rangeFrom(block.profiles, m_profiles.size());

    std::size_t row = 0;
    for (NodeId id = m_nodes[rootNode].firstChild; id;) {
        Node& node = m_nodes[id];
        node.row = CallSiteId(row++);
        node.site.parent = m_nodes[node.parent].row;
        block.callSites.push_back(node.site);
        if (node.firstChild) {
            id = node.firstChild;
            continue;
        }
        while (id != rootNode && !m_nodes[id].nextSibling) {
            id = m_nodes[id].parent;
        }
        id = m_nodes[id].nextSibling;
    }
    for (auto& [annotation, body] : m_annotations) {
        annotation.frame = m_nodes[body].row;
        block.annotations.push_back(annotation);
    }
    block.profiles.insert(block.profiles.end(), m_profiles.begin(), m_profiles.end());
}

} // namespace jitlens::hotspot
