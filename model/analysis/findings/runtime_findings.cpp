#include "analysis/common/selection.h"
#include "analysis/findings/findings.h"

#include <jitlens/model/gc_views.h>
#include <jitlens/model/totals.h>

#include <absl/strings/str_format.h>

#include <cmath>

namespace jitlens {
namespace {

constexpr double largeRecompileShare = 0.2;
constexpr double largeMutatorShare = 0.25;
/// Less time than this is not worth anybody's attention, whatever its share.
constexpr Millis noticeableTime{100};

} // namespace

void findDagRecompilation(Inquiry& inquiry) {
    const Run& run = inquiry.run;
    const Maybe<double> recompiling = metricTotal(run, metric_names::dagRecompileTime);
    const double executing = metricTotal(run, metric_names::scriptExecutionTime).valueOr(0);
    if (namesMethods(inquiry.query) || inquiry.query.filter.time || executing <= 0 ||
        recompiling.valueOr(0) < std::max(noticeableTime.count(), largeRecompileShare * executing)) {
        return;
    }
    Finding finding{.kind = "dag-recompilation",
                    .gravity = Gravity::WholeRun,
                    .cost = *recompiling,
                    .place = {.run = &run, .topic = Topic::Metrics},
                    .title = "SystemDS spends much of the run recompiling",
                    .recompileTime = Millis(*recompiling)};
    finding.evidence =
        absl::StrFormat("Recompiling HOP DAGs took %s, against %s of execution (%s)", timeText(Millis(*recompiling)),
                        timeText(Millis(executing)), percentText(*recompiling / executing));
    const Maybe<double> blocks = metricTotal(run, metric_names::recompiledBlocks);
    const Maybe<double> predicates = metricTotal(run, metric_names::recompiledPredicates);
    if (blocks && predicates) {
        absl::StrAppendFormat(&finding.evidence, ", for %s and %s",
                              formatCount(std::llround(*blocks), "statement block"),
                              formatCount(std::llround(*predicates), "predicate"));
    }
    finding.evidence += ".";
    finding.advice =
        blocks == Maybe<double>(0) && predicates == Maybe<double>(0)
            ? "Nothing was recompiled: the time is the check made before every block. Replace loops over "
              "scalars with matrix operations, so that fewer blocks run."
            : "A block is recompiled each time that it runs with matrix sizes unknown at compile time. Keep "
              "sizes fixed inside loops, as by allocating a result once instead of growing it; "
              "-explain recompile_hops shows the blocks.";
    inquiry.findings.push_back(std::move(finding));
}

void findMutatorRefinement(Inquiry& inquiry) {
    const Run& run = inquiry.run;
    const GcTotals totals = gcTotals(run, inquiry.query.filter.time);
    const RefinementStats mutator = totals.mutator.value_or(RefinementStats());
    const RefinementStats concurrent = totals.concurrent.value_or(RefinementStats());
    const double cards = static_cast<double>(mutator.refined) + static_cast<double>(concurrent.refined);
    if (namesMethods(inquiry.query) || cards <= 0 || mutator.time < noticeableTime ||
        static_cast<double>(mutator.refined) < largeMutatorShare * cards) {
        return;
    }
    inquiry.findings.push_back(
        {.kind = "mutator-refinement",
         .gravity = Gravity::WholeRun,
         .cost = mutator.time.count(),
         .place = {.run = &run, .topic = Topic::Gc},
         .title = "The program's own threads do G1's refinement",
         .evidence = absl::StrFormat(
             "Mutator threads refined %s, %s of all, and spent %s on it; the refinement threads spent %s.",
             formatCount(mutator.refined, "card"), percentText(static_cast<double>(mutator.refined) / cards),
             timeText(mutator.time), timeText(concurrent.time)),
         .advice = absl::StrFormat(
             "%s A higher -XX:G1RSetUpdatingPauseTimePercent moves the work into the pauses instead; fewer reference "
             "writes into old objects lessen it.",
             concurrent.refined == 0 ? "The refinement threads did nothing: check that -XX:G1ConcRefinementThreads is "
                                       "not 0 and that G1UseConcRefinement is on."
                                     : "The refinement threads do not keep up: if cores are idle, raise "
                                       "-XX:G1ConcRefinementThreads.")});
}

} // namespace jitlens
