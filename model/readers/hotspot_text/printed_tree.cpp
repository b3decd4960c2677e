#include "readers/hotspot_text/printed_tree.h"

#include "readers/limits.h"

namespace jitlens {
namespace {

bool areTargetsOfOneCall(const PrintedSite& a, const PrintedSite& b) {
    return a.bci == b.bci && a.level == b.level;
}

} // namespace

void PrintedTree::begin(CompilationId compilation, MethodId method, std::int32_t bytes) {
    m_compilation = compilation;
    m_method = method;
    m_bytes = bytes;
    m_lastTopBci = -1;
    m_ownerGuessed = m_confirmed = false;
}

/// The first site of this level or less on the way from the last one to the top.
Id<PrintedSite> PrintedTree::lastUpTo(std::size_t level) const {
    Id<Site> site = m_sites.empty() ? Id<Site>() : Id<Site>(m_sites.size() - 1);
    while (site && m_sites[site].level > level) {
        site = m_sites[site].parent;
    }
    return site;
}

PrintedTree::Place PrintedTree::placeByLevel(const Site& line) const {
    if (line.level == 0) {
        return spans(line) ? Place{.level = 0} : Place();
    }
    const Id<Site> latest = lastUpTo(line.level - 1U);
    if (!latest || m_sites[latest].level + 1 != line.level) {
        return {};
    }
    const Id<Site> body = line.compiler == Compiler::C1 ? latest : chooseBody(line, latest);
    return m_sites[body].spans(line) ? Place{body, line.level} : Place();
}

PrintedTree::Place PrintedTree::placeByCall(const Site& line, bool mayGuess) const {
    Place possible;
    std::int32_t lastBci = -1;
    for (Id<Site> id = lastUpTo(limits::nestingDepth - 2);; id = m_sites[id].parent) {
        const Site body = id ? m_sites[id] : Site{{.callee = m_method, .bytes = m_bytes, .verdict = Verdict::Inlined}};
        const Place place{id, id ? body.level + 1 : 0};
        if (body.spans(line) && line.bci != lastBci) {
            const int points = agreement(line, id);
            if (points > 0) {
                return place;
            }
            if (mayGuess && !possible && points == 0 && line.bci > lastBci) {
                possible = place;
            }
        }
        if (!id) {
            return possible;
        }
        lastBci = body.bci;
    }
}

/// The two bodies of a bimorphic call are printed after both of its targets, with no mark between: the second first, or
/// from JDK 25 mixed in order of their bcis.
Id<PrintedSite> PrintedTree::chooseBody(const Site& line, Id<Site> latest) const {
    const Site& site = m_sites[latest];
    const auto isTwin = [&](std::uint32_t index) {
        return index < m_sites.size() && areTargetsOfOneCall(m_sites[index], site) && m_sites[index].spans(line);
    };
    const Id<Site> twin(latest.index() + (isTwin(latest.index() - 1) ? -1 : 1));
    if (!isTwin(twin.index())) {
        return latest;
    }
    if (!site.spans(line)) {
        return twin;
    }
    const int forLatest = agreement(line, latest);
    const int forTwin = agreement(line, twin);
    if (forTwin != forLatest) {
        return forTwin > forLatest ? twin : latest;
    }
    const Site& sibling = m_sites[lastUpTo(line.level)];
    const bool startsAgain = sibling.level == line.level &&
                             (sibling.bci > line.bci || (sibling.bci == line.bci && sibling.callee == line.callee));
    return startsAgain && twin < latest ? twin : latest;
}

void PrintedTree::add(const Site& line, Place place, bool ownerGuessed) {
    m_ownerGuessed = m_ownerGuessed || ownerGuessed;
    const auto unplacedLevel = std::clamp<std::uint16_t>(line.level, 1, limits::nestingDepth);
    const std::uint16_t level = place ? static_cast<std::uint16_t>(*place.level) : unplacedLevel;
    Id<Site> parent = place.parent;
    if (!place && level > 1) {
        parent = lastUpTo(level - 2U);
    }
    m_lastTopBci = level == 0 ? line.bci : m_lastTopBci;
    if (place && line.compiler == Compiler::C1) {
        m_known.learn(parent ? m_sites[parent].callee : m_method, line.bci, line.callee, m_compilation);
    }
    // C2 first refuses a native method that it then replaces with an intrinsic.
    if (line.verdict == Verdict::Intrinsic && !m_sites.empty()) {
        if (const Site& last = m_sites.back(); last.parent == parent && last.bci == line.bci &&
                                               last.verdict == Verdict::Refused && last.callee == line.callee) {
            m_sites.pop_back();
        }
    }
    Site& site = m_sites.emplace_back(line);
    site.parent = parent;
    site.level = level;
}

void PrintedTree::moveTo(TreeStore& store) {
    if (!m_sites.empty()) {
        store.add(m_compilation, m_sites, m_ownerGuessed);
        m_sites.clear();
    }
}

} // namespace jitlens
