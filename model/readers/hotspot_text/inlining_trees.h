#pragma once

#include "readers/hotspot_text/tree_placer.h"

#include <future>

namespace jitlens {

/// Collects printed inlining lines and turns them into the run's call sites. A long batch of them is placed on another
/// thread while the next is read. Batches are placed in order, so the result is the same.
class InliningTrees {
public:
    InliningTrees(const Rows<PrintedCall>& calls, Run& run) : m_calls(calls), m_run(run) {}

    /// A compilation began. `thread` may also be a process id.
    void begin(CompilationId compilation, MaybeInt bytecodeBytes, MaybeLong thread);
    void add(std::size_t level, std::int32_t bci, IdRange<PrintedCall> targets, MaybeLong thread);
    /// The profile of the latest call at this level, to be made or added to. Null if there is no such call.
    ProfileId* profileAt(std::size_t level);
    /// Another kind of line came, which ends any tree that was printed in one piece.
    void endBlock();
    /// Fills the run's call sites. Gives the number of lines that had no compilation to belong to.
    std::int64_t finish();

private:
    /// The end of a block of lines, and the compilation that began after it, if one did.
    struct Step {
        std::size_t blockEnd = 0;
        TreePlacer::Owner begun;
    };
    struct Batch {
        std::vector<PrintedSite> lines;
        std::vector<Step> steps;

        /// The lines from here on are of a block that has not ended.
        std::size_t closedLines() const { return steps.empty() ? 0 : steps.back().blockEnd; }
        /// Places the blocks that have ended, and drops them.
        void placeWith(TreePlacer& placer);
    };

    /// Once no other thread is using it.
    TreePlacer& idlePlacer();
    /// With every block that has ended placed.
    TreePlacer& currentPlacer();

    const Rows<PrintedCall>& m_calls;
    Run& m_run;
    Batch m_batch;
    // On cache lines of their own, since another thread writes to them.
    alignas(64) Batch m_handedOver;
    TreePlacer m_placer;
    alignas(64) std::future<void> m_placing; ///< last, as it uses the two above
};

} // namespace jitlens
