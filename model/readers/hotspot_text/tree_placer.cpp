#include "readers/hotspot_text/tree_placer.h"

#include <absl/container/inlined_vector.h>

namespace jitlens {
namespace {

/// Of the lines that are weighed to choose an owner, or searched for a profile's call.
constexpr std::size_t linesLookedAt = 256;

/// How well calls in the compiled method suit a tree. It stops once that is hopeless.
int suitability(std::span<const PrintedSite> lines, const PrintedTree& tree) {
    constexpr int outsideMethod = -8;
    constexpr int hopeless = -4;
    int score = tree.lastTopBci() >= lines.front().bci ? (tree.confirmed() ? -3 : -2) : tree.lastTopBci() >= 0 ? -1 : 0;
    bool recognised = false; // after that, a line that does not suit may be of another tree
    for (std::size_t i = 0; i < lines.size() && score > hopeless; ++i) {
        const int points = tree.spans(lines[i]) ? tree.agreement(lines[i]) : outsideMethod;
        score += recognised ? std::max(points, -1) : points;
        recognised = recognised || points > 0;
    }
    return score;
}

} // namespace

void TreePlacer::begin(CompilationId compilation, std::int32_t bytecodeBytes, MaybeInt thread) {
    // Two ids show that these are threads, not the process.
    if (thread && m_onlyThread && thread != m_onlyThread && m_byThread.empty()) {
        m_byThread.emplace(*m_onlyThread, std::move(m_lastBegun->front()));
        m_lastBegun->pop_front();
        m_printing.clear();
    }
    m_onlyThread = thread;
    const Compilation& row = m_run.compilations[compilation];
    m_lastBegun = row.compiler == Compiler::C1 ? &m_c1 : &m_c2;
    PrintedTree& tree =
        thread && !m_byThread.empty() ? m_byThread.try_emplace(*thread, m_known).first->second : newestOf(*m_lastBegun);
    tree.moveTo(m_store);
    tree.begin(compilation, row.method, bytecodeBytes);
}

/// Puts a tree in front: a fresh one, or the oldest, whose compilation is taken to have ended.
PrintedTree& TreePlacer::newestOf(Trees& trees) {
    constexpr std::size_t mostStillRunning = 16;
    constexpr std::size_t mostSlow = 256;
    if (&trees == &m_c2 && trees.size() >= mostStillRunning && !trees.back().confirmed()) {
        m_slowC2.splice(m_slowC2.begin(), trees, std::prev(trees.end()));
        if (m_slowC2.size() > mostSlow) {
            trees.splice(trees.end(), m_slowC2, std::prev(m_slowC2.end()));
        }
    }
    if (trees.size() < mostStillRunning) {
        return trees.emplace_front(m_known);
    }
    trees.splice(trees.begin(), trees, std::prev(trees.end()));
    return trees.front();
}

void TreePlacer::add(std::uint16_t level, std::uint16_t bci, IdRange<PrintedCall> targets, MaybeInt thread) {
    constexpr std::size_t longestBlock = 1U << 16U;
    if (m_block.size() >= longestBlock) {
        endBlock();
    }
    const auto byThread = thread ? m_byThread.find(*thread) : m_byThread.end();
    for (const Id<PrintedCall> id : targets) {
        // Filled where it lies: copying a row that was just written field by field stalls the processor.
        Site& line = m_block.emplace_back();
        static_cast<PrintedCall&>(line) = m_calls[id];
        line.bci = bci;
        line.level = level;
        if (byThread != m_byThread.end()) {
            PrintedTree& tree = byThread->second;
            tree.add(line, tree.placeByLevel(line), false);
            notePrinting(tree);
            m_block.pop_back();
        }
    }
}

ProfileId* TreePlacer::profileAt(std::size_t level) {
    const std::span<Site> lines = m_block.empty() && !m_printing.empty() ? m_printing.front()->sites() : m_block;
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
            !m_c1.empty() && (line.level > 0 || (line.bci > m_c1.front().lastTopBci() && m_c1.front().spans(line)));
        previous = continuesC1 || m_c2.empty() ? Compiler::C1 : Compiler::C2;
    }
    for (Site& line : block) {
        previous = line.compiler = line.compiler == Compiler::Unknown ? previous : line.compiler;
    }
}

void TreePlacer::endBlock() {
    const std::span<Site> block = m_block;
    settleCompilers(block);
    PrintedTree* lastByC1 = nullptr;
    bool afterC2 = false;
    for (std::size_t i = 0; i < block.size(); ++i) {
        const Site& line = block[i];
        const bool byC1 = m_c2.empty() || (line.compiler == Compiler::C1 && !m_c1.empty());
        if (byC1 && m_c1.empty()) {
            ++m_ownerless;
            continue;
        }
        const auto [tree, place] = byC1 ? positionByC1(line, lastByC1) : positionByC2(block.subspan(i), afterC2);
        tree->add(line, place, true);
        if (byC1) {
            lastByC1 = tree;
        } else {
            notePrinting(*tree);
            afterC2 = true;
        }
    }
    m_block.clear();
}

