#pragma once

#include "readers/hotspot_text/printed_calls.h"

#include <deque>

namespace jitlens {

/// Gives printed inlining lines to compilations. The lines name none, and several compilers print at once, so the owner
/// is a guess unless -Xlog names the thread. It goes by the compiler's wording, by which method is long enough for the
/// bcis, and by the calls that earlier trees showed at them.
class InliningTrees {
public:
    /// A compilation began. `thread` may also be a process id.
    void begin(CompilationId compilation, MaybeInt bytecodeBytes, MaybeLong thread, Run& run);
    void add(std::size_t level, std::int32_t bci, std::span<const PrintedCall> targets, MaybeLong thread, Run& run);
    /// The profile of the latest call at this level, to be made or added to. Null if there is no such call.
    ProfileId* profileAt(std::size_t level);
    /// Another kind of line came, which ends any tree that was printed in one piece.
    void endBlock(Run& run);
    /// Gives the number of lines that had no compilation to belong to.
    std::int64_t finish(Run& run);

private:
    struct Entry {
        PrintedCall call;
        MaybeLong thread;
        std::int32_t bci = 0;
        std::uint16_t level = 0; ///< 0 for a call in the compiled method
    };
    struct Owner {
        CompilationId compilation;
        MethodId method;
        std::int32_t bytes = 0;
        MaybeLong thread;
        std::int32_t lastTopBci = -1;
        CallSiteId last;
    };
    /// A bytecode of a method, whose size tells most overloads apart.
    using Place = std::tuple<MethodId, std::int32_t, std::int32_t>;

    void settleCompilers();
    Owner* ownerOf(std::span<const Entry> entries, Owner* previous, const Run& run);
    Owner* likeliestC2Owner(std::span<const Entry> entries, const Run& run);
    int agreement(const Place& place, MethodId callee, const Run& run) const;
    void place(const Entry& entry, Owner& owner, Run& run);
    CallSiteId parentOf(const Entry& entry, const Owner& owner, const Run& run) const;

    std::vector<Entry> m_block;
    std::deque<Owner> m_c1; ///< the latest first
    std::deque<Owner> m_c2;
    absl::flat_hash_map<std::int64_t, Owner> m_byThread;
    absl::flat_hash_map<Place, StringId> m_calleeNames;
    Compiler m_lastBegun = Compiler::Unknown;
    std::int64_t m_ownerless = 0;
};

} // namespace jitlens
