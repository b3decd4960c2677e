#pragma once

#include "readers/hotspot_text/printed_calls.h"

#include <deque>

namespace jitlens {

/// Gives printed inlining lines to compilations. The lines name none, and several compilers print at once, so the owner
/// is a guess unless -Xlog names the thread. It goes by the compiler's wording, by which method is long enough for the
/// bcis, and by the calls that earlier trees showed at them.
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
    /// A line, and once it has an owner a node of a tree. It is kept small: there are millions.
    struct Site {
        Id<PrintedCall> call;
        ProfileId profile;
        CompilationId compilation;
        Id<Site> parent;
        std::int32_t bci = 0;
        std::int32_t bodyBytes = 0; ///< 0 unless it was inlined
        std::uint16_t level = 0;    ///< 0 for a call in the compiled method
        Compiler compiler = Compiler::Unknown;
    };
    struct Owner {
        CompilationId compilation;
        MethodId method;
        std::int32_t bytes = 0;
        MaybeLong thread;
        std::int32_t lastTopBci = -1;
        Id<Site> last;
    };
    struct Position {
        Owner* owner = nullptr;
        Id<Site> parent;
    };
    using Bytecode = std::pair<MethodId, std::int32_t>;

    void settleCompilers();
    Position positionOf(std::span<const Site> lines, Owner* previous);
    Owner* likeliestC2Owner(std::span<const Site> lines);
    int agreement(MethodId method, const Site& line) const;
    Id<Site> ancestorAt(std::size_t level, Id<Site> site) const;
    Id<Site> parentOf(const Site& line, const Owner& owner) const;
    Id<Site> chooseBody(const Site& line, const Owner& owner, Id<Site> latest) const;
    void place(const Site& line, const Position& position);

    const Rows<PrintedCall>& m_calls;
    Run& m_run;
    std::vector<Site> m_block;
    Rows<Site> m_sites;
    std::deque<Owner> m_c1; ///< the latest first
    std::deque<Owner> m_c2;
    absl::flat_hash_map<std::int64_t, Owner> m_byThread;
    absl::flat_hash_map<Bytecode, StringId> m_calleeNames;
    Compiler m_lastBegun = Compiler::Unknown;
    std::int64_t m_ownerless = 0;
};

} // namespace jitlens
