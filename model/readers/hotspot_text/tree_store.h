#pragma once

#include "readers/hotspot_text/printed_calls.h"
#include "readers/lines/backlog.h"

namespace jitlens {

/// A target in a line of a printed tree.
struct PrintedSite : PrintedCall {
    static constexpr std::uint16_t unknownLevel = 0xFFFF;

    Id<PrintedSite> parent; ///< within its tree. If lines are lost, an ancestor further up
    std::uint16_t bci = 0;
    std::uint16_t level = 0; ///< 0 for a call in the compiled method

    /// Whether its body was inlined and is long enough for the call.
    bool spans(const PrintedSite& call) const { return verdict == Verdict::Inlined && MaybeInt(call.bci) < bytes; }
};

/// Turns whole trees into the run's call sites, in batches that it leaves to a backlog.
class TreeStore {
public:
    TreeStore(Run& run, Backlog& backlog) : m_run(run), m_backlog(backlog) {}

    void add(CompilationId compilation, std::span<const PrintedSite> sites, bool ownerGuessed);
    /// Until this returns, the run's call sites are another thread's.
    void finish();

private:
    struct Tree {
        CompilationId compilation;
        MethodId method;
        std::size_t size = 0;
    };
    struct Batch {
        std::vector<Tree> trees;
        std::vector<PrintedSite> sites;
    };

    static void store(const Tree& tree, std::span<PrintedSite> sites, Run& run);
    void handOver();

    Run& m_run;
    Backlog& m_backlog;
    Batch m_batch;
};

} // namespace jitlens
