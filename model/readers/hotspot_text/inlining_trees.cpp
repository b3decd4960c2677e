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

} // namespace

void InliningTrees::begin(CompilationId compilation, MaybeInt bytecodeBytes, MaybeLong thread) {
    const Compilation& row = m_run.compilations[compilation];
    const Owner owner{compilation, row.method, bytecodeBytes.valueOr(0), thread};
    // Two ids show that these are threads, not the process.
    const std::deque<Owner>& earlier = m_lastBegun == Compiler::C1 ? m_c1 : m_c2;
    if (thread && m_byThread.empty() && !earlier.empty() && earlier.front().thread &&
        earlier.front().thread != thread) {
        m_byThread[*earlier.front().thread] = earlier.front();
    }
    if (thread && !m_byThread.empty()) {
        m_byThread[*thread] = owner;
        return;
    }
    m_lastBegun = row.compiler == Compiler::C1 ? Compiler::C1 : Compiler::C2;
    std::deque<Owner>& owners = m_lastBegun == Compiler::C1 ? m_c1 : m_c2;
    owners.push_front(owner);
    if (owners.size() > mostCandidates) {
        owners.pop_back();
    }
}

void InliningTrees::add(std::size_t level, std::int32_t bci, IdRange<PrintedCall> targets, MaybeLong thread) {
    const auto known = thread && !m_byThread.empty() ? m_byThread.find(*thread) : m_byThread.end();
    if (m_block.size() >= longestBlock) {
        endBlock();
    }
    for (const Id<PrintedCall> id : targets) {
        const PrintedCall& call = m_calls[id];
        // Filled where it lies: copying a row that was just written field by field stalls the processor.
        Site& line = m_block.emplace_back();
        line.call = id;
        line.profile = call.profile;
        line.bci = bci;
        line.bodyBytes = call.verdict == Verdict::Inlined ? call.bytes.valueOr(0) : 0;
        line.level = static_cast<std::uint16_t>(std::min(level, limits::nestingDepth - 1));
        line.compiler = call.compiler;
        if (known != m_byThread.end()) {
            place(line, {&known->second, parentOf(line, known->second)});
            m_run.compilations[known->second.compilation].treeOwnerGuessed = false;
            m_block.pop_back();
        }
    }
}

ProfileId* InliningTrees::profileAt(std::size_t level) {
    std::vector<Site>& lines = m_block.empty() ? m_sites : m_block;
    for (std::size_t back = 1; back <= std::min(lines.size(), linesLookedAt); ++back) {
        Site& line = lines[lines.size() - back];
        if (line.level == level && line.compiler != Compiler::C1) {
            line.compiler = Compiler::C2;
            return &line.profile;
        }
    }
    return nullptr;
}

/// A line in words that both compilers use goes with the lines below it, else with those before, else with those after.
void InliningTrees::settleCompilers() {
    Compiler first = Compiler::Unknown;
    for (std::size_t i = m_block.size(); i-- > 0;) {
        Compiler& compiler = m_block[i].compiler;
        if (compiler == Compiler::Unknown && i + 1 < m_block.size() && m_block[i + 1].level > m_block[i].level) {
            compiler = m_block[i + 1].compiler;
        }
        first = compiler == Compiler::Unknown ? first : compiler;
    }
    Compiler previous = first;
    if (previous == Compiler::Unknown && !m_block.empty()) {
        const Site& line = m_block.front();
        const bool continuesC1 =
            !m_c1.empty() && (line.level > 0 || (line.bci > m_c1.front().lastTopBci && line.bci < m_c1.front().bytes));
        previous = continuesC1 || m_c2.empty() ? Compiler::C1 : Compiler::C2;
    }
    for (Site& line : m_block) {
        previous = line.compiler = line.compiler == Compiler::Unknown ? previous : line.compiler;
    }
}

void InliningTrees::endBlock() {
    settleCompilers();
    Position position;
    for (std::size_t i = 0; i < m_block.size(); ++i) {
        const bool sameCompiler = i > 0 && m_block[i - 1].compiler == m_block[i].compiler;
        position = positionOf(std::span(m_block).subspan(i), sameCompiler ? position.owner : nullptr);
        if (position.owner == nullptr) {
            ++m_ownerless;
        } else {
            place(m_block[i], position);
            m_run.compilations[position.owner->compilation].treeOwnerGuessed = true;
        }
    }
    m_block.clear();
}

/// Where the first line belongs. `previous` owns the line before it, if that was by the same compiler.
InliningTrees::Position InliningTrees::positionOf(std::span<const Site> lines, Owner* previous) {
    const Site& line = lines.front();
    Id<Site> parent;
    const auto fits = [&](const Owner& owner) {
        parent = parentOf(line, owner);
        return line.level == 0 ? line.bci < owner.bytes : bool(parent);
    };
    if (previous != nullptr && fits(*previous)) {
        return {previous, parent};
    }
    const bool byC1 = m_c2.empty() || (line.compiler == Compiler::C1 && !m_c1.empty());
    std::deque<Owner>& owners = byC1 ? m_c1 : m_c2;
    if (byC1 || (line.level > 0 && previous == nullptr)) {
        if (const auto found = std::ranges::find_if(owners, fits); found != owners.end()) {
            return {&*found, parent};
        }
    }
    if (previous != nullptr && line.level > 0) {
        return {previous};
    }
    return {owners.empty() ? nullptr : byC1 ? &owners.front() : likeliestC2Owner(lines)};
}

