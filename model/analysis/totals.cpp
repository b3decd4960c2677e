#include "analysis/common/not_recorded.h"

#include <jitlens/model/method_index.h>
#include <jitlens/model/totals.h>

#include <algorithm>

namespace jitlens {
namespace {

Maybe<double> figure(bool recorded, auto value) {
    return recorded ? Maybe<double>(static_cast<double>(value)) : std::nullopt;
}

void addTotals(std::vector<Total>& totals, std::optional<Topic> topic, std::initializer_list<Total> more) {
    for (const Total& total : more) {
        totals.emplace_back(total).topic = topic;
    }
}

void addCompilerTotals(std::vector<Total>& totals, const Run& run) {
    std::array<std::int64_t, static_cast<std::size_t>(Outcome::Stub) + 1> byOutcome{};
    std::int64_t nmethods = 0;
    std::int64_t recompiles = 0;
    // In the table's own order, which the memory can stream.
    std::int64_t inlined = 0;
    for (const CallSite& site : run.callSites) {
        inlined += int(site.verdict == Verdict::Inlined) &
                   int(run.compilations[site.compilation].outcome == Outcome::Installed);
    }
    MaybeMillis compileTime;
    Millis recompileTime{};
    Maybe<double> codeBytes;
    for (const Compilation& each : run.compilations) {
        ++byOutcome.at(static_cast<std::size_t>(each.outcome));
        nmethods += each.outcome == Outcome::Installed || each.outcome == Outcome::Wrapper ? 1 : 0;
        compileTime += each.finished() ? each.duration : std::nullopt;
        if (each.recompile) {
            ++recompiles;
            recompileTime += each.duration.valueOr({});
        }
        if (each.outcome == Outcome::Installed) {
            codeBytes += figure(bool(each.codeBytes), each.codeBytes.valueOr(0));
        }
    }
    // Where the log places each piece of code, it may end before the last compilation does.
    if (const auto placed = std::ranges::count_if(
            run.compilations, [](const Compilation& each) { return each.address && each.blobBytes; })) {
        nmethods = placed;
    }
    const auto count = [&byOutcome](Outcome outcome) { return byOutcome.at(static_cast<std::size_t>(outcome)); };
    const bool listed = run.records(Recorded::Compilations);
    const auto timeline = recordsAny(run, &Compilation::start) ? std::optional(Topic::Timeline) : std::nullopt;
    const auto deoptimisations =
        run.traps.empty() && run.invalidations.empty() ? std::nullopt : std::optional(Topic::Deoptimisations);
    addTotals(
        totals, timeline,
        {{"compilations", "Compilations", "Method compilations that a compiler began: installed, failed or unfinished",
          Unit::Count, figure(listed, count(Outcome::Installed) + count(Outcome::Failed) + count(Outcome::Unfinished))},
         {"compile_ms", "Compile time", "Time of all finished compilations, failed ones included", Unit::Milliseconds,
          figure(bool(compileTime), compileTime.valueOr({}).count())}});
    addTotals(
        totals, deoptimisations,
        {{"recompiles", "Recompiles", "Compilations of a method that already had code of the same or a higher rank",
          Unit::Count, figure(listed && recordsRecompiles(run), recompiles)},
         {"recompile_ms", "Recompile time", "Time of the recompiles", Unit::Milliseconds,
          figure(bool(compileTime), recompileTime.count())},
         {"traps", "Traps", "Uncommon traps that fired: compiled code met a case that it had left out", Unit::Count,
          figure(run.records(Recorded::Traps), run.traps.size())},
         {"invalidations", "Invalidations", "Code made not entrant, ordinary promotion to a higher tier included",
          Unit::Count, figure(run.records(Recorded::Invalidations), run.invalidations.size())}});
    addTotals(totals, run.callSites.empty() ? std::nullopt : std::optional(Topic::Inlining),
              {{"inlined_calls", "Inlined calls", "Bodies inlined into successful compilations", Unit::Count,
                figure(run.records(Recorded::Inlining), inlined)}});
    addTotals(totals, timeline,
              {{"failed", "Failed", "Compilations that ended without code", Unit::Count,
                figure(run.records(Recorded::Failures), count(Outcome::Failed))},
               {"stale", "Stale tasks", "Requests dropped from the compile queue", Unit::Count,
                figure(run.records(Recorded::StaleTasks), count(Outcome::Stale))},
               {"nmethods", "Code installed", "Pieces of code installed, native wrappers included", Unit::Count,
                figure(run.records(Recorded::Nmethods), nmethods)},
               {"code_bytes", "Code size", "Machine code of all installed compilations, retired ones included",
                Unit::Bytes, codeBytes}});
}

void addMetricTotals(std::vector<Total>& totals, const Run& run) {
    using namespace metric_names;
    const Maybe<double> scriptElapsed = metricTotal(run, "Total elapsed time");
    addTotals(
        totals, Topic::Metrics,
        {{"graal_inlining_considered", "Inlining considered",
          "Graal's InliningConsidered: call sites that reached the inliner's final check", Unit::Count,
          metricTotal(run, inliningConsidered)},
         {"graal_inlining_runs", "Inlining runs", "Graal's InliningRuns: callees spliced into a graph", Unit::Count,
          metricTotal(run, inliningRuns)},
         {"graal_inlining_performed", "Inlining performed",
          "Graal's InliningPerformed: callees spliced in and cleaned up", Unit::Count,
          metricTotal(run, inliningPerformed)},
         {"hop_recompiled_pred", "Predicates recompiled", "SystemDS's recompilations of conditions and loop bounds",
          Unit::Count, metricTotal(run, recompiledPredicates)},
         {"hop_recompiled_sb", "Blocks recompiled", "SystemDS's recompilations of statement blocks", Unit::Count,
          metricTotal(run, recompiledBlocks)},
         {"hop_recompile_ms", "DAG recompile time",
          "SystemDS's time for both, with the check that it makes for every block", Unit::Milliseconds,
          metricTotal(run, dagRecompileTime)},
         {"script_execution_ms", "Script execution time", "SystemDS's execution time, recompilation included",
          Unit::Milliseconds, metricTotal(run, scriptExecutionTime)},
         {"hop_recompiled_functions", "Functions recompiled", "SystemDS's recompilations of functions and whole loops",
          Unit::Count, metricTotal(run, "Functions recompiled")},
         {"hop_function_recompile_ms", "Function recompile time", "SystemDS's time for those, on a timer of its own",
          Unit::Milliseconds, metricTotal(run, "Functions recompile time")},
         {"script_elapsed_ms", "Script elapsed time", "SystemDS's compilation and execution, without the JVM's start",
          Unit::Milliseconds, scriptElapsed},
         // In snapshots, the JIT's time from -XX:+CITime may have the same name.
         {"script_compile_ms", "Script compile time", "SystemDS's first compilation of the script", Unit::Milliseconds,
          scriptElapsed ? metricTotal(run, "Total compilation time") : std::nullopt},
         {"script_jit_ms", "Script JIT time", "The JVM's compile time during the script, over all its threads",
          Unit::Milliseconds, metricTotal(run, "Total JIT compile time")},
         {"script_gc_ms", "Script GC time", "The JVM's collection time during the script", Unit::Milliseconds,
          metricTotal(run, "Total JVM GC time")}});
}

void addGcTotals(std::vector<Total>& totals, const Run& run) {
    RefinementStats work;
    for (const Refinement& each : run.refinements) {
        work += each.stats;
        work.time += each.rounding;
    }
    Millis paused{};
    for (const Pause& each : run.pauses) {
        paused += each.duration;
    }
    const bool refined = !run.refinements.empty();
    const bool pauses = run.records(Recorded::Pauses);
    addTotals(
        totals, Topic::Gc,
        {{"refinement_ms", "Refinement time", "G1's refinement on mutator and concurrent threads", Unit::Milliseconds,
          figure(refined, work.time.count())},
         {"refined_cards", "Cards refined", "Cards that G1 refined, precleaned ones included", Unit::Cards,
          figure(refined, work.refined)},
         {"precleaned_cards", "Cards precleaned", "Cards dropped without a scan", Unit::Cards,
          figure(refined, work.precleaned)},
         {"dirtied_cards", "Cards dirtied", "Cards that the program's writes made dirty", Unit::Cards,
          figure(refined, work.dirtied)},
         {"gc_pauses", "GC pauses", "Times that the collector stopped the program", Unit::Count,
          figure(pauses, run.pauses.size())},
         {"gc_pause_ms", "GC pause time", "Time of all pauses", Unit::Milliseconds, figure(pauses, paused.count())}});
}

} // namespace

Totals::Totals(const Run& run) {
    addCompilerTotals(m_totals, run);
    addMetricTotals(m_totals, run);
    addGcTotals(m_totals, run);
}

const Total* Totals::find(std::string_view key) const {
    const auto found = std::ranges::find(m_totals, key, &Total::key);
    return found == m_totals.end() ? nullptr : &*found;
}

Maybe<double> metricTotal(const Run& run, std::string_view name) {
    Maybe<double> runWide;
    Maybe<double> overCompilations;
    for (const MetricId metric : run.metrics.ids()) {
        if (run.strings[run.metrics[metric].name] != name) {
            continue;
        }
        for (const MetricValue& each : run.metricValues) {
            if (each.metric == metric && each.value) {
                (each.compilation ? overCompilations : runWide) += inCommonUnit(*each.value, run.metrics[metric].unit);
            }
        }
    }
    return std::max(runWide, overCompilations);
}

} // namespace jitlens
