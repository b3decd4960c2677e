#include "analysis/common/places.h"
#include "analysis/deopts/deopts.h"
#include "analysis/findings/findings.h"
#include "analysis/inlining/inlining.h"

#include <jitlens/model/trap_reasons.h>

#include <absl/strings/str_format.h>

#include <map>
#include <set>

namespace jitlens {
namespace {

/// Until then, traps in the JDK's own code are its start-up.
constexpr Millis startUpTime{10'000};
/// The JVM acts on a trap within a few firings, so this many at one site means that it has stopped acting.
constexpr std::size_t stormOfTraps = 200;

/// The traps in one method's own bytecode.
struct TrappingMethod {
    std::vector<const TrapSite*> sites;
    std::int32_t traps = 0;
    std::int32_t invalidated = 0;
    MaybeMillis recompileTime;
    MaybeMillis first;
    MaybeMillis last;
    bool inferred = false;
};

std::map<MethodId, TrappingMethod> trappingMethods(const Run& run, const std::vector<TrapSite>& sites) {
    std::map<MethodId, TrappingMethod> methods;
    for (const TrapSite& site : sites) {
        TrappingMethod& method = methods[run.traps[site.leading()].method];
        method.sites.push_back(&site);
        method.traps += static_cast<std::int32_t>(site.traps.size());
        method.invalidated += site.invalidated();
        method.recompileTime += site.recompileTime;
        for (const TrapId id : site.invalidating) {
            const Trap& trap = run.traps[id];
            method.first = method.first ? std::min(method.first, trap.at) : trap.at;
            method.last = std::max(method.last, trap.at);
            method.inferred |= trap.invalidation && run.invalidations[trap.invalidation].inferred;
        }
    }
    return methods;
}

std::string_view adviceForTraps(TrapKind kind, bool atManySites) {
    switch (kind) {
    case TrapKind::Branch:
        return atManySites ? "Each branch that is first taken after compilation throws the code away. If the pauses or "
                             "the slow spells matter, warm up with input that takes these branches, or move the cases "
                             "into methods of their own, so that less is recompiled each time."
                           : "Each compilation that holds this branch, inlined copies included, is thrown away when it "
                             "first takes it. If that matters, take the branch during warm-up.";
    case TrapKind::Type:
        return "New classes reach this code after it was compiled for the earlier ones. If that matters, let warm-up "
               "see every class that it will meet, or give the new classes a call site of their own.";
    case TrapKind::Null:
        return "Null reaches code that had never seen it. Test for it explicitly if it is expected, and let warm-up "
               "see that case.";
    case TrapKind::Exception:
        return "An exception is thrown from compiled code that had never seen one. Test for the case instead of "
               "catching it.";
    case TrapKind::Loop:
        return "Checks that were moved in front of a loop fail once the data changes. Each recompile gives up one such "
               "check; if that matters, warm up with the kinds of data and the loop bounds that come later.";
    case TrapKind::Loading:
        return "The code was compiled before classes that it uses were loaded or initialised. Initialise them before "
               "the code gets hot.";
    case TrapKind::Other: break;
    }
    return "Look at what the bytecode at this site assumes, and whether the program's behaviour changes there.";
}

/// The sites with the reason that invalidated the most code, the worst first.
std::vector<const TrapSite*> sitesOfMainReason(const Run& run, std::vector<const TrapSite*> sites) {
    std::map<StringId, std::int32_t> byReason;
    for (const TrapSite* site : sites) {
        byReason[run.traps[site->leading()].reason] += site->invalidated();
    }
    std::ranges::stable_sort(sites, std::greater(), [&](const TrapSite* site) {
        return std::pair(byReason[run.traps[site->leading()].reason], site->invalidated());
    });
    const StringId reason = run.traps[sites.front()->leading()].reason;
    std::erase_if(sites, [&](const TrapSite* site) {
        return site->invalidated() == 0 || run.traps[site->leading()].reason != reason;
    });
    return sites;
}

std::string bciList(const Run& run, const std::vector<const TrapSite*>& sites) {
    constexpr std::size_t mostListed = 6;
    std::set<std::int32_t> bcis;
    for (const TrapSite* site : sites) {
        if (const MaybeInt bci = run.traps[site->leading()].bci) {
            bcis.insert(*bci);
        }
    }
    if (bcis.size() > mostListed) {
        return absl::StrFormat(" at %d bcis, most at %d", bcis.size(),
                               run.traps[sites.front()->leading()].bci.valueOr(*bcis.begin()));
    }
    std::string text;
    for (const std::int32_t bci : bcis) {
        absl::StrAppendFormat(&text, "%s%d", text.empty() ? " at bci " : ", ", bci);
    }
    return text;
}

Finding findingAtTrap(const Run& run, std::string_view kind, TrapId trap) {
    return {.kind = kind,
            .gravity = Gravity::Deoptimising,
            .method = run.traps[trap].method,
            .bci = run.traps[trap].bci,
            .place = inCode(Place::of(run, trap))};
}

Finding deoptFinding(const Inquiry& inquiry, const TrappingMethod& method) {
    const Run& run = inquiry.run;
    const std::vector<const TrapSite*> main = sitesOfMainReason(run, method.sites);
    const std::string_view reason = run.strings[run.traps[main.front()->leading()].reason];
    std::int32_t byMain = 0;
    for (const TrapSite* site : main) {
        byMain += site->invalidated();
    }
    Finding finding = findingAtTrap(run, "keeps-deoptimising", main.front()->leading());
    finding.cost = method.recompileTime ? (*method.recompileTime).count() : method.invalidated;
    finding.recompileTime = method.recompileTime;
    finding.title = absl::StrFormat("%s keeps deoptimising", inquiry.names.brief(finding.method));
    finding.evidence = absl::StrFormat("Its %s invalidated %s", formatCount(method.traps, "trap"),
                                       formatCount(method.invalidated, "compilation"));
    if (method.first && method.last) {
        absl::StrAppendFormat(&finding.evidence, " between %s and %s", timeText(*method.first), timeText(*method.last));
    }
    if (method.recompileTime) {
        absl::StrAppendFormat(&finding.evidence, "; recompiling them took %s", timeText(*method.recompileTime));
    }
    absl::StrAppendFormat(&finding.evidence, "%s. %s by %s%s. %s",
                          !run.records(Recorded::Invalidations)     ? " (inferred from the traps' actions)"
                          : method.inferred || method.recompileTime ? " (inferred from the order of events)"
                                                                    : "",
                          byMain == method.invalidated ? "All" : std::to_string(byMain), reason, bciList(run, main),
                          explainTrap(reason));
    finding.evidence.erase(finding.evidence.find_last_not_of(' ') + 1);
    finding.advice = adviceForTraps(trapKind(reason), main.size() > 2);
    return finding;
}

Finding stormFinding(const Inquiry& inquiry, const TrapSite& site) {
    const Run& run = inquiry.run;
    const Trap& trap = run.traps[site.leading()];
    Finding finding = findingAtTrap(run, "trap-storm", site.leading());
    finding.cost = static_cast<double>(site.traps.size());
    finding.title = absl::StrFormat("%s traps again and again", siteName(run, trap.method, trap.bci));
    finding.evidence = absl::StrFormat("%s fired %s with action %s. Each time, the call finishes in the interpreter.",
                                       run.strings[trap.reason], formatCount(std::ssize(site.traps), "time"),
                                       run.strings[trap.action]);
    finding.advice = "The JVM is not recompiling this code to handle the case. Move the case into a method of its "
                     "own, or make it occur during warm-up, so that the first compilation includes it.";
    return finding;
}

std::string_view exceptionOfCheck(std::string_view check) {
    // Not the type checks: those also trap when a profiled guess fails, with no exception.
    return check == "null_check"    ? "NullPointerException"
           : check == "range_check" ? "ArrayIndexOutOfBoundsException"
           : check == "div0_check"  ? "ArithmeticException"
                                    : "";
}

} // namespace

void findRepeatedDeopts(Inquiry& inquiry) {
    const std::vector<TrapSite> sites = trapSites(inquiry.run, inquiry.query);
    for (const auto& [id, method] : trappingMethods(inquiry.run, sites)) {
        const bool isStartUp = inquiry.isPlatform(id) && method.last < MaybeMillis(startUpTime);
        if (id && keepsDeoptimising(method.invalidated) && !isStartUp) {
            inquiry.findings.push_back(deoptFinding(inquiry, method));
        }
        for (const TrapSite* site : method.sites) {
            if (id && site->traps.size() >= stormOfTraps * static_cast<std::size_t>(std::max(site->invalidated(), 1))) {
                inquiry.findings.push_back(stormFinding(inquiry, *site));
            }
        }
    }
}

void findHotThrows(Inquiry& inquiry) {
    const Run& run = inquiry.run;
    for (const AnnotationTally& tally : tallyAnnotations(run, inquiry.query, {AnnotationKind::HotThrow})) {
        const Annotation& check = run.annotations[tally.latest];
        const std::string_view exception = exceptionOfCheck(run.strings[check.text]);
        // In a method with a handler, one failed check makes C2 treat all of its kind as hot.
        const std::int32_t traps = run.index<FailedChecks>().at(check);
        if (exception.empty() || traps == 0 || !check.method || inquiry.isPlatform(check.method)) {
            continue;
        }
        Finding finding{.kind = "hot-throw", .method = check.method, .bci = check.bci, .place = placeOf(run, check)};
        finding.cost = hotCallCount; // How often it throws is not logged.
        finding.title =
            absl::StrFormat("%s is compiled to throw %s", siteName(run, check.method, check.bci), exception);
        finding.evidence =
            absl::StrFormat("Its %s trapped %s, so C2 built the throw into %s%s. How often it throws is not logged.",
                            run.strings[check.text], traps == 1 ? "once" : formatCount(traps, "time"),
                            formatCount(tally.compilations, "compilation"),
                            check.detail ? ", using one preallocated exception with no stack trace" : "");
        finding.advice = "If the exception steers normal control flow, test for the case instead.";
        finding.advice +=
            check.detail ? " If it is a bug, -XX:-OmitStackTraceInFastThrow brings its stack trace back." : "";
        inquiry.findings.push_back(std::move(finding));
    }
}

} // namespace jitlens