/// C2 prints a tree when it is nearly done, long after its line in the list of compilations.
InliningTrees::Owner* InliningTrees::likeliestC2Owner(std::span<const Site> lines) {
    constexpr int outsideMethod = -8;
    lines = lines.first(std::min(lines.size(), linesLookedAt));
    Owner* best = nullptr;
    int bestScore = 0;
    for (Owner& owner : m_c2) {
        const bool repeatsTree = owner.lastTopBci >= lines.front().bci;
        if (best != nullptr && repeatsTree) {
            continue;
        }
        int score = owner.last ? -1 : 0;
        bool flawless = !owner.last;
        for (const Site& line : lines) {
            if (line.compiler != lines.front().compiler) {
                break;
            }
            if (line.level == 0) {
                const int points = line.bci >= owner.bytes ? outsideMethod : agreement(owner.method, line);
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

/// Positive if an earlier tree of the method had a callee of the line's name at its bci, negative if it had another.
int InliningTrees::agreement(MethodId method, const Site& line) const {
    const auto found = m_calleeNames.find({method, line.bci});
    const MethodId callee = m_calls[line.call].callee;
    if (found == m_calleeNames.end() || !callee) {
        return 0;
    }
    return found->second == m_run.methods[callee].name ? 2 : -2;
}

/// The site at this level on the way from `site` to the top; none if `site` is less deep.
Id<InliningTrees::Site> InliningTrees::ancestorAt(std::size_t level, Id<Site> site) const {
    while (site && m_sites[site].level > level) {
        site = m_sites[site].parent;
    }
    return site && m_sites[site].level == level ? site : Id<Site>();
}

/// None for a call in the compiled method, and for one that fits no body.
Id<InliningTrees::Site> InliningTrees::parentOf(const Site& line, const Owner& owner) const {
    const Id<Site> latest = line.level > 0 ? ancestorAt(line.level - 1U, owner.last) : Id<Site>();
    if (!latest) {
        return {};
    }
    const Id<Site> body = line.compiler == Compiler::C1 ? latest : chooseBody(line, owner, latest);
    return line.bci < m_sites[body].bodyBytes ? body : Id<Site>();
}

/// The two bodies of a bimorphic call are printed after both of its lines, the second first, with no mark between.
Id<InliningTrees::Site> InliningTrees::chooseBody(const Site& line, const Owner& owner, Id<Site> latest) const {
    const Site& site = m_sites[latest];
    const auto isTwin = [&](std::uint32_t index) {
        return index < m_sites.size() && atSameBytecode(m_sites[index], site) && line.bci < m_sites[index].bodyBytes;
    };
    const Id<Site> twin(latest.index() + (isTwin(latest.index() - 1) ? -1 : 1));
    if (!isTwin(twin.index())) {
        return latest;
    }
    if (line.bci >= site.bodyBytes) {
        return twin;
    }
    const int forLatest = agreement(m_calls[site.call].callee, line);
    const int forTwin = agreement(m_calls[m_sites[twin].call].callee, line);
    if (forTwin != forLatest) {
        return forTwin > forLatest ? twin : latest;
    }
    const Id<Site> sibling = ancestorAt(line.level, owner.last);
    const bool startsAgain = sibling && (m_sites[sibling].bci > line.bci ||
                                         (m_sites[sibling].bci == line.bci && m_sites[sibling].call == line.call));
    return startsAgain && twin < latest ? twin : latest;
}

void InliningTrees::place(const Site& line, const Position& position) {
    Owner& owner = *position.owner;
    if (line.level == 0) {
        owner.lastTopBci = line.bci;
        if (const MethodId callee = m_calls[line.call].callee; callee && line.compiler == Compiler::C1) {
            m_calleeNames[{owner.method, line.bci}] = m_run.methods[callee].name;
        }
    }
    // C2 first refuses a native method that it then replaces with an intrinsic.
    if (owner.last && m_calls[line.call].verdict == Verdict::Intrinsic &&
        m_sites[owner.last].parent == position.parent && m_sites[owner.last].bci == line.bci) {
        const PrintedCall& before = m_calls[m_sites[owner.last].call];
        if (before.verdict == Verdict::Refused && before.callee == m_calls[line.call].callee) {
            m_sites[owner.last].call = line.call;
            return;
        }
    }
    growLargeTable(m_sites);
    owner.last = m_sites.add(line);
    Site& site = m_sites.back();
    site.compilation = owner.compilation;
    site.parent = position.parent;
}

std::int64_t InliningTrees::finish() {
    endBlock();
    storeInTreeOrder(m_sites, m_run, [&](const Site& site) {
        const auto index = static_cast<std::size_t>(&site - m_sites.data());
        const PrintedCall& call = m_calls[site.call];
        // The profile is printed after the last target of its call.
        const bool sharesProfile =
            !site.profile && index + 1 < m_sites.size() && atSameBytecode(site, m_sites[index + 1]);
        return CallSite{.caller = site.parent       ? m_calls[m_sites[site.parent].call].callee
                                  : site.level == 0 ? m_run.compilations[site.compilation].method
                                                    : MethodId(),
                        .callee = call.callee,
                        .declared = call.declared,
                        .reason = call.reason,
                        .bci = site.bci,
                        .calleeBytes = call.bytes,
                        .profile = m_sites[index + (sharesProfile ? 1 : 0)].profile,
                        .verdict = call.verdict,
                        .late = call.late};
    });
    markUnparsedConcatenations(m_run);
    return m_ownerless;
}

} // namespace jitlens
