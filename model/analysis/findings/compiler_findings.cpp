#include "analysis/common/selection.h"
#include "analysis/deopts/deopts.h"
#include "analysis/findings/findings.h"
#include "analysis/growth/growth.h"

#include <jitlens/model/inlining_reasons.h>
#include <jitlens/model/vm_flags.h>

#include <absl/strings/str_format.h>

#include <map>

namespace jitlens {
namespace {

/// A graph has blown up if it is huge, or if it is large and many times its size after parsing.
constexpr std::int32_t hugeGraph = 40'000;
constexpr std::int32_t largeGraph = 15'000;
constexpr std::int64_t blowUpFactor = 4;

/// The queue is too long if this many compilations waited this long. Shorter waits are usual during warm-up.
constexpr std::size_t manyWaits = 10;
constexpr Millis longWait{5'000};

/// A method that did not get the code that the JVM wanted for it.
struct Unfinished {
    CompilationId failed; ///< the last
    std::int32_t failures = 0;
    const BarredMethod* bar = nullptr;
};

std::string failureAdvice(const Run& run, FailureKind kind, bool byC2) {
    switch (kind) {
    case FailureKind::TooLarge: {
        const VmLimit limit = vmLimit(run, "MaxNodeLimit");
        if (byC2 && limit.given && limit.value < limit.byDefault) {
            return absl::StrFormat("This run lowers the limit: %s. Remove the flag.", limit.text());
        }
        return "Split the method, or keep its largest callees out of it with -XX:CompileCommand=dontinline." +
               (byC2 ? " The limit is " + limit.text() + "." : "");
    }
    case FailureKind::Excluded: return "Check that the compile command or directive that excludes it is still wanted.";
    case FailureKind::TooManyRecompiles:
        return "Remove the cause of its traps: the JVM gave up after too many recompiles.";
    default:
        return "If a profiler puts time in this method, simplify or split it. A failure that remains on the latest "
               "update of the JDK is worth a bug report.";
    }
}

Finding failureFinding(const Inquiry& inquiry, MethodId method, const Unfinished& story) {
    const Run& run = inquiry.run;
    const std::string_view name = inquiry.names.brief(method);
    Finding finding{.kind = story.failed ? "failed-compilation" : "barred-method",
                    .gravity = Gravity::NoCode,
                    .method = method,
                    .place = story.failed ? Place::of(run, story.failed) : Place::of(run, method)};
    const Compilation failed = story.failed ? run.compilations[story.failed] : Compilation();
    const std::string_view reason = run.strings[story.failed ? failed.failure : story.bar->reason];
    const std::string quoted = reason.empty() ? "" : absl::StrFormat(": \"%s\"", reason);
    if (story.failed) {
        const std::string_view compiler = failed.compiler == Compiler::Unknown ? "The JIT" : nameOf(failed.compiler);
        finding.cost = failed.invocations.valueOr(0) + static_cast<double>(failed.backedges.valueOr(0));
        finding.title = absl::StrFormat("%s could not compile %s%s", compiler, failed.osr ? "a loop of " : "", name);
        finding.evidence = absl::StrFormat("%s failed%s. ", formatCount(story.failures, "compilation"), quoted);
    } else {
        finding.title = absl::StrFormat("%s is barred from compilation", name);
    }
    if (story.bar == nullptr) {
        finding.evidence += "It got no code of that tier afterwards.";
    } else {
        const Tier tier = story.bar->tier;
        absl::StrAppendFormat(&finding.evidence, "The JVM barred %s from %s%s%s, so it stays in slower code.",
                              story.bar->osr ? "its loops" : "it",
                              tier == Tier::Unknown ? "every tier" : absl::StrFormat("tier %d", static_cast<int>(tier)),
                              story.bar->at ? " at " + timeText(*story.bar->at) : "", story.failed ? "" : quoted);
    }
    finding.advice = failureAdvice(run, failureKind(reason), failed.compiler == Compiler::C2);
    return finding;
}

std::optional<Finding> blowUpOf(const Inquiry& inquiry, CompilationId id) {
    const Run& run = inquiry.run;
    const Compilation& compilation = run.compilations[id];
    const std::vector<GrowthStep> steps = growthSteps(run, compilation);
    const auto parsed = std::ranges::find_if(compilation.phases, [&run](PhaseId phase) {
        return run.strings[run.phases[phase].name] == "parse" && run.phases[phase].endLive;
    });
    const std::int32_t peak = *compilation.peakNodes;
    const std::int32_t start = parsed != compilation.phases.end() ? *run.phases[*parsed].endLive : peak;
    if (steps.empty() || (peak < hugeGraph && peak < blowUpFactor * start)) {
        return std::nullopt;
    }
    const GrowthStep& worst =
        *std::ranges::max_element(steps, {}, [](const GrowthStep& step) { return step.change().valueOr(step.after); });
    Finding finding{.kind = "graph-blow-up",
                    .gravity = Gravity::CompileCost,
                    .cost = static_cast<double>(peak),
                    .method = compilation.method,
                    .place = Place::of(run, id)};
    finding.title = absl::StrFormat("The graph of %s blows up", inquiry.names.brief(compilation.method));
    finding.evidence =
        absl::StrFormat("It reached %s%s. The largest step is %s, with %s more.", formatCount(peak, "live node"),
                        start < peak ? ", from " + formatQuantity(start, Unit::Count) + " after parsing" : "",
                        stepName(run, worst), formatQuantity(worst.change().valueOr(worst.after), Unit::Count));
    if (compilation.duration) {
        absl::StrAppendFormat(&finding.evidence, " The compilation took %s.", timeText(*compilation.duration));
    }
    finding.advice = "This costs compile time and memory, and holds up the queue; a larger graph can fail. If warm-up "
                     "matters, move the method's inner loops or its largest inlined callees into methods that are "
                     "compiled by themselves.";
    return finding;
}

} // namespace

void findFailures(Inquiry& inquiry) {
    const Run& run = inquiry.run;
    std::map<MethodId, Unfinished> methods;
    for (const CompilationId id : selectCompilations(run, inquiry.query)) {
        const Compilation& each = run.compilations[id];
        if (each.outcome != Outcome::Failed || !each.method) {
            continue;
        }
        const FailureKind kind = failureKind(run.strings[each.failure]);
        if (kind != FailureKind::Transient && kind != FailureKind::CodeCache &&
            !compiledAfter(run, each.method, each.osr, each.tier, each.start)) {
            Unfinished& story = methods[each.method];
            story = {id, story.failures + 1};
        }
    }
    for (const BarredMethod* bar : selectBars(run, inquiry.query)) {
        if (bar->method && !inquiry.isPlatform(bar->method) &&
            !compiledAfter(run, bar->method, bar->osr, bar->tier, bar->at)) {
            methods.try_emplace(bar->method);
        }
    }
    for (const BarredMethod& bar : run.barredMethods) {
        if (const auto story = methods.find(bar.method); story != methods.end()) {
            story->second.bar = &bar;
        }
    }
    for (const auto& [method, story] : methods) {
        inquiry.findings.push_back(failureFinding(inquiry, method, story));
    }
}

void findGraphBlowUps(Inquiry& inquiry) {
    std::map<MethodId, Finding> worst;
    for (const CompilationId id : selectCompilations(inquiry.run, inquiry.query)) {
        const Compilation& each = inquiry.run.compilations[id];
        if (each.peakNodes.valueOr(0) < largeGraph || !each.method || each.outcome == Outcome::Failed ||
            (inquiry.isPlatform(each.method) && *each.peakNodes < hugeGraph)) {
            continue;
        }
        if (std::optional<Finding> finding = blowUpOf(inquiry, id);
            finding && finding->cost > worst[each.method].cost) {
            worst[each.method] = std::move(*finding);
        }
    }
    for (auto& entry : worst) {
        inquiry.findings.push_back(std::move(entry.second));
    }
}

void findFullCodeCache(Inquiry& inquiry) {
    const Run& run = inquiry.run;
    const FilterMatcher matcher(run, {.time = inquiry.query.filter.time});
    std::vector<MaybeMillis> moments;
    for (const CodeCacheReading& reading : run.codeCache) {
        if (reading.full && matcher.matches(reading.at)) {
            moments.push_back(reading.at);
        }
    }
    std::int64_t failures = 0;
    for (const Compilation& each : run.compilations) {
        if (each.outcome == Outcome::Failed && failureKind(run.strings[each.failure]) == FailureKind::CodeCache &&
            matcher.matches(each)) {
            ++failures;
            moments.resize(std::max<std::size_t>(moments.size(), 1), std::max(each.start, each.end()));
        }
    }
    if (moments.empty() || namesMethods(inquiry.query)) {
        return;
    }
    Finding finding{.kind = "code-cache-full",
                    .gravity = Gravity::CodeCache,
                    .place = {.run = &run, .topic = Topic::Timeline},
                    .title = "The code cache filled up"};
    const VmLimit limit = vmLimit(run, "ReservedCodeCacheSize");
    finding.evidence = absl::StrFormat(
        "It was full%s%s, with %s.", moments.front() ? " at " + timeText(*moments.front()) : "",
        moments.size() > 1 ? " and " + formatCount(std::ssize(moments) - 1, "more time") : "", limit.text());
    if (failures > 0) {
        absl::StrAppendFormat(&finding.evidence, " %s failed for lack of room.", formatCount(failures, "compilation"));
    }
    if (moments.back() && run.records(Recorded::Compilations)) {
        const auto later = std::ranges::count_if(run.compilations, [&](const Compilation& each) {
            return each.outcome == Outcome::Installed && each.start > moments.back();
        });
        finding.evidence += later == 0 ? " Nothing was compiled afterwards."
                                       : " " + formatCount(later, "compilation") + " began and succeeded afterwards.";
    }
    finding.advice = "While it is full, new hot code stays in the interpreter. ";
    if (limit.given && limit.value < limit.byDefault) {
        finding.advice += "Raise -XX:ReservedCodeCacheSize, or remove it to get the default.";
    } else {
        constexpr double mostMegabytes = 2048;
        absl::StrAppendFormat(&finding.advice, "Give it more room, as with -XX:ReservedCodeCacheSize=%.0fm.",
                              std::min(2 * limit.value.valueOr(240 << 20) / (1 << 20), mostMegabytes));
    }
    if (flagValue(run, "UseCodeCacheFlushing") == "false") {
        finding.advice += " Remove -XX:-UseCodeCacheFlushing, so that cold code can be dropped.";
    }
    inquiry.findings.push_back(std::move(finding));
}

void findQueueWaits(Inquiry& inquiry) {
    const Run& run = inquiry.run;
    if (namesMethods(inquiry.query)) {
        return;
    }
    std::map<Compiler, std::vector<CompilationId>> delayed;
    for (const CompilationId id : selectCompilations(run, inquiry.query)) {
        if (const Compilation& each = run.compilations[id]; each.began() && each.queueWait() >= MaybeMillis(longWait)) {
            delayed[each.compiler].push_back(id);
        }
    }
    for (const auto& [compiler, ids] : delayed) {
        if (ids.size() < manyWaits) {
            continue;
        }
        const Compilation& longest = run.compilations[*std::ranges::max_element(
            ids, {}, [&run](CompilationId id) { return run.compilations[id].queueWait(); })];
        inquiry.findings.push_back(
            {.kind = "queue-wait",
             .gravity = Gravity::WholeRun,
             .cost = (*longest.queueWait()).count(),
             .place = {.run = &run, .topic = Topic::Timeline},
             .title = absl::StrFormat("Methods wait long for %s",
                                      compiler == Compiler::Unknown ? "the compiler" : nameOf(compiler)),
             .evidence = absl::StrFormat("%s waited %s or more in the queue. The longest wait was %s, for %s.",
                                         formatCount(std::ssize(ids), "compilation"), timeText(longWait),
                                         timeText(*longest.queueWait()), inquiry.names.brief(longest.method)),
             .advice = "They run in slower code meanwhile. If warm-up matters, give the JVM more CPU or, where cores "
                       "are idle, more compiler threads with -XX:CICompilerCount. The timeline shows what kept the "
                       "threads busy."});
    }
}

} // namespace jitlens
