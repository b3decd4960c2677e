#include <jitlens/model/compare.h>
#include <jitlens/model/method_keys.h>
#include <jitlens/model/method_names.h>

#include <absl/strings/str_format.h>

#include <algorithm>

namespace jitlens {
namespace {

/// The calls of one compilation, by the body that holds them.
class CallTree {
public:
    explicit CallTree(const Place& place) : m_run(place.run) {
        if (place.compilation) {
            for (const CallSiteId id : m_run->compilations[place.compilation].callSites) {
                m_children[m_run->callSites[id].parent].push_back(id);
            }
        }
    }

    std::span<const CallSiteId> callsIn(CallSiteId body) const {
        const auto found = m_children.find(body);
        return found == m_children.end() ? std::span<const CallSiteId>() : found->second;
    }
    std::string_view keyOf(CallSiteId id, bool declared) const {
        const CallSite& site = m_run->callSites[id];
        return m_run->index<MethodKeys>().of(declared && site.declared ? site.declared : site.callee);
    }

private:
    const Run* m_run;
    absl::flat_hash_map<CallSiteId, std::vector<CallSiteId>> m_children;
};

struct MergedCall {
    CallSiteId base;
    CallSiteId next;
    int depth = 0;
};

/// Pairs calls by their target, then by the method that they name, each in order. The new side gives the order.
std::vector<MergedCall> pairCalls(const CallTree& baseTree, std::span<const CallSiteId> base, const CallTree& nextTree,
                                  std::span<const CallSiteId> next) {
    std::vector<std::optional<std::size_t>> partners(next.size());
    std::vector<bool> paired(base.size());
    for (const bool declared : {false, true}) {
        absl::flat_hash_map<std::string_view, std::vector<std::size_t>> waiting;
        for (std::size_t i = base.size(); i-- > 0;) {
            if (!paired[i]) {
                waiting[baseTree.keyOf(base[i], declared)].push_back(i);
            }
        }
        for (std::size_t i = 0; i < next.size(); ++i) {
            if (auto& same = waiting[nextTree.keyOf(next[i], declared)]; !partners[i] && !same.empty()) {
                partners[i] = same.back();
                paired[same.back()] = true;
                same.pop_back();
            }
        }
    }
    std::vector<MergedCall> calls;
    std::size_t passed = 0;
    const auto addUnpairedBefore = [&](std::size_t end) {
        for (; passed < end; ++passed) {
            if (!paired[passed]) {
                calls.push_back({.base = base[passed]});
            }
        }
    };
    for (std::size_t i = 0; i < next.size(); ++i) {
        const std::optional<std::size_t> partner = partners[i];
        addUnpairedBefore(partner.value_or(0));
        calls.push_back({.base = partner ? base[*partner] : CallSiteId(), .next = next[i]});
    }
    addUnpairedBefore(base.size());
    return calls;
}

std::vector<MergedCall> mergeTrees(const Place& base, const Place& next) {
    const CallTree baseTree(base);
    const CallTree nextTree(next);
    std::vector<MergedCall> pending =
        pairCalls(baseTree, baseTree.callsIn(base.frame), nextTree, nextTree.callsIn(next.frame));
    std::ranges::reverse(pending);
    std::vector<MergedCall> rows;
    while (!pending.empty()) {
        const MergedCall call = rows.emplace_back(pending.back());
        pending.pop_back();
        const std::span<const CallSiteId> none;
        const auto inner = pairCalls(baseTree, call.base ? baseTree.callsIn(call.base) : none, nextTree,
                                     call.next ? nextTree.callsIn(call.next) : none);
        for (std::size_t i = inner.size(); i-- > 0;) {
            pending.push_back({inner[i].base, inner[i].next, call.depth + 1});
        }
    }
    return rows;
}

/// Reads the two sides of a merged call.
struct MergedSides {
    const Run* base = nullptr;
    const Run* next = nullptr;

    const Run& runOf(const MergedCall& call) const { return call.next ? *next : *base; }
    static CallSiteId idOf(const MergedCall& call) { return call.next ? call.next : call.base; }
    const CallSite& siteOf(const MergedCall& call) const { return runOf(call).callSites[idOf(call)]; }

    std::string difference(const MergedCall& call) const {
        if (!call.base || !call.next) {
            return call.base ? "− base only" : "+ new only";
        }
        const CallSite& before = base->callSites[call.base];
        const CallSite& after = next->callSites[call.next];
        std::string text = before.verdict == after.verdict ? "" : "≠ verdict";
        if (before.calleeBytes && after.calleeBytes && before.calleeBytes != after.calleeBytes &&
            base->index<MethodKeys>().of(before.callee) == next->index<MethodKeys>().of(after.callee)) {
            text +=
                absl::StrFormat("%s%d → %d bytes", text.empty() ? "≠ " : ", ", *before.calleeBytes, *after.calleeBytes);
        }
        return text;
    }
};

void addSideColumns(TableBuilder<MergedCall>& table, const std::string& key, const std::string& title, const Run* run,
                    CallSiteId MergedCall::*side) {
    const auto verdict = [run, side](const MergedCall& call) {
        return call.*side ? nameOf(run->callSites[call.*side].verdict) : std::string_view();
    };
    const auto reason = [run, side](const MergedCall& call) {
        return call.*side ? run->strings[run->callSites[call.*side].reason] : std::string_view();
    };
    table.column(key, title, verdict, Unit::None, ColumnStyle::Verdict)
        .column(key + "_reason", title + " reason", reason);
}

} // namespace

Table mergedInlining(const Place& base, const Place& next) {
    const MergedSides sides{base.run, next.run};
    const auto callee = [sides](const MergedCall& call) {
        return sides.runOf(call).index<MethodNames>().full(sides.siteOf(call).callee);
    };
    TableBuilder<MergedCall> builder("Inlining, base and new", mergeTrees(base, next));
    builder.column("callee", "Callee", callee, Unit::None, ColumnStyle::Method)
        .column("bci", "Bci", [sides](const MergedCall& call) { return sides.siteOf(call).bci; })
        .column("difference", "Difference", [sides](const MergedCall& call) { return sides.difference(call); })
        .depth(&MergedCall::depth)
        .place([sides](const MergedCall& call) { return Place::of(sides.runOf(call), MergedSides::idOf(call)); });
    addSideColumns(builder, "base", "Base", base.run, &MergedCall::base);
    addSideColumns(builder, "new", "New", next.run, &MergedCall::next);
    Table table = builder.build();
    table.note = table.rowCount == 0 ? "Neither side records a call in this method." : "";
    return table;
}

MethodId bodyAt(const Place& place) {
    return place.frame ? place.run->callSites[place.frame].callee : place.method;
}

} // namespace jitlens
