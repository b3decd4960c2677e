#include "readers/hotspot_text/inlining_trees.h"

#include "readers/hotspot_text/call_sites.h"
#include "readers/limits.h"

namespace jitlens {
namespace {

/// How many compilations of one compiler may still be running.
constexpr std::size_t mostCandidates = 16;
constexpr std::size_t longestBlock = 1U << 16U;
/// Of the lines that are weighed to choose an owner, or searched for a profile's call.
constexpr std::size_t linesLookedAt = 256;

bool canHold(const CallSite& site, std::int32_t bci) {
    return site.verdict == Verdict::Inlined && site.calleeBytes > bci;
}

/// The site at this depth on the way from `site` to the top; none if `site` is less deep.
CallSiteId ancestorAt(std::size_t depth, CallSiteId site, const Run& run) {
    while (site && run.callSites[site].depth > depth) {
        site = run.callSites[site].parent;
    }
    return site && run.callSites[site].depth == depth ? site : CallSiteId();
}

} // namespace

void InliningTrees::begin(CompilationId compilation, MaybeInt bytecodeBytes, MaybeLong thread, Run& run) {
    const Compilation& row = run.compilations[compilation];
    const Owner owner{compilation, row.method, bytecodeBytes.valueOr(0), thread};
    m_lastBegun = row.compiler == Compiler::C1 ? Compiler::C1 : Compiler::C2;
    std::deque<Owner>& owners = m_lastBegun == Compiler::C1 ? m_c1 : m_c2;
    // Two ids show that these are threads, not the process.
    if (thread && m_byThread.empty()) {
        const std::deque<Owner>& others = owners.empty() ? (m_c1.empty() ? m_c2 : m_c1) : owners;
        if (!others.empty() && others.front().thread && others.front().thread != thread) {
            m_byThread[*others.front().thread] = others.front();
        }
    }
    if (thread && !m_byThread.empty()) {
        m_byThread[*thread] = owner;
        return;
    }
    owners.push_front(owner);
    owners.resize(std::min(owners.size(), mostCandidates));
}

void InliningTrees::add(std::size_t level, std::int32_t bci, std::span<const PrintedCall> targets, MaybeLong thread,
                        Run& run) {
    if (m_block.size() >= longestBlock) {
        endBlock(run);
    }
    for (const PrintedCall& call : targets) {
        m_block.push_back({call, thread, bci, static_cast<std::uint16_t>(std::min(level, limits::nestingDepth - 1))});
    }
}

ProfileId* InliningTrees::profileAt(std::size_t level) {
    for (std::size_t back = 1; back <= std::min(m_block.size(), linesLookedAt); ++back) {
        Entry& entry = m_block[m_block.size() - back];
        if (entry.level == level && entry.call.compiler != Compiler::C1) {
            entry.call.compiler = Compiler::C2;
            return &entry.call.profile;
        }
    }
    return nullptr;
}

/// A line in words that both compilers use goes with the lines below it, else with those before, else with those after.
void InliningTrees::settleCompilers() {
    Compiler first = Compiler::Unknown;
    for (std::size_t i = m_block.size(); i-- > 0;) {
        Compiler& compiler = m_block[i].call.compiler;
        if (compiler == Compiler::Unknown && i + 1 < m_block.size() && m_block[i + 1].level > m_block[i].level) {
            compiler = m_block[i + 1].call.compiler;
        }
        first = compiler == Compiler::Unknown ? first : compiler;
    }
    Compiler previous = first == Compiler::Unknown ? m_lastBegun : first;
    for (Entry& entry : m_block) {
        previous = entry.call.compiler = entry.call.compiler == Compiler::Unknown ? previous : entry.call.compiler;
    }
}

void InliningTrees::endBlock(Run& run) {
    settleCompilers();
    Owner* owner = nullptr;
    for (std::size_t i = 0; i < m_block.size(); ++i) {
        const Entry& entry = m_block[i];
        const bool sameCompiler = i > 0 && m_block[i - 1].call.compiler == entry.call.compiler;
        owner = ownerOf(std::span(m_block).subspan(i), sameCompiler ? owner : nullptr, run);
        if (owner == nullptr) {
            ++m_ownerless;
        } else {
            place(entry, *owner, run);
        }
    }
    m_block.clear();
}

/// The owner of the first entry. `previous` owns the line before it, if that was by the same compiler.
InliningTrees::Owner* InliningTrees::ownerOf(std::span<const Entry> entries, Owner* previous, const Run& run) {
    const Entry& entry = entries.front();
    if (entry.thread && !m_byThread.empty()) {
        const auto found = m_byThread.find(*entry.thread);
        return found == m_byThread.end() ? nullptr : &found->second;
    }
    const auto fits = [&](const Owner& owner) {
        return entry.level == 0 ? entry.bci < owner.bytes : bool(parentOf(entry, owner, run));
    };
    if (previous != nullptr && fits(*previous)) {
        return previous;
    }
    const bool byC1 = m_c2.empty() || (entry.call.compiler == Compiler::C1 && !m_c1.empty());
    std::deque<Owner>& owners = byC1 ? m_c1 : m_c2;
    if (byC1 || entry.level > 0) {
        if (const auto found = std::ranges::find_if(owners, fits); found != owners.end()) {
            return &*found;
        }
    }
    if (previous != nullptr && entry.level > 0) {
        return previous;
    }
    return owners.empty() ? nullptr : byC1 ? &owners.front() : likeliestC2Owner(entries, run);
}

/// C2 prints a tree when it is nearly done, long after its line in the list of compilations.
InliningTrees::Owner* InliningTrees::likeliestC2Owner(std::span<const Entry> entries, const Run& run) {
    constexpr int outsideMethod = -8;
    constexpr int repeatsTree = -1000;
    Owner* best = nullptr;
    int bestScore = 0;
    for (Owner& owner : m_c2) {
        int score = owner.lastTopBci >= entries.front().bci && &owner != &m_c2.front() ? repeatsTree : 0;
        if (best != nullptr && score == repeatsTree) {
            continue;
        }
        score -= owner.last ? 1 : 0;
        bool flawless = !owner.last;
        for (const Entry& entry : entries.first(std::min(entries.size(), linesLookedAt))) {
            if (entry.level == 0 && entry.call.compiler == Compiler::C2) {
                const int points = entry.bci >= owner.bytes
                                       ? outsideMethod
                                       : agreement({owner.method, owner.bytes, entry.bci}, entry.call.callee, run);
                score += points;
                flawless = flawless && points > 0;
            }
        }
        if (flawless) {
            return &owner;
        }
        if (best == nullptr || score > bestScore) {
            best = &owner;
            bestScore = score;
        }
    }
    return best;
}

/// Positive if an earlier tree had a method of this name at the place, negative if it had another.
int InliningTrees::agreement(const Place& place, MethodId callee, const Run& run) const {
    const auto found = m_calleeNames.find(place);
    if (found == m_calleeNames.end() || !callee) {
        return 0;
    }
    return found->second == run.methods[callee].name ? 2 : -2;
}

/// The two bodies of a bimorphic call are printed after both of its lines, with no mark between them.
CallSiteId InliningTrees::parentOf(const Entry& entry, const Owner& owner, const Run& run) const {
    const CallSiteId latest = ancestorAt(entry.level, owner.last, run);
    if (!latest) {
        return {};
    }
    const CallSite& site = run.callSites[latest];
    CallSiteId twin;
    if (entry.call.compiler == Compiler::C2) {
        for (const std::uint32_t index : {latest.index() - 1, latest.index() + 1}) {
            if (index < run.callSites.size() && atSameBytecode(run.callSites[index], site) &&
                canHold(run.callSites[index], entry.bci)) {
                twin = CallSiteId(index);
            }
        }
    }
    if (!twin || !canHold(site, entry.bci)) {
        return canHold(site, entry.bci) ? latest : twin;
    }
    const CallSite& other = run.callSites[twin];
    const int forLatest = agreement({site.callee, *site.calleeBytes, entry.bci}, entry.call.callee, run);
    const int forTwin = agreement({other.callee, *other.calleeBytes, entry.bci}, entry.call.callee, run);
    const CallSiteId sibling = ancestorAt(entry.level + 1U, owner.last, run);
    const bool startsAgain = sibling && twin < latest &&
                             (run.callSites[sibling].bci > entry.bci ||
                              (run.callSites[sibling].bci == entry.bci && run.callSites[sibling].callee == entry.call.callee));
    return forTwin > forLatest || (forTwin == forLatest && startsAgain) ? twin : latest;
}

void InliningTrees::place(const Entry& entry, Owner& owner, Run& run) {
    Rows<CallSite>& sites = run.callSites;
    CallSite site;
    site.compilation = owner.compilation;
    site.callee = entry.call.callee;
    site.declared = entry.call.declared;
    site.reason = entry.call.reason;
    site.bci = entry.bci;
    site.calleeBytes = entry.call.bytes;
    site.profile = entry.call.profile;
    site.verdict = entry.call.verdict;
    site.late = entry.call.late;
    if (entry.level == 0) {
        site.caller = owner.method;
        owner.lastTopBci = entry.bci;
        if (entry.call.compiler == Compiler::C1 && site.callee) {
            m_calleeNames[{owner.method, owner.bytes, entry.bci}] = run.methods[site.callee].name;
        }
    } else if (site.parent = parentOf(entry, owner, run); site.parent) {
        site.caller = sites[site.parent].callee;
        site.depth = static_cast<std::uint16_t>(entry.level + 1);
    }
    if (site.profile && owner.last && atSameBytecode(sites[owner.last], site)) {
        sites[owner.last].profile = site.profile;
    }
    run.compilations[owner.compilation].treeOwnerGuessed = !entry.thread || m_byThread.empty();
    owner.last = sites.add(site);
}

std::int64_t InliningTrees::finish(Run& run) {
    endBlock(run);
    putInTreeOrder(run.callSites);
    markUnparsedConcatenations(run);
    return m_ownerless;
}

} // namespace jitlens
