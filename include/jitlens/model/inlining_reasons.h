#pragma once

#include <jitlens/model/run.h>

// What the compilers' words for an inlining decision mean, and which calls matter.
namespace jitlens {

/// The sort of limit behind a refusal.
enum class LimitKind : std::uint8_t {
    None,
    CalleeSize,
    CompiledSize, ///< of the callee's existing machine code, so it depends on the order of compilation
    Budget,       ///< the size of the whole compilation so far
    Depth,
    Recursion,
    Frequency,
};

struct InliningReason {
    std::string_view text;    ///< the log's words, without the figures of one call
    std::string_view meaning; ///< a sentence; empty for words that are not known
    std::string_view flag;    ///< the flag that governs it, if one does
    LimitKind limit = LimitKind::None;

    bool isSize() const {
        return limit == LimitKind::CalleeSize || limit == LimitKind::CompiledSize || limit == LimitKind::Budget;
    }
    bool isDepth() const { return limit == LimitKind::Depth || limit == LimitKind::Recursion; }
};

/// The result may point into `text`.
InliningReason inliningReason(std::string_view text, Compiler compiler);
/// The reason of one call. A virtual call for which the log gives none reads "virtual call".
InliningReason inliningReason(const Run& run, CallSiteId site);

/// The longest of C1's and C2's reasons with which the text starts; empty if there is none.
std::string_view hotspotReasonAt(std::string_view text);

/// A compiler's limit as it stood in one run.
struct VmLimit {
    std::string_view flag; ///< as this run's JDK names it
    Maybe<double> value;   ///< none if it was not given and the default is not known
    Maybe<double> byDefault;
    std::string_view unit; ///< "bytes", "nodes", "levels"
    bool given = false;    ///< on the command line
    bool settable = true;  ///< a product JVM takes the flag
    bool graal = false;    ///< a system property, where the others are -XX flags
    bool commandLineKnown = true;

    /// "FreqInlineSize = 325 bytes (default)", "FreqInlineSize = 200 bytes (set; the default is 325)".
    std::string text() const;
    /// "-XX:FreqInlineSize=420"
    std::string option(const Run& run, std::int64_t newValue) const;
};

/// By the flag's name in the newest JDK. Defaults are those of 64-bit server JVMs in their latest updates.
VmLimit vmLimit(const Run& run, std::string_view flag);

/// The meaning of a reason and this run's value of its limit. Empty if the words are not known.
std::string explainReason(const Run& run, const InliningReason& reason);
/// The same for one call, with its own size or depth. Never empty.
std::string explainCall(const Run& run, CallSiteId site);

/// A call is hot from this count in its profile.
inline constexpr std::int32_t hotCallCount = 5000;
/// A call is megamorphic if its two recorded receivers take less than this share of it.
inline constexpr double megamorphicShare = 0.9;

/// Whether C2 or Graal made it.
bool isOptimising(const Compilation& compilation);
/// The profile's count for the call, or else for its receivers.
MaybeInt callCount(const Run& run, const CallSite& site);
/// By its count. In a log without counts, by what the compiler says of it: C2 calls it hot, or Graal expects it at
/// least once for each entry into the compiled method.
bool isHot(const Run& run, const CallSite& site);
bool isMegamorphic(const ReceiverProfile& profile);
/// A call that stayed virtual and has a megamorphic profile.
bool isMegamorphic(const Run& run, const CallSite& site);

} // namespace jitlens
