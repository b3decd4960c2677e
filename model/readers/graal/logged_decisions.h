#pragma once

#include "readers/graal/inlining_tree.h"

namespace jitlens::graal {

/// Builds a compilation's inlining tree from the "inlining" and "not inlining" messages of Log. The inliner decides the
/// calls in a callee before it decides on the callee, and a message names only the graph that it is working on.
class LoggedDecisions {
public:
    /// Ignores any other message.
    void read(std::string_view message);
    /// `method` is the compiled one, in source style.
    InliningTree tree(std::string_view method) const;
    /// Log names the compiled method and callers without their package. A callee of the same class supplies it.
    std::string withPackage(const std::string& method) const;

private:
    struct Frame {
        std::string method; ///< "Class.name"
        MaybeInt bci;
        bool operator==(const Frame&) const = default;
    };
    struct Decision {
        std::vector<Frame> site; ///< outermost first; the parser inlined all but the first
        Call call;
        std::vector<std::size_t> inside;
    };

    static std::vector<Frame> parseSite(std::string_view text);
    std::size_t decisionsOfRecursion(const std::vector<Frame>& site) const;
    void add(const std::vector<Frame>& site, std::vector<Call> targets);
    void append(InliningTree& tree, const std::vector<std::size_t>& decisions, std::size_t depth,
                std::string_view graph) const;

    std::vector<Decision> m_decisions;
    std::vector<std::size_t> m_open;                         ///< the decisions that no later one has taken inside
    absl::flat_hash_map<std::string, std::string> m_holders; ///< by the name without its package
};

} // namespace jitlens::graal
