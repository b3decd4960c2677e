#pragma once

#include "readers/hotspot/task_names.h"

namespace jitlens::hotspot {

/// Rebuilds the inlining tree of one task from the order of its elements.
class InliningTree {
public:
    using Callee = TaskNames::Callee;

    /// A frame of a `jvms` chain.
    struct ChainFrame {
        MethodId method;
        MaybeInt bci;
    };

    /// Forgets all, for a new task or a new attempt at one.
    void clear();

    MethodId root() const { return m_root; }
    bool insideBody() const { return m_frames.size() > 1; }
    std::size_t depth() const { return m_frames.size(); }
    /// Whether a `parse` here would be that of a late inline.
    bool expectsLateBody() const { return m_frames.front().open && m_lateState != LateState::None; }

    void enterBody(Callee callee);
    /// False if no body is open.
    bool leaveBody();
    /// The graph's size at the end of the current body, or of a phase.
    void noteNodes(MaybeInt nodes, bool endOfBody);
    void setBci(MaybeInt bci) {
        if (!insideBody()) {
            return;
        }
        if (m_awaitsC1Body || m_frames.back().unmarked) {
            followUnmarkedBodies(bci);
        }
        m_frames.back().bci = bci;
        m_frames.back().open = m_frames.back().latest = {};
    }
    /// Whether the depth of some call had to be inferred.
    bool guessedNesting() const { return m_guessedNesting; }

    void call(Callee callee, MaybeInt count, bool dispatches, const std::optional<ReceiverProfile>& profile);
    void accept(StringId reason, bool intrinsic);
    void refuse(StringId reason, bool dispatches);
    void intrinsic(StringId name, MaybeInt nodes);
    /// The call was compiled as a call.
    void emitCall(bool dispatches);
    void postpone(std::int64_t inlineId);
    /// What follows at the task's level belongs to this site. The chain is innermost first.
    void beginLate(Callee callee, MaybeLong inlineId, std::span<const ChainFrame> chain);
    /// What follows at the task's level belongs to no known site.
    void endLate();

    /// At the current bytecode.
    void annotate(Annotation annotation);
    void annotateAt(Annotation annotation, std::span<const ChainFrame> chain);

    /// The log has ended, perhaps between a call and its verdict.
    void cutOff(StringId reason);

    /// Appends the rows to the block, in tree order, and gives the task their ranges.
    void moveTo(Block& block, ParsedTask& task);

private:
    enum class State : std::uint8_t { Undecided, Decided, Parsed };
    enum class LateState : std::uint8_t { None, Begun, Called, Settled };

    struct Node;
    using NodeId = Id<Node>;
    struct Node {
        CallSite site;
        NodeId parent;
        NodeId firstChild;
        NodeId lastChild;
        NodeId nextSibling;
        NodeId firstOfSite; ///< the targets of one site are neighbouring siblings
        CallSiteId row;
        State state = State::Undecided;
    };

    /// The first frame stands for the task's level, outside every body.
    struct Frame {
        NodeId body;
        MethodId method;
        MaybeInt bci;
        NodeId open;   ///< the first target of the open site
        NodeId latest; ///< the target that a verdict is about
        MaybeInt nodesBefore;
        bool unmarked = false; ///< no element shows where this body starts or ends
    };

    static constexpr NodeId rootNode{0};

    NodeId addTarget(Frame& frame, Callee callee);
    NodeId targetForBody(Frame& frame, Callee callee);
    Node* targetOfVerdict();
    void settleLate();
    void followUnmarkedBodies(MaybeInt nextBci);
    NodeId findLateSite(NodeId body, std::span<const ChainFrame> chain, MethodId callee, int& steps) const;
    NodeId findBody(std::span<const ChainFrame> chain) const;

    Rows<Node> m_nodes;
    std::vector<Frame> m_frames;
    MethodId m_root;
    bool m_callHasNoProfile = false; ///< as all of C1's and none of C2's
    bool m_awaitsC1Body = false;
    bool m_guessedNesting = false;
    LateState m_lateState = LateState::None;
    MaybeInt m_graphNodes;
    Rows<ReceiverProfile> m_profiles;
    std::vector<std::pair<Annotation, NodeId>> m_annotations;
    absl::flat_hash_map<std::int64_t, NodeId> m_postponed;
};

} // namespace jitlens::hotspot
