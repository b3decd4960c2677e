#pragma once

#include "readers/hotspot_text/printed_tree.h"

#include <list>
#include <map>

namespace jitlens {

/// Gives printed inlining lines to compilations. The lines name none, and several compilers print at once, so the owner
/// is a guess unless -Xlog names the thread. It goes by the compiler's wording, by which method is long enough for the
/// bcis, and by the calls that earlier trees showed at them.
class TreePlacer {
public:
    TreePlacer(const Rows<PrintedCall>& calls, Run& run, Backlog& backlog)
        : m_calls(calls), m_run(run), m_store(run, backlog), m_known(run) {}

    /// A compilation began. `thread` may also be a process id.
    void begin(CompilationId compilation, std::int32_t bytecodeBytes, MaybeInt thread);
    void add(std::uint16_t level, std::uint16_t bci, IdRange<PrintedCall> targets, MaybeInt thread);
    /// The profile of the latest call at this level, to be made or added to. Null if there is no such call.
    ProfileId* profileAt(std::size_t level);
    /// Another kind of line came, which ends any tree that was printed in one piece.
    void endBlock();
    /// Completes the run's call sites. Gives the number of lines that had no compilation to belong to.
    std::int64_t finish();

private:
    using Site = PrintedSite;
    using Trees = std::list<PrintedTree>;
    struct Position {
        PrintedTree* tree = nullptr;
        PrintedTree::Place place;
    };

    PrintedTree& newestOf(Trees& trees);
    void settleCompilers(std::span<Site> block) const;
    Position positionByC1(const Site& line, PrintedTree* previous);
    Position positionByC2(std::span<const Site> lines, bool continuesBlock);
    std::pair<PrintedTree*, int> likeliestC2Owner(std::span<const Site> lines);
    void notePrinting(PrintedTree& tree);

    const Rows<PrintedCall>& m_calls;
    const Run& m_run;
    TreeStore m_store;
    KnownCalls m_known;
    std::vector<Site> m_block; ///< lines that were printed with no other kind between them
    Trees m_c1;                ///< the latest first
    Trees m_c2;
    Trees m_slowC2; ///< began long ago and are not confirmed
    std::map<std::int32_t, PrintedTree> m_byThread;
    MaybeInt m_onlyThread;
    Trees* m_lastBegun = nullptr;
    std::vector<PrintedTree*> m_printing; ///< the few that C2 printed to last, the latest first
    std::int64_t m_ownerless = 0;
};

} // namespace jitlens
