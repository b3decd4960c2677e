#include "readers/hotspot_text/tree_placer.h"

#include "readers/hotspot_text/call_sites.h"

namespace jitlens {

void TreePlacer::learn(const Rows<PrintedCall>& calls, const Rows<Method>& methods) {
    for (const PrintedCall& call : std::span(calls).subspan(m_calls.size())) {
        m_calls.push_back({call.callee, call.callee ? methods[call.callee].name : StringId(), call.verdict});
    }
}

void TreePlacer::begin(const Owner& owner) {
    constexpr std::size_t mostStillRunning = 16;
    const MaybeLong thread = owner.thread;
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
    m_lastBegun = owner.compiler == Compiler::C1 ? Compiler::C1 : Compiler::C2;
    std::deque<Owner>& owners = m_lastBegun == Compiler::C1 ? m_c1 : m_c2;
    owners.push_front(owner);
    if (owners.size() > mostStillRunning) {
        owners.pop_back();
    }
}

bool TreePlacer::placeByThread(const Site& line, std::int64_t thread) {
    const auto known = m_byThread.find(thread);
    if (known != m_byThread.end()) {
        place(line, {.owner = &known->second, .parent = parentOf(line, known->second), .guessed = false});
    }
    return known != m_byThread.end();
}

/// A line in words that both compilers use goes with the lines below it, else with those before, else with those after.
void TreePlacer::settleCompilers(std::span<Site> block) const {
    Compiler first = Compiler::Unknown;
    for (std::size_t i = block.size(); i-- > 0;) {
        Compiler& compiler = block[i].compiler;
        if (compiler == Compiler::Unknown && i + 1 < block.size() && block[i + 1].level > block[i].level) {
            compiler = block[i + 1].compiler;
        }
        first = compiler == Compiler::Unknown ? first : compiler;
    }
    Compiler previous = first;
    if (previous == Compiler::Unknown && !block.empty()) {
        const Site& line = block.front();
        const bool continuesC1 =
            !m_c1.empty() && (line.level > 0 || (line.bci > m_c1.front().lastTopBci && line.bci < m_c1.front().bytes));
        previous = continuesC1 || m_c2.empty() ? Compiler::C1 : Compiler::C2;
    }
    for (Site& line : block) {
        previous = line.compiler = line.compiler == Compiler::Unknown ? previous : line.compiler;
    }
}

void TreePlacer::placeBlock(std::span<Site> block) {
    settleCompilers(block);
    Position position;
    for (std::size_t i = 0; i < block.size(); ++i) {
        const bool sameCompiler = i > 0 && block[i - 1].compiler == block[i].compiler;
        position = positionOf(block.subspan(i), sameCompiler ? position.owner : nullptr);
        if (position.owner == nullptr) {
            ++m_ownerless;
        } else {
            place(block[i], position);
        }
    }
}

/// Where the first line belongs. `previous` owns the line before it, if that was by the same compiler.
TreePlacer::Position TreePlacer::positionOf(std::span<const Site> lines, Owner* previous) {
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
TreePlacer::Owner* TreePlacer::likeliestC2Owner(std::span<const Site> lines) {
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
int TreePlacer::agreement(MethodId method, const Site& line) const {
    const auto found = m_calleeNames.find({method, line.bci});
    const MethodId callee = callOf(line).callee;
    if (found == m_calleeNames.end() || !callee) {
        return 0;
    }
    return found->second == callOf(line).calleeName ? 2 : -2;
}

/// The site at this level on the way from `site` to the top; none if `site` is less deep.
Id<TreePlacer::Site> TreePlacer::ancestorAt(std::size_t level, Id<Site> site) const {
    while (site && m_sites[site].level > level) {
        site = m_sites[site].parent;
    }
    return site && m_sites[site].level == level ? site : Id<Site>();
}

/// None for a call in the compiled method, and for one that fits no body.
Id<TreePlacer::Site> TreePlacer::parentOf(const Site& line, const Owner& owner) const {
    const Id<Site> latest = line.level > 0 ? ancestorAt(line.level - 1U, owner.last) : Id<Site>();
    if (!latest) {
        return {};
    }
    const Id<Site> body = line.compiler == Compiler::C1 ? latest : chooseBody(line, owner, latest);
    return line.bci < m_sites[body].bodyBytes ? body : Id<Site>();
}

/// The two bodies of a bimorphic call are printed after both of its lines, the second first, with no mark between.
Id<TreePlacer::Site> TreePlacer::chooseBody(const Site& line, const Owner& owner, Id<Site> latest) const {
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
    const int forLatest = agreement(callOf(site).callee, line);
    const int forTwin = agreement(callOf(m_sites[twin]).callee, line);
    if (forTwin != forLatest) {
        return forTwin > forLatest ? twin : latest;
    }
    const Id<Site> sibling = ancestorAt(line.level, owner.last);
    const bool startsAgain = sibling && (m_sites[sibling].bci > line.bci || (m_sites[sibling].bci == line.bci &&
                                                                             callOf(m_sites[sibling]) == callOf(line)));
    return startsAgain && twin < latest ? twin : latest;
}

void TreePlacer::place(const Site& line, const Position& position) {
    Owner& owner = *position.owner;
    if (line.level == 0) {
        owner.lastTopBci = line.bci;
        if (const MethodId callee = callOf(line).callee; callee && line.compiler == Compiler::C1) {
            m_calleeNames[{owner.method, line.bci}] = callOf(line).calleeName;
        }
    }
    // C2 first refuses a native method that it then replaces with an intrinsic.
    if (owner.last && callOf(line).verdict == Verdict::Intrinsic && m_sites[owner.last].parent == position.parent &&
        m_sites[owner.last].bci == line.bci) {
        const Call& before = callOf(m_sites[owner.last]);
        if (before.verdict == Verdict::Refused && before.callee == callOf(line).callee) {
            m_sites[owner.last].call = line.call;
            return;
        }
    }
    growLargeTable(m_sites);
    owner.last = m_sites.add(line);
    Site& site = m_sites.back();
    site.compilation = owner.compilation;
    site.parent = position.parent;
    site.ownerGuessed = position.guessed;
}

} // namespace jitlens
