#pragma once

#include "readers/hotspot_text/known_calls.h"
#include "readers/hotspot_text/tree_store.h"

namespace jitlens {

/// The tree of a compilation that may still print lines.
class PrintedTree {
public:
    using Site = PrintedSite;
    /// Where a line goes; by default nowhere. Returning a std::optional of it would stall the processor in each line.
    struct Place {
        Id<Site> parent;
        MaybeInt level;

        explicit operator bool() const { return bool(level); }
    };

    explicit PrintedTree(KnownCalls& known) : m_known(known) {}

    void begin(CompilationId compilation, MethodId method, std::int32_t bytes);
    std::int32_t lastTopBci() const { return m_lastTopBci; }
    bool spans(const Site& line) const { return line.bci < m_bytes; }
    /// How well the line suits a body, by default the compiled method's, as `KnownCalls::agreement`.
    int agreement(const Site& line, Id<Site> body = {}) const {
        return m_known.agreement(body ? m_sites[body].callee : m_method, line.bci, line.callee);
    }
    /// Whether it has been given a call that its method is known to make. Before that, it holds at most strays.
    bool confirmed() const { return m_confirmed; }
    void confirm() { m_confirmed = true; }
    std::span<Site> sites() { return m_sites; }

    /// None if no body that is open at the line's level is long enough for its bci.
    Place placeByLevel(const Site& line) const;
    /// For a line whose indent is torn: the open body that is known to make its call, or else, if `mayGuess`, the
    /// deepest one that could.
    Place placeByCall(const Site& line, bool mayGuess) const;
    /// Without a place, the call is kept with no caller.
    void add(const Site& line, Place place, bool ownerGuessed);
    void moveTo(TreeStore& store);

private:
    Id<Site> lastUpTo(std::size_t level) const;
    Id<Site> chooseBody(const Site& line, Id<Site> latest) const;

    KnownCalls& m_known;
    CompilationId m_compilation;
    MethodId m_method;
    std::int32_t m_bytes = 0;
    std::int32_t m_lastTopBci = -1;
    bool m_ownerGuessed = false;
    bool m_confirmed = false;
    Rows<Site> m_sites;
};

} // namespace jitlens
