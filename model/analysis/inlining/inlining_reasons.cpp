#include <jitlens/model/inlining_reasons.h>

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_format.h>

#include <array>

namespace jitlens {
namespace {

using enum LimitKind;

constexpr auto c2Reasons = std::to_array<InliningReason>({
    {"hot method too big", "The call is frequent, but the callee has more bytecode than a frequent call may inline.",
     "FreqInlineSize", CalleeSize},
    {"too big", "C2 does not count the call as frequent, and at such a call it inlines only small methods.",
     "MaxInlineSize", CalleeSize},
    {"already compiled into a big method",
     "The callee already has machine code of its own, and that is larger than the limit.", "InlineSmallCode",
     CompiledSize},
    {"already compiled into a medium method",
     "The call is not frequent, and the callee already has machine code larger than a quarter of the limit.",
     "InlineSmallCode", CompiledSize},
    {"size > DesiredMethodLimit", "This compilation has already inlined as much bytecode as one may.",
     "DesiredMethodLimit", Budget},
    {"NodeCountInliningCutoff", "The graph of this compilation already has too many nodes to inline more.",
     "NodeCountInliningCutoff", Budget},
    {"live nodes > LiveNodeCountInliningCutoff", "The graph has too many live nodes to inline a postponed call.",
     "LiveNodeCountInliningCutoff", Budget},
    {"inlining too deep", "The call lies under too many levels of inlined calls.", "MaxInlineLevel", Depth},
    {"MaxForceInlineLevel", "The call lies too deep even for forced inlining.", "MaxForceInlineLevel", Depth},
    {"recursive inlining is too deep", "The callee is recursive, and was already inlined into itself.",
     "MaxRecursiveInlineLevel", Recursion},
    {"executed < MinInliningThreshold times", "The callee had run too few times to be worth inlining.",
     "MinInliningThreshold", Frequency},
    {"low call site frequency", "The call runs in too small a share of its caller's invocations.",
     "MinInlineFrequencyRatio", Frequency},
    {"too cold to inline", "The call ran too seldom to be worth inlining.", {}, Frequency},
    {"never executed", "The callee had never run.", {}, Frequency},
    {"call site not reached", "The profile shows that this call had never run.", {}, Frequency},
    {"virtual call",
     "The call has several possible targets and no receiver class dominates its profile, so it goes through a table.",
     "TypeProfileMajorReceiverPercent"},
    {"exception method", "Methods of exception classes are not inlined into ordinary code."},
    {"unloaded signature classes", "A class in the callee's signature was not loaded yet."},
    {"failed initial checks", "The callee cannot be parsed here: it is native or abstract, its class is not "
                              "initialised, or the call was never resolved."},
    {"method holder not initialized", "The callee's class was not initialised yet."},
    {"not an accessor", "Inlining is switched off, except for plain getters."},
    {"not compilable (disabled)", "The callee is barred from this compiler."},
    {"not compilable (unbalanced monitors)", "The callee's locks and unlocks do not pair up."},
    {"not compilable (flow analysis failed)", "The compiler could not analyse the callee's control flow."},
    {"cannot be parsed", "The compiler cannot parse the callee's bytecode."},
    {"member_name not constant", "The method handle's target is not a constant, so the callee is not known."},
    {"inline (hot)", "The callee is within the size limit for a call of this frequency."},
    {"accessor", "The callee only reads a field."},
    {"many throws", "The callee often throws, and inlining it can turn a throw into a jump."},
    {"late inline succeeded", "The call was put off until after parsing, and inlined then."},
});

constexpr auto c1Reasons = std::to_array<InliningReason>({
    {"callee is too large", "C1 inlines only small methods, and its limit shrinks by a tenth with each level.",
     "C1MaxInlineSize", CalleeSize},
    {"callee uses too much stack", "The callee needs more stack slots and locals than C1 inlines.",
     "C1InlineStackLimit", CalleeSize},
    {"total inlining greater than DesiredMethodLimit",
     "This compilation has already inlined as much bytecode as one may.", "DesiredMethodLimit", Budget},
    {"inlining too deep", "The call lies under too many levels of inlined calls.", "C1MaxInlineLevel", Depth},
    {"recursive inlining too deep", "The callee is recursive, and was already inlined into itself.",
     "C1MaxRecursiveInlineLevel", Recursion},
    {"no static binding", "The call may have several targets, and C1 does not inline by receiver profile."},
    {"not inlineable", "The callee's class was not loaded or initialised yet, or the call was not linked."},
    {"inlining prohibited by policy",
     "The callee has optimised code for one of its loops, which profiled code would do better to call."},
    {"don't inline Throwable constructors", "C1 inlines an exception's constructor only into another exception."},
    {"callee's klass not linked yet", "The callee's class was not linked yet."},
    {"callee's klass not initialized yet", "The callee's class was not initialised yet."},
    {"callee is synchronized", "Synchronized methods are not inlined under -XX:-InlineSynchronizedMethods."},
    {"callee has exception handlers", "This JVM does not inline methods that catch exceptions."},
    {"callee's monitors do not match", "The callee's locks and unlocks do not pair up."},
    {"jsrs not handled properly by inliner yet", "The callee uses the old jsr bytecode."},
    {"mdo allocation failed", "There was no memory for the callee's profile."},
    {"intrinsic method inlining disabled", "The callee's intrinsic is switched off."},
    {"MemberName not constant", "The method handle's target is not a constant, so the callee is not known."},
    {"inline", "The callee is small and its target is known."},
    {"receiver is statically known", "The callee is small and its target is known."},
});

constexpr auto graalReasons = std::to_array<InliningReason>({
    {"relevance-based", "The callee's graph is compared with a limit that is scaled by how often the call runs.",
     "MaximumInliningSize", CalleeSize},
    {"callee invoke probability is too high",
     "The callee makes many calls of its own, so inlining it would add code and save little.", "LimitInlinedInvokes",
     CalleeSize},
    {"too large previous low-level graph", "The callee was compiled before, and its final graph was too large.",
     "SmallCompiledLowLevelGraphSize", CompiledSize},
    {"inlining is cut off by MaximumDesiredSize", "The graph of this compilation is too large to inline more.",
     "MaximumDesiredSize", Budget},
    {"it exceeds the maximum recursive inlining depth", "The callee is recursive, and was already inlined into itself.",
     "MaximumRecursiveInlining", Recursion},
    {"trivial", "The callee's graph is so small that it is always inlined.", "TrivialInliningSize"},
    {"bytecode parser did not replace invoke",
     "The parser left the call to the inliner, whose reason only -Dgraal.Log=InliningPhase:3 records."},
    {"inline method", "The callee is so small that the parser inlined it."},
    {"inlined by the bytecode parser", "The callee is so small that the parser inlined it."},
    {"inline everything", "Graal was told to inline every call."},
    {"forced inlining", "The callee is marked to be inlined always."},
    {"it is marked non-inlinable", "An annotation or a compile command forbids inlining the callee."},
    {"it is a non-intrinsic native method", "The callee is native, so it has no bytecode to inline."},
    {"it is an abstract method", "The callee is abstract, and no single implementation is known."},
    {"the method is not resolved", "The call was not resolved yet."},
    {"the method's class is not initialized", "The callee's class was not initialised yet."},
    {"the callee uses less optimistic optimizations than caller",
     "The callee has deoptimised too often to share its caller's assumptions."},
    {"no type profile exists", "The call is virtual and has no receiver profile."},
    {"no types in profile", "The call is virtual and its profile has seen no receiver."},
    {"no methods remaining after filtering less frequent methods",
     "The call has many targets, and none is frequent enough to be inlined."},
    {"receiver is null", "The receiver is always null here."},
});

constexpr auto commonReasons = std::to_array<InliningReason>({
    {"native method", "The callee is native, so it has no bytecode to inline."},
    {"abstract method", "The callee is abstract, and no single implementation is known."},
    {"receiver not constant", "The method handle is not a constant, so the callee is not known."},
    {"signatures mismatch", "The method handle's target does not fit the call's signature."},
    {"don't inline by annotation", "The JDK marks the callee @DontInline."},
    {"force inline by annotation", "The JDK marks the callee @ForceInline."},
    {"method changes current thread", "The callee switches virtual threads, which inlined code must not do."},
    {"disallowed by CompileCommand", "A compile command forbids inlining the callee."},
    {"disallowed by CompilerOracle", "A compile command forbids inlining the callee."},
    {"excluded by CompileCommand", "A compile command excludes the callee from compilation."},
    {"excluded by CompilerOracle", "A compile command excludes the callee from compilation."},
    {"force inline by CompileCommand", "A compile command asks for the callee to be inlined."},
    {"force inline by CompileOracle", "A compile command asks for the callee to be inlined."},
    {"force inline by CompilerOracle", "A compile command asks for the callee to be inlined."},
    {"disallowed by ciReplay", "The replayed compilation did not inline this call."},
    {"force inline by ciReplay", "The replayed compilation inlined this call."},
    {"intrinsic", "The compiler put its own implementation in place of the call."},
});

using ReasonsByText = absl::flat_hash_map<std::string_view, InliningReason>;

/// Where two compilers use the same words, the earlier list wins.
ReasonsByText byText(std::initializer_list<std::span<const InliningReason>> lists) {
    ReasonsByText reasons;
    for (const auto list : lists) {
        for (const InliningReason& reason : list) {
            reasons.try_emplace(reason.text, reason);
        }
    }
    return reasons;
}

std::string_view meaningOf(Verdict verdict) {
    switch (verdict) {
    case Verdict::Inlined: return "The callee's body was compiled into its caller.";
    case Verdict::Intrinsic: return "The compiler put its own implementation in place of the call.";
    case Verdict::Virtual: return "The call has several possible targets, so it goes through a table.";
    case Verdict::Postponed:
        return "The call was set aside to be inlined later, and then was optimised away or stayed a call.";
    case Verdict::Refused: break;
    }
    return "The callee was not inlined.";
}

} // namespace

InliningReason inliningReason(std::string_view text, Compiler compiler) {
    static const ReasonsByText c1First = byText({c1Reasons, c2Reasons, graalReasons, commonReasons});
    static const ReasonsByText c2First = byText({c2Reasons, c1Reasons, graalReasons, commonReasons});
    const ReasonsByText& known = compiler == Compiler::C1 ? c1First : c2First;

    for (const std::string_view prefix : {"failed to inline: ", "no, ", "yes, "}) {
        if (text.starts_with(prefix)) {
            text.remove_prefix(prefix.size());
        }
    }
    // Graal puts the figures of the call in brackets behind its words.
    const std::string_view words = text.substr(0, text.find(" ("));
    for (const std::string_view candidate : {text, words}) {
        if (const auto found = known.find(candidate); found != known.end()) {
            return found->second;
        }
    }
    return {.text = compiler == Compiler::Graal ? words : text};
}

InliningReason inliningReason(const Run& run, CallSiteId site) {
    const CallSite& call = run.callSites[site];
    const bool unexplained = call.verdict == Verdict::Virtual && !call.reason;
    return inliningReason(unexplained ? "virtual call" : run.strings[call.reason],
                          call.compilation ? run.compilations[call.compilation].compiler : Compiler::Unknown);
}

std::string_view hotspotReasonAt(std::string_view text) {
    std::string_view longest;
    for (const auto list :
         std::initializer_list<std::span<const InliningReason>>{c1Reasons, c2Reasons, commonReasons}) {
        for (const InliningReason& reason : list) {
            longest = reason.text.size() > longest.size() && text.starts_with(reason.text) ? reason.text : longest;
        }
    }
    return longest;
}

std::string explainReason(const Run& run, const InliningReason& reason) {
    if (reason.flag.empty()) {
        return std::string(reason.meaning);
    }
    return absl::StrFormat("%s Limit: %s.", reason.meaning, vmLimit(run, reason.flag).text());
}

std::string explainCall(const Run& run, CallSiteId site) {
    const CallSite& call = run.callSites[site];
    const InliningReason reason = inliningReason(run, site);
    if (reason.meaning.empty() || call.verdict == Verdict::Intrinsic || call.verdict == Verdict::Postponed) {
        return std::string(meaningOf(call.verdict));
    }
    std::string text = explainReason(run, reason);
    if (reason.limit == CalleeSize && call.calleeBytes) {
        absl::StrAppendFormat(&text, " The callee has %s of bytecode.", formatCount(*call.calleeBytes, "byte"));
    } else if (reason.limit == Depth) {
        absl::StrAppendFormat(&text, " This call lies under %d.", call.depth - 1);
    }
    return text;
}

} // namespace jitlens
