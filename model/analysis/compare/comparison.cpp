#include "analysis/common/not_recorded.h"
#include "analysis/compare/settings.h"

#include <jitlens/model/error.h>
#include <jitlens/model/totals.h>

#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

using compare::Sides;

Spread spreadOfTotal(std::span<const LabelledRun> runs, std::string_view key) {
    std::vector<double> values;
    for (const LabelledRun& each : runs) {
        if (const Maybe<double> value = each.run->index<Totals>().find(key)->value) {
            values.push_back(*value);
        }
    }
    return spreadOf(std::move(values));
}

/// Returns whether both sides recorded any of them.
bool addTotals(Comparison& comparison) {
    bool anyShared = false;
    for (const Total& total : comparison.base.front().run->index<Totals>().all()) {
        ComparedTotal compared{std::string(total.key), std::string(total.title), total.unit,
                               spreadOfTotal(comparison.base, total.key), spreadOfTotal(comparison.next, total.key)};
        anyShared = anyShared || (compared.base.median && compared.next.median);
        if (compared.base.median || compared.next.median) {
            comparison.totals.push_back(std::move(compared));
        }
    }
    return anyShared;
}

bool compiledAnything(const Run& run) {
    return recordsAny(run, &Compilation::began);
}

/// The label of the first run that passes the test; empty if none does.
std::string firstRunThat(const Comparison& comparison, const std::function<bool(const Run&)>& test) {
    for (const auto* side : {&comparison.base, &comparison.next}) {
        for (const LabelledRun& each : *side) {
            if (test(*each.run)) {
                return each.label;
            }
        }
    }
    return {};
}

/// Notes each kind of regression that the logs cannot show. That is a blind spot if it leaves nothing to judge, or if
/// it is only some of the runs that lack what the others have.
void noteGaps(const Sides& sides, Comparison& comparison) {
    constexpr auto kinds = std::to_array<std::pair<Recorded, std::string_view>>(
        {{Recorded::Inlining, "inlining"}, {Recorded::Traps, "traps"}, {Recorded::Failures, "failed compilations"}});
    bool judged = false;
    std::string unrecorded;
    for (const auto& kind : kinds) {
        const std::size_t recording = sides.count([&kind](const Run& run) { return run.records(kind.first); });
        if (recording == sides.runs().size()) {
            judged = judged || kind.first != Recorded::Failures; // most runs have none, whatever got worse
        } else if (recording > 0) {
            const auto lacks = [&kind](const Run& run) { return !run.records(kind.first); };
            comparison.blindSpot =
                absl::StrFormat("%s does not record %s", firstRunThat(comparison, lacks), kind.second);
            comparison.notes.push_back(absl::StrFormat("Not compared: %s.", comparison.blindSpot));
        } else if (sides.count(compiledAnything) > 0) {
            unrecorded.append(unrecorded.empty() ? "" : " or ").append(kind.second);
        }
    }
    if (!unrecorded.empty()) {
        comparison.notes.push_back(absl::StrFormat("Not compared: no run records %s.", unrecorded));
    }
    if (!judged && comparison.blindSpot.empty()) {
        comparison.blindSpot =
            absl::StrFormat("they record neither inlining nor traps. Record them with %s", logCompilationFlags);
    }
}

/// A compilation log announces code as it is installed, but tells how it was compiled only at its end.
bool lacksTasks(const Run& run) {
    constexpr int mostMissingShareInverse = 10;
    std::int64_t installed = 0;
    std::int64_t missing = 0;
    for (const Compilation& code : run.compilations) {
        if (code.outcome == Outcome::Installed && isOptimising(code)) {
            ++installed;
            missing += code.log.length == 0 && !code.duration && code.callSites.empty() ? 1 : 0;
        }
    }
    const auto hasTask = [](const Compilation& code) { return code.queued && code.duration; };
    return missing * mostMissingShareInverse > installed && std::ranges::any_of(run.compilations, hasTask);
}

