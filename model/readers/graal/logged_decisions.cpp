#include "readers/graal/logged_decisions.h"

#include "readers/graal/names.h"
#include "readers/input/text.h"
#include "readers/limits.h"

#include <algorithm>

namespace jitlens::graal {
namespace {

/// Each "pkg.Class.name(parameters)" that is followed by ":" and a return type.
std::vector<std::string_view> methodsIn(std::string_view target) {
    std::vector<std::string_view> methods;
    for (std::size_t close = target.find("):"); close != std::string_view::npos; close = target.find("):")) {
        if (const std::size_t open = target.rfind('(', close); open != std::string_view::npos) {
            const std::size_t start = target.rfind(' ', open) + 1;
            methods.push_back(target.substr(start, close + 1 - start));
        }
        target.remove_prefix(close + 2);
    }
    return methods;
}

/// Each "Lpkg/Class;" of a type check.
std::vector<std::string> receiversIn(std::string_view target) {
    std::vector<std::string> receivers;
    while (!target.empty() && receivers.size() < 2) {
        std::string_view word = takeWord(target);
        if (contains(word, ";") && takePrefix(word, "L")) {
            receivers.emplace_back(takeUntil(word, ';'));
        }
    }
    return receivers;
}

/// One call for each target of "TARGET: REASON".
std::vector<Call> parseTargets(std::string_view text, bool inlined) {
    const std::size_t end = text.find(": ");
    if (end == std::string_view::npos) {
        return {};
    }
    const std::string_view target = text.substr(0, end);
    Call call{.reason = std::string(text.substr(end + 2)), .inlined = inlined, .receivers = receiversIn(target)};
    if (target.ends_with(" bytes)")) {
        std::string_view size = target.substr(target.rfind('(') + 1);
        call.calleeBytes = takeInteger(size);
    }
    constexpr std::size_t mostTargets = 64;
    std::vector<Call> calls;
    for (const std::string_view method : methodsIn(target)) {
        call.callee = method;
        if (calls.size() < mostTargets) {
            calls.push_back(call);
        }
    }
    return calls;
}

} // namespace

std::vector<LoggedDecisions::Frame> LoggedDecisions::parseSite(std::string_view text) {
    std::vector<Frame> site;
    while (!text.empty() && site.size() < limits::nestingDepth) {
        const std::string_view method = takeUntil(text, '@');
        const MaybeInt bci = takeInteger(text);
        if (!bci || !(text.empty() || takePrefix(text, "->"))) {
            return {};
        }
        site.push_back({SourceName::parse(method).brief(), bci >= 0 ? bci : std::nullopt});
    }
    return site;
}

void LoggedDecisions::read(std::string_view message) {
    const bool inlined = !takePrefix(message, "not ");
    if (!takePrefix(message, "inlining ")) {
        return;
    }
    const std::vector<Frame> site = parseSite(takeUntil(message, ':'));
    if (!site.empty()) {
        add(site, parseTargets(trimmedFront(message), inlined));
    }
}

/// The calls of a namesake read like those of its caller. But a graph has each site once, and only in a recursion has
/// the callee's graph the site of the call itself.
std::size_t LoggedDecisions::decisionsOfRecursion(const std::vector<Frame>& site) const {
    constexpr std::size_t mostSites = 64;
    std::vector<const std::vector<Frame>*> seen;
    const auto wasSeen = [&seen](const std::vector<Frame>& wanted) {
        return std::ranges::any_of(seen, [&wanted](const std::vector<Frame>* each) { return *each == wanted; });
    };
    for (auto open = m_open.rbegin(); open != m_open.rend() && seen.size() < mostSites; ++open) {
        const std::vector<Frame>& other = m_decisions[*open].site;
        if (other.front().method != site.front().method || wasSeen(other)) {
            break;
        }
        seen.push_back(&other);
    }
    return wasSeen(site) ? seen.size() : 0;
}

void LoggedDecisions::add(const std::vector<Frame>& site, std::vector<Call> targets) {
    const std::size_t first = m_decisions.size();
    absl::flat_hash_map<std::string, std::size_t> byGraph;
    for (Call& call : targets) {
        const SourceName callee = SourceName::parse(call.callee);
        const std::string holder = holderName(callee.holder);
        m_holders[holder.substr(holder.rfind('.') + 1)] = holder;
        // Only a call that is refused before its callee's graph is built comes with a size.
        if (!call.calleeBytes) {
            byGraph[callee.brief()] = m_decisions.size();
        }
        call.bci = site.back().bci;
        m_decisions.push_back({site, std::move(call), {}});
    }
    std::optional<std::size_t> namesakesLeft;
    for (; !m_open.empty(); m_open.pop_back()) {
        const auto owner = byGraph.find(m_decisions[m_open.back()].site.front().method);
        if (owner == byGraph.end()) {
            break;
        }
        if (owner->first == site.front().method) {
            namesakesLeft = namesakesLeft ? *namesakesLeft - 1 : decisionsOfRecursion(site);
            if (namesakesLeft == 0U) {
                break;
            }
        }
        m_decisions[owner->second].inside.push_back(m_open.back());
    }
    for (std::size_t at = first; at < m_decisions.size(); ++at) {
        std::ranges::reverse(m_decisions[at].inside);
        m_open.push_back(at);
    }
}

InliningTree LoggedDecisions::tree(std::string_view method) const {
    InliningTree result;
    append(result, m_open, 1, SourceName::parse(method).brief());
    return result;
}

void LoggedDecisions::append(InliningTree& tree, const std::vector<std::size_t>& decisions, std::size_t depth,
                             std::string_view graph) const {
    // By position, so that the calls inside a method that the parser inlined are neighbours.
    std::vector<std::size_t> order = decisions;
    std::ranges::stable_sort(order, [&](std::size_t left, std::size_t right) {
        return std::ranges::lexicographical_compare(m_decisions[left].site, m_decisions[right].site, {}, &Frame::bci,
                                                    &Frame::bci);
    });
    std::span<const Frame> listed; // the frames of the call before, whose methods have their rows
    for (const std::size_t at : order) {
        const Decision& decision = m_decisions[at];
        const bool placed = decision.site.front().method == graph;
        const std::span<const Frame> frames(decision.site.data(), decision.site.size() - 1);
        const auto shared = static_cast<std::size_t>(std::ranges::mismatch(frames, listed).in1 - frames.begin());
        for (std::size_t frame = shared; frame < frames.size(); ++frame) {
            tree.push_back({.depth = depth + frame,
                            .callee = withPackage(decision.site[frame + 1].method),
                            .reason = "inlined by the bytecode parser",
                            .bci = frames[frame].bci,
                            .inlined = true,
                            .placed = placed || frame > 0});
        }
        listed = frames;
        tree.push_back(decision.call);
        tree.back().depth = depth + frames.size();
        tree.back().placed = placed || !frames.empty();
        // What was decided inside a callee that is then refused never reaches the code.
        if (decision.call.inlined && depth <= limits::nestingDepth) {
            append(tree, decision.inside, depth + frames.size() + 1, SourceName::parse(decision.call.callee).brief());
        }
    }
}

std::string LoggedDecisions::withPackage(const std::string& method) const {
    const SourceName name = SourceName::parse(method);
    const auto holder = m_holders.find(std::string(name.holder));
    return holder == m_holders.end() ? method : holder->second + method.substr(name.holder.size());
}

} // namespace jitlens::graal