void TreePlacer::notePrinting(PrintedTree& tree) {
    constexpr std::size_t mostAtOnce = 4;
    if (m_printing.empty() || m_printing.front() != &tree) {
        std::erase(m_printing, &tree);
        m_printing.insert(m_printing.begin(), &tree);
        m_printing.resize(std::min(m_printing.size(), mostAtOnce));
    }
}

/// C1 prints as it goes, so a line is mostly of the compilation that began last.
TreePlacer::Position TreePlacer::positionByC1(const Site& line, PrintedTree* previous) {
    PrintedTree& likeliest = previous != nullptr ? *previous : m_c1.front();
    if (const auto place = likeliest.placeByLevel(line)) {
        return {&likeliest, place};
    }
    if (const auto place = likeliest.placeByCall(line, false)) {
        return {&likeliest, place};
    }
    for (PrintedTree& tree : m_c1) {
        if (const auto place = tree.placeByLevel(line)) {
            return {&tree, place};
        }
    }
    return {&likeliest, likeliest.placeByCall(line, line.level == Site::unknownLevel)};
}

/// Where the first line belongs. C2 prints a tree when it is nearly done, long after its line in the list of
/// compilations, and from JDK 25 several of its threads may do so at once.
TreePlacer::Position TreePlacer::positionByC2(std::span<const Site> lines, bool continuesBlock) {
    const Site& line = lines.front();
    Position possible;
    bool unopposed = false; // it continues the last line's tree, of whose body nothing is known
    for (PrintedTree* tree : m_printing) {
        const PrintedTree::Place place = tree->placeByLevel(line);
        const bool goesOn = continuesBlock && tree == m_printing.front();
        if (!place || (line.level == 0 && !goesOn)) {
            continue;
        }
        const int points = tree->agreement(line, place.parent);
        if (points > 0) {
            return {tree, place};
        }
        unopposed = unopposed || (points == 0 && goesOn);
        possible = possible.tree == nullptr && (goesOn || !continuesBlock) ? Position{tree, place} : possible;
    }
    if (unopposed) {
        return possible;
    }
    if (line.level == 0) {
        const auto [owner, score] = likeliestC2Owner(lines);
        if (score > 0) {
            owner->confirm();
            return {owner, {.level = 0}};
        }
        possible = possible.tree == nullptr ? Position{owner, owner->placeByLevel(line)} : possible;
    }
    for (PrintedTree* tree : m_printing) {
        if (const auto place = tree->placeByCall(line, false)) {
            return {tree, place};
        }
    }
    if (possible.tree != nullptr) {
        return possible;
    }
    // The first line of a tree may have a torn indent too.
    Site atTop = line;
    atTop.level = 0;
    if (const auto [owner, score] = likeliestC2Owner({&atTop, 1}); score > 1) {
        return {owner, {.level = 0}};
    }
    PrintedTree& last = m_printing.empty() ? m_c2.front() : *m_printing.front();
    return {&last, last.placeByCall(line, line.level == Site::unknownLevel)};
}

/// With its suitability. The first line is of a call in the compiled method.
std::pair<PrintedTree*, int> TreePlacer::likeliestC2Owner(std::span<const Site> lines) {
    constexpr std::size_t callsWeighed = 32;
    absl::InlinedVector<Site, callsWeighed> top;
    for (const Site& line : lines.first(std::min(lines.size(), linesLookedAt))) {
        if (line.compiler == lines.front().compiler && line.level == 0) {
            if (top.size() == callsWeighed || (!top.empty() && line.bci < top.back().bci)) {
                break;
            }
            top.push_back(line);
        }
    }
    const auto calls = static_cast<int>(top.size());
    std::pair best(&m_c2.front(), std::numeric_limits<int>::min());
    const auto weigh = [&](Trees& trees, int least, int enough) {
        for (auto tree = trees.begin(); tree != trees.end() && best.second < enough; ++tree) {
            if (const int score = suitability(top, *tree); score > std::max(best.second, least)) {
                best = {&*tree, score};
            }
        }
    };
    weigh(m_c2, best.second, KnownCalls::sameCallee * calls);
    weigh(m_slowC2, 0, KnownCalls::sameName * calls);
    return best;
}

std::int64_t TreePlacer::finish() {
    endBlock();
    for (Trees* trees : {&m_c1, &m_c2, &m_slowC2}) {
        for (PrintedTree& tree : *trees) {
            tree.moveTo(m_store);
        }
    }
    for (auto& [thread, tree] : m_byThread) {
        tree.moveTo(m_store);
    }
    m_store.finish();
    return m_ownerless;
}

} // namespace jitlens