/// Runs of another program, or logs that were cut short, have too little in common to show a regression.
void noteOverlap(const compare::CallOverlap& overlap, bool otherProgram, Comparison& comparison) {
    constexpr std::size_t leastShareInverse = 4;
    if (const std::string label = firstRunThat(comparison, lacksTasks); !label.empty()) {
        comparison.blindSpot = label + " lacks the inlining of much of its top-tier code, as when a log is cut short";
    } else if (overlap.alsoInEveryNewRun * leastShareInverse < overlap.inEveryBaseRun) {
        comparison.blindSpot = absl::StrFormat(
            "only %d of the %d calls that every base run compiled at the top tier occur in every new run",
            overlap.alsoInEveryNewRun, overlap.inEveryBaseRun);
    } else if (otherProgram && overlap.alsoInEveryNewRun * leastShareInverse < overlap.inEveryNewRun) {
        // A program may grow, but not under another name as well.
        comparison.blindSpot = absl::StrFormat(
            "only %d of the %d calls that every new run compiled at the top tier occur in every base run",
            overlap.alsoInEveryNewRun, overlap.inEveryNewRun);
    } else {
        return;
    }
    comparison.notes.push_back("Little to compare: " + comparison.blindSpot + ".");
}

void noteIncompleteRuns(Comparison& comparison) {
    for (const Gap kind : {Gap::LostPart, Gap::HiddenCompilations}) {
        for (const auto* side : {&comparison.base, &comparison.next}) {
            for (const LabelledRun& each : *side) {
                if (const std::string_view gap = each.run->messageAbout(kind);
                    !gap.empty() && comparison.blindSpot.empty()) {
                    comparison.blindSpot = absl::StrFormat("%s is incomplete (%s)", each.label, gap);
                    comparison.notes.push_back("Changes may be missed: " + comparison.blindSpot + ".");
                }
            }
        }
    }
}

/// Returns whether the names of the programs differ.
bool noteOtherProgram(Comparison& comparison) {
    const auto mainOf = [](const Run& run) { return run.strings[run.vm.mainClass]; };
    const std::string_view base = mainOf(*comparison.base.front().run);
    const std::string_view next = mainOf(*comparison.next.front().run);
    const bool differ = !base.empty() && !next.empty() && base != next;
    if (differ) {
        comparison.notes.push_back(absl::StrFormat("The sides ran different programs: %s and %s.", base, next));
    }
    return differ;
}

void rankChanges(std::vector<Change>& changes) {
    std::ranges::stable_sort(changes, {}, [](const Change& change) {
        const bool isSetting = change.kind == ChangeKind::Flag || change.kind == ChangeKind::Vm;
        return std::tuple(change.direction, !isSetting, -change.heat.valueOr(-1), change.method.empty(),
                          std::string_view(change.method));
    });
}

void stopIfAsked(const std::stop_token& stop) {
    if (stop.stop_requested()) {
        throw Cancelled();
    }
}

} // namespace

Comparison compareRuns(std::span<const LabelledRun> runs, const std::stop_token& stop) {
    Comparison comparison;
    for (const LabelledRun& each : runs) {
        if (each.group != RunGroup::None) {
            (each.group == RunGroup::Base ? comparison.base : comparison.next).push_back(each);
        }
    }
    if (comparison.base.empty() || comparison.next.empty()) {
        throw Error("a comparison needs at least one base run and one new run");
    }
    if (comparison.base.size() == 1 || comparison.next.size() == 1) {
        comparison.notes.emplace_back("With one run on a side, noise cannot be judged: identical runs differ too. "
                                      "Record three or more a side.");
    }
    const Sides sides(comparison);
    const compare::Settings settings(sides);
    stopIfAsked(stop);
    const bool sharedTotal = addTotals(comparison);
    const bool sharedMetric = compare::addCounterChanges(sides, comparison);
    const bool allCompiled = sides.count(compiledAnything) == sides.runs().size();
    const bool sharedMethod = allCompiled && compare::addMethodChanges(sides, settings, comparison);
    if (allCompiled ? !sharedMethod : !sharedTotal && !sharedMetric) {
        throw Error(absl::StrFormat("%s and %s have nothing in common: no %s", comparison.base.front().label,
                                    comparison.next.front().label,
                                    allCompiled ? "method was compiled on both sides" : "figure is recorded by both"));
    }
    stopIfAsked(stop);
    const bool otherProgram = noteOtherProgram(comparison);
    noteGaps(sides, comparison);
    if (sides.count([](const Run& run) { return !run.records(Recorded::Inlining); }) == 0) {
        noteOverlap(compare::addCallChanges(sides, settings, comparison), otherProgram, comparison);
    }
    noteIncompleteRuns(comparison);
    settings.addChanges(comparison);
    rankChanges(comparison.changes);
    rankChanges(comparison.unstable);
    return comparison;
}

} // namespace jitlens
