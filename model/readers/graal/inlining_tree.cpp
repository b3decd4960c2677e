#include "readers/graal/inlining_tree.h"

#include "readers/graal/names.h"
#include "readers/input/text.h"

#include <absl/container/flat_hash_set.h>

namespace jitlens::graal {
namespace {

constexpr std::size_t noCall = std::numeric_limits<std::size_t>::max();

Verdict verdictOf(const Call& call) {
    const std::string_view reason = call.reason;
    if (call.inlined) {
        return contains(reason, "intrinsic") || contains(reason, "plugin") ? Verdict::Intrinsic : Verdict::Inlined;
    }
    const bool noTarget = contains(reason, "no type profile") || contains(reason, "no types remain") ||
                          contains(reason, "no methods remain") || contains(reason, "megamorphic");
    return call.indirect || noTarget ? Verdict::Virtual : Verdict::Refused;
}

std::vector<std::size_t> parentsOf(const InliningTree& tree) {
    std::vector<std::size_t> parents;
    std::vector<std::size_t> path;
    for (const Call& call : tree) {
        while (!path.empty() && tree[path.back()].depth >= call.depth) {
            path.pop_back();
        }
        parents.push_back(path.empty() ? noCall : path.back());
        path.push_back(parents.size() - 1);
    }
    return parents;
}

/// The calls that stand for no decision of their own: their targets are listed below them, or in 11 and 23 beside them.
std::vector<bool> findPlaceholders(const InliningTree& tree, const std::vector<std::size_t>& parents) {
    std::vector<bool> placeholders(tree.size());
    absl::flat_hash_set<std::pair<std::size_t, std::int32_t>> inlinedAt;
    for (std::size_t at = tree.size(); at-- > 0;) {
        const Call& call = tree[at];
        const std::pair site(parents[at], call.bci.valueOr(-1));
        const bool hasChildren = at + 1 < tree.size() && parents[at + 1] == at;
        if (call.inlined && call.bci) {
            inlinedAt.insert(site);
        }
        placeholders[at] =
            call.callee.empty() ||
            (!call.inlined && (hasChildren || (call.reason == leftByParser && inlinedAt.contains(site))));
    }
    return placeholders;
}

/// Graal can list a refused call of an inlined method twice, though it decided once.
std::vector<bool> findRepeats(const InliningTree& tree, const std::vector<std::size_t>& parents) {
    std::vector<bool> repeats(tree.size());
    absl::flat_hash_set<std::tuple<std::size_t, std::int32_t, std::string_view, std::string_view>> refused;
    for (std::size_t at = 0; at < tree.size(); ++at) {
        const Call& call = tree[at];
        repeats[at] =
            !call.inlined && call.bci && !refused.insert({parents[at], *call.bci, call.callee, call.reason}).second;
    }
    return repeats;
}

ProfileId addReceivers(RunBuilder& builder, const std::vector<std::string>& receivers) {
    if (receivers.empty()) {
        return {};
    }
    return builder.run().profiles.add(
        {.first = builder.string(holderName(receivers[0])),
         .second = receivers.size() > 1 ? builder.string(holderName(receivers[1])) : StringId()});
}

} // namespace

void addInliningTree(Part& part, CompilationId compilation, const InliningTree& tree) {
    RunBuilder& builder = part.builder;
    Run& run = part.run();
    builder.setRecorded({Recorded::Inlining});
    const std::vector<std::size_t> parents = parentsOf(tree);
    const std::vector<bool> placeholders = findPlaceholders(tree, parents);
    const std::vector<bool> repeats = findRepeats(tree, parents);
    std::vector<CallSiteId> frames(tree.size()); // the row in which the calls below each call lie
    for (std::size_t at = 0; at < tree.size(); ++at) {
        const Call& call = tree[at];
        const CallSiteId parent = parents[at] == noCall ? CallSiteId() : frames[parents[at]];
        frames[at] = parent;
        if (placeholders[at] || repeats[at]) {
            continue;
        }
        const bool isTarget = parents[at] != noCall && placeholders[parents[at]];
        const Call& site = isTarget && !tree[parents[at]].callee.empty() ? tree[parents[at]] : call;
        const MethodId caller = parent ? run.callSites[parent].callee : run.compilations[compilation].method;
        const std::size_t depth = parent ? run.callSites[parent].depth + 1U : 1U;
        part.checkDepth(depth);
        frames[at] = run.callSites.add({.compilation = compilation,
                                        .parent = parent,
                                        .caller = call.placed ? caller : MethodId(),
                                        .callee = addMethod(builder, call.callee),
                                        .declared = addMethod(builder, site.declared),
                                        .reason = builder.string(call.reason),
                                        .bci = call.bci,
                                        .calleeBytes = call.calleeBytes,
                                        .profile = addReceivers(builder, site.receivers),
                                        .depth = static_cast<std::uint16_t>(depth),
                                        .verdict = verdictOf(call)});
    }
}

void addRefusalReasons(InliningTree& tree, const InliningTree& logged) {
    absl::flat_hash_map<std::tuple<std::size_t, std::int32_t, std::string_view>, std::string_view> reasons;
    const auto keyOf = [](const Call& call) {
        return std::tuple(call.depth, call.bci.valueOr(-1), SourceName::parse(call.callee).name);
    };
    for (const Call& call : logged) {
        if (!call.inlined) {
            reasons[keyOf(call)] = call.reason;
        }
    }
    for (Call& call : tree) {
        if (const auto found = reasons.find(keyOf(call)); found != reasons.end() && call.reason == leftByParser) {
            call.reason = found->second;
        }
    }
}

} // namespace jitlens::graal
