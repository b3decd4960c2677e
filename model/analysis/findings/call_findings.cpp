#include "analysis/common/places.h"
#include "analysis/findings/findings.h"
#include "analysis/inlining/inlining.h"

#include <absl/strings/str_format.h>

#include <cmath>
#include <map>
#include <set>

namespace jitlens {
namespace {

enum class CallTrouble : std::uint8_t { TooBig, TooDeep, OverBudget, Megamorphic };

/// The hot calls that share one cause.
struct CallCause {
    CallTally calls;
    std::set<std::pair<MethodId, MaybeInt>> sites;
};

/// The newest optimised code of each method and entry: a refusal that a later compilation took back is warm-up.
std::vector<CompilationId> settledCode(const Run& run, const DecisionFilter& filter) {
    std::map<std::tuple<MethodId, bool, MaybeInt>, CompilationId> newest;
    for (const CompilationId id : filter.compilations()) {
        if (const Compilation& each = run.compilations[id]; isOptimising(each) && !each.callSites.empty()) {
            newest[{each.method, each.osr, each.osrBci}] = id;
        }
    }
    std::vector<CompilationId> ids;
    std::ranges::transform(newest, std::back_inserter(ids), [](const auto& entry) { return entry.second; });
    std::ranges::sort(ids);
    return ids;
}

/// A profile belongs to the bytecode, so the count of a call in an inlined body covers all of that method's callers.
/// What holds for one compilation alone is weighed by the coldest call on the way down to it.
MaybeInt countOnPath(const Run& run, CallSiteId id) {
    MaybeInt lowest;
    for (; id; id = run.callSites[id].parent) {
        if (const MaybeInt count = callCount(run, run.callSites[id])) {
            lowest = std::min(lowest.valueOr(*count), *count);
        }
    }
    return lowest;
}

/// What is wrong, and the method and the bci that tell one cause from another.
using CauseKey = std::tuple<CallTrouble, MethodId, MaybeInt>;

std::optional<CauseKey> causeOf(const Inquiry& inquiry, CallSiteId id) {
    const Run& run = inquiry.run;
    const CallSite& site = run.callSites[id];
    const MethodId compiled = run.compilations[site.compilation].method;
    const bool callerIsOwn = !inquiry.isPlatform(site.caller ? site.caller : compiled);
    if (isMegamorphic(run, site)) {
        return callerIsOwn && site.caller ? std::optional(CauseKey(CallTrouble::Megamorphic, site.caller, site.bci))
                                          : std::nullopt;
    }
    if (site.verdict != Verdict::Refused || !site.callee) {
        return std::nullopt;
    }
    const bool involvesOwn = callerIsOwn || !inquiry.isPlatform(site.callee);
    const InliningReason reason = inliningReason(run, id);
    if (reason.flag.starts_with("C1")) {
        return std::nullopt; // A text log can put C1's lines under another compiler's heading.
    }
    if (reason.limit == LimitKind::CalleeSize && involvesOwn) {
        return CauseKey(CallTrouble::TooBig, site.callee, std::nullopt);
    }
    if (countOnPath(run, id).valueOr(hotCallCount) < hotCallCount) {
        return std::nullopt;
    }
    if (reason.limit == LimitKind::Depth && (involvesOwn || !inquiry.isPlatform(compiled))) {
        return CauseKey(CallTrouble::TooDeep, compiled, std::nullopt);
    }
    if (reason.limit == LimitKind::Budget && !inquiry.isPlatform(compiled)) {
        return CauseKey(CallTrouble::OverBudget, compiled, std::nullopt);
    }
    return std::nullopt;
}

std::string heatText(const Run& run, const CallCause& cause, std::string_view bound = {}) {
    const CallSite& site = run.callSites[cause.calls.hottest];
    const std::string where = siteName(run, site.caller, site.bci);
    if (!cause.calls.count) {
        return where + " (hot by the compiler's own account; the log has no counts)";
    }
    return absl::StrFormat("%s (%s%s in the profile at compile time)", where, bound,
                           formatCount(*cause.calls.count, "call"));
}

/// With its parameters where it is an overload of its caller.
std::string_view calleeName(const Inquiry& inquiry, const CallSite& site) {
    const MethodNames& names = inquiry.names;
    const bool overload = site.callee != site.caller && names.brief(site.callee) == names.brief(site.caller);
    return overload ? names.withoutPackage(site.callee) : names.brief(site.callee);
}

std::string sizeAdvice(const Inquiry& inquiry, const CallSite& site, const VmLimit& limit) {
    const Run& run = inquiry.run;
    if (limit.graal) {
        return absl::StrFormat("If a profiler puts time here, move the callee's rare paths into a method of their own. "
                               "Raising %s shows whether inlining pays, but affects every call.",
                               limit.flag);
    }
    const std::string trial =
        absl::StrFormat("%s shows whether inlining pays.", compileCommand(run, "inline", site.callee));
    const double bytes = site.calleeBytes.valueOr(0);
    if (limit.given && limit.byDefault && limit.value < limit.byDefault && bytes <= *limit.byDefault &&
        site.calleeBytes) {
        return absl::StrFormat(
            "This run lowers %s; the callee would fit the default. Remove the flag unless it is needed.", limit.flag);
    }
    if (inquiry.isPlatform(site.callee)) {
        return "The callee is the JDK's, so it cannot be split. If a profiler puts time here, " + trial;
    }
    if (limit.flag == "MaxInlineSize") {
        return "The call is on a minority of its caller's paths, so the small limit applies. That is usually right; "
               "if a profiler puts time here, " +
               trial;
    }
    if (limit.value && bytes > 2 * *limit.value) {
        return "A body this large rarely gains from inlining. If most calls take a short path through it, put that "
               "path in a small method that calls the rest.";
    }
    const std::string excess = limit.value && bytes > *limit.value
                                   ? "at least " + formatCount(std::llround(bytes - *limit.value), "byte") + " of "
                                   : "";
    return absl::StrFormat("Move %srarely run code into a method of its own, so that the rest fits. Before that, %s",
                           excess, trial);
}

void describeTooBig(const Inquiry& inquiry, const CallCause& cause, Finding& finding) {
    const Run& run = inquiry.run;
    const CallSite& site = run.callSites[cause.calls.hottest];
    const InliningReason reason = inliningReason(run, cause.calls.hottest);
    const VmLimit limit = vmLimit(run, reason.flag);
    finding.kind = "hot-call-too-big";
    finding.title = absl::StrFormat("%s is too big to inline", calleeName(inquiry, site));
    finding.evidence = absl::StrFormat(
        "Refused as \"%s\" at %s%s. %s limit is %s.", limit.graal ? run.strings[site.reason] : reason.text,
        heatText(run, cause),
        cause.sites.size() > 1 ? " and " + formatCount(std::ssize(cause.sites) - 1, "other hot site") : "",
        site.calleeBytes && !limit.graal ? "It has " + formatCount(*site.calleeBytes, "byte") + " of bytecode; the"
                                         : "The",
        limit.text());
    finding.advice = sizeAdvice(inquiry, site, limit);
}

void describeCutOff(const Inquiry& inquiry, const CallCause& cause, bool byDepth, Finding& finding) {
    const Run& run = inquiry.run;
    const CallSite& site = run.callSites[cause.calls.hottest];
    const std::string_view compiled = inquiry.names.brief(run.compilations[site.compilation].method);
    const InliningReason reason = inliningReason(run, cause.calls.hottest);
    const VmLimit limit = vmLimit(run, reason.flag);
    finding.kind = byDepth ? "hot-call-too-deep" : "inlining-budget";
    finding.title = byDepth ? absl::StrFormat("Hot calls under %s lie too deep to inline", compiled)
                            : absl::StrFormat("%s grew too large to inline its hot calls", compiled);
    finding.evidence =
        absl::StrFormat("%s refused as \"%s\"%s %s%s from %s. The limit is %s.",
                        formatCount(std::ssize(cause.sites), "hot call was", "hot calls were"), reason.text,
                        cause.sites.size() > 1 ? "; the hottest is to" : ": the one to", calleeName(inquiry, site),
                        byDepth ? absl::StrFormat(", under %d inlined calls,", site.depth - 1) : "",
                        heatText(run, cause, site.parent ? "each step down to it has at least " : ""), limit.text());
    if (!byDepth) {
        finding.advice = "Calls are inlined in bytecode order until the budget is spent, however hot the later ones "
                         "are. Split the method, or keep a large callee that gains little out of it with "
                         "-XX:CompileCommand=dontinline.";
    } else if (limit.settable && limit.value && *limit.value < 1e6) {
        finding.advice = absl::StrFormat("Take out layers that only pass the call on, or measure with %s.",
                                         limit.option(run, std::max<std::int64_t>(std::llround(*limit.value) + 5, 15)));
    } else {
        finding.advice = "Take out layers that only pass the call on.";
    }
}

void describeMegamorphic(const Inquiry& inquiry, const CallCause& cause, Finding& finding) {
    const Run& run = inquiry.run;
    const CallSite& site = run.callSites[cause.calls.hottest];
    const ReceiverProfile& profile = run.profiles[site.profile];
    const double first = static_cast<double>(*profile.firstCount) / *profile.count;
    const double second = static_cast<double>(*profile.secondCount) / *profile.count;
    finding.kind = "megamorphic-call";
    finding.title = absl::StrFormat("The call to %s in %s is megamorphic", inquiry.names.brief(site.callee),
                                    inquiry.names.brief(site.caller));
    finding.evidence =
        absl::StrFormat("Virtual at %s. Receivers: %s %s, %s %s, other classes %s.", heatText(run, cause),
                        briefClassName(run, profile.first), percentText(first), briefClassName(run, profile.second),
                        percentText(second), percentText(1 - first - second));
    finding.advice = "If a profiler puts time here, call the commonest class behind an instanceof test.";
    if (first + second < 0.5) {
        finding.advice += " It may be neither of these: the profile keeps the first two that it meets.";
    } else if (site.parent) {
        finding.advice += " Or copy the method for a caller with few classes: all share one profile.";
    }
}

} // namespace

void findHotCalls(Inquiry& inquiry) {
    const Run& run = inquiry.run;
    const DecisionFilter filter(run, inquiry.query);
    std::map<CauseKey, CallCause> causes;
    for (const CompilationId compilation : settledCode(run, filter)) {
        for (const CallSiteId id : run.compilations[compilation].callSites) {
            const CallSite& site = run.callSites[id];
            if (!staysACall(site.verdict) || !isHot(run, site) ||
                !filter.passes(compilation, site.caller, site.callee)) {
                continue;
            }
            if (const std::optional<CauseKey> key = causeOf(inquiry, id)) {
                CallCause& cause = causes[*key];
                const CallTrouble trouble = std::get<CallTrouble>(*key);
                const bool ofThisCode = trouble == CallTrouble::TooDeep || trouble == CallTrouble::OverBudget;
                cause.calls.add(id, ofThisCode ? countOnPath(run, id) : callCount(run, site));
                cause.sites.emplace(site.caller, site.bci);
            }
        }
    }
    for (const auto& [key, cause] : causes) {
        const CallSite& site = run.callSites[cause.calls.hottest];
        Finding finding{.cost = static_cast<double>(cause.calls.count.valueOr(cause.calls.decisions)),
                        .method = site.caller ? site.caller : run.compilations[site.compilation].method,
                        .bci = site.caller ? site.bci : std::nullopt,
                        .callee = site.callee,
                        .place = inCode(Place::of(run, cause.calls.hottest)),
                        .count = cause.calls.count};
        switch (std::get<CallTrouble>(key)) {
        case CallTrouble::TooBig: describeTooBig(inquiry, cause, finding); break;
        case CallTrouble::TooDeep: describeCutOff(inquiry, cause, true, finding); break;
        case CallTrouble::OverBudget: describeCutOff(inquiry, cause, false, finding); break;
        case CallTrouble::Megamorphic: describeMegamorphic(inquiry, cause, finding); break;
        }
        inquiry.findings.push_back(std::move(finding));
    }
}

} // namespace jitlens
