#pragma once

#include "readers/hotspot_text/printed_calls.h"

#include <deque>

namespace jitlens {

/// A line of a printed tree, and once it has an owner a node. It is kept small: there are millions.
struct PrintedSite {
    Id<PrintedCall> call;
    ProfileId profile;
    CompilationId compilation;
    Id<PrintedSite> parent;
    std::int32_t bci = 0;
    std::int32_t bodyBytes = 0; ///< 0 unless it was inlined
    std::uint16_t level = 0;    ///< 0 for a call in the compiled method
    Compiler compiler = Compiler::Unknown;
    bool ownerGuessed = true;
};

/// Gives printed inlining lines to compilations. The lines name none, and several compilers print at once, so the owner
/// is a guess unless -Xlog names the thread. It goes by the compiler's wording, by which method is long enough for the
/// bcis, and by the calls that earlier trees showed at them. It keeps no reference to the run, which grows meanwhile.
class TreePlacer {
public:
    using Site = PrintedSite;
    struct Owner {
        CompilationId compilation;
        MethodId method;
        Compiler compiler = Compiler::Unknown;
        std::int32_t bytes = 0;
        MaybeLong thread; ///< may also be a process id
        std::int32_t lastTopBci = -1;
        Id<Site> last;
    };

    /// Of the lines that are weighed to choose an owner, or searched for a profile's call.
    static constexpr std::size_t linesLookedAt = 256;

    /// Copies what it needs of the calls that are new.
    void learn(const Rows<PrintedCall>& calls, const Rows<Method>& methods);
    void begin(const Owner& owner);
    /// False if the thread is not known to be compiling.
    bool placeByThread(const Site& line, std::int64_t thread);
    /// Lines that were printed with no other kind between them.
    void placeBlock(std::span<Site> block);

    Rows<Site>& sites() { return m_sites; }
    std::int64_t ownerlessLines() const { return m_ownerless; }

private:
    struct Call {
        MethodId callee;
        StringId calleeName;
        Verdict verdict = Verdict::Refused;

        bool operator==(const Call&) const = default;
    };
    struct Position {
        Owner* owner = nullptr;
        Id<Site> parent;
        bool guessed = true;
    };
    using Bytecode = std::pair<MethodId, std::int32_t>;

    const Call& callOf(const Site& line) const { return m_calls[line.call.index()]; }
    void settleCompilers(std::span<Site> block) const;
    Position positionOf(std::span<const Site> lines, Owner* previous);
    Owner* likeliestC2Owner(std::span<const Site> lines);
    int agreement(MethodId method, const Site& line) const;
    Id<Site> ancestorAt(std::size_t level, Id<Site> site) const;
    Id<Site> parentOf(const Site& line, const Owner& owner) const;
    Id<Site> chooseBody(const Site& line, const Owner& owner, Id<Site> latest) const;
    void place(const Site& line, const Position& position);

    std::vector<Call> m_calls;
    Rows<Site> m_sites;
    std::deque<Owner> m_c1; ///< the latest first
    std::deque<Owner> m_c2;
    absl::flat_hash_map<std::int64_t, Owner> m_byThread;
    absl::flat_hash_map<Bytecode, StringId> m_calleeNames;
    Compiler m_lastBegun = Compiler::Unknown;
    std::int64_t m_ownerless = 0;
};

} // namespace jitlens
