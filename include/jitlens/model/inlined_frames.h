#pragma once

#include <jitlens/model/run.h>

#include <map>

namespace jitlens {

/// A bytecode of the compiled method (no frame) or of a body inlined into it.
struct CodePosition {
    CallSiteId frame;
    MaybeInt bci;

    auto operator<=>(const CodePosition&) const = default;
};

/// The bodies inlined into one compilation. A compiler may parse one call twice, as in a peeled loop, and neither traps
/// nor machine code say which copy they mean. So all copies are one frame here, named by the first of their sites.
class InlinedFrames {
public:
    InlinedFrames(const Run& run, CompilationId compilation);

    /// The frame of an inlined call's body; none for any other site.
    CallSiteId frameOf(CallSiteId site) const;
    MethodId methodOf(CallSiteId frame) const;
    /// The call that a frame was inlined at.
    CodePosition callOf(CallSiteId frame) const;
    /// The frames inlined at a position: two for a call with two receivers.
    std::span<const CallSiteId> inlinedAt(const CodePosition& position) const;
    /// The frames from the compiled method, which is left out, down to this one.
    std::vector<CallSiteId> pathTo(CallSiteId frame) const;
    /// The bytecode of `frame` that holds the position, itself or through inlined calls; none if it lies elsewhere.
    MaybeInt bciIn(CallSiteId frame, CodePosition position) const;
    /// The same bytecode in this compilation as a position of another compilation of the method, or else the call
    /// that was not inlined here.
    CodePosition counterpartOf(const InlinedFrames& other, const CodePosition& position) const;

private:
    const Run* m_run;
    MethodId m_method;
    IdRange<CallSite> m_sites;
    std::vector<CallSiteId> m_frames; ///< for each site
    std::map<CodePosition, std::vector<CallSiteId>> m_inlined;
};

} // namespace jitlens
