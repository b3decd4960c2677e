#include "analysis/deopts/deopts.h"
#include "analysis/history/history_tables.h"
#include "analysis/inlining/inlining.h"

#include <jitlens/model/method_index.h>

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>

#include <array>

namespace jitlens {
namespace {

/// Without ordinary promotions, which are counted in `promotions`.
std::vector<InvalidationId> selectInvalidations(const Run& run, const Query& query, std::int64_t& promotions) {
    const FilterMatcher matcher(run, query.filter);
    std::vector<InvalidationId> ids;
    for (const InvalidationId id : run.invalidations.ids()) {
        const Invalidation& each = run.invalidations[id];
        const Compilation code = each.compilation ? run.compilations[each.compilation] : Compilation();
        const bool named = (!query.compilation || each.compilation == query.compilation) &&
                           (!query.method || code.method == query.method) &&
                           (!query.compileId || each.compileId == query.compileId);
        if (named && matcher.matches(each.at) && matcher.matches(code.method) &&
            query.filter.tier.value_or(code.tier) == code.tier) {
            if (each.cause == RetireCause::Replaced) {
                ++promotions;
            } else {
                ids.push_back(id);
            }
        }
    }
    return ids;
}

std::string causeDetail(const Run& run, const Invalidation& invalidation) {
    if (!invalidation.trap) {
        return std::string(run.strings[invalidation.detail]);
    }
    const Trap& trap = run.traps[invalidation.trap];
    return absl::StrFormat("%s at %s", run.strings[trap.reason], siteName(run, trap.method, trap.bci));
}

/// A failed compilation, or a bar on further ones.
struct Setback {
    MethodId method;
    CompilationId compilation;
    StringId reason;
    MaybeMillis at;
    Tier tier = Tier::Unknown;
    bool osr = false;
};

std::vector<Setback> selectSetbacks(const Run& run, const Query& query) {
    std::vector<Setback> rows;
    for (const CompilationId id : selectCompilations(run, query)) {
        if (const Compilation& each = run.compilations[id]; each.outcome == Outcome::Failed) {
            rows.push_back({each.method, id, each.failure, std::max(each.start, each.end()), each.tier, each.osr});
        }
    }
    const FilterMatcher matcher(run, query.filter);
    for (const BarredMethod& each : run.barredMethods) {
        const bool atTier = each.tier == Tier::Unknown || query.filter.tier.value_or(each.tier) == each.tier;
        if (!query.compilation && !query.compileId && (!query.method || each.method == query.method) && atTier &&
            matcher.matches(each.method) && matcher.matches(each.at)) {
            rows.push_back({each.method, {}, each.reason, each.at, each.tier, each.osr});
        }
    }
    std::ranges::stable_sort(rows, {}, &Setback::at);
    return rows;
}

std::string_view explainFailure(FailureKind kind) {
    switch (kind) {
    case FailureKind::Transient: return "Something that the code relied on changed meanwhile; the JVM tries again.";
    case FailureKind::CodeCache: return "There was no room for the code.";
    case FailureKind::TooLarge: return "The method, with all that it inlined, is too large for the compiler.";
    case FailureKind::Excluded: return "A compile command or directive excludes the method.";
    case FailureKind::TooManyRecompiles: return "The method was deoptimised and recompiled too often.";
    case FailureKind::Other: break;
    }
    return {};
}

} // namespace

FailureKind failureKind(std::string_view reason) {
    using enum FailureKind;
    static constexpr auto phrases = std::to_array<std::pair<std::string_view, FailureKind>>({
        {"concurrent class loading", Transient},
        {"jvmti state change", Transient},
        {"dtrace flags change", Transient},
        {"call site target change", Transient},
        {"invalid non-klass dependency", Transient},
        {"failed dependencies", Transient},
        {"dependencies failed", Transient},
        {"redefined method", Transient},
        {"compilation is disabled", Transient},
        {"codecache is full", CodeCache},
        {"code cache is full", CodeCache},
        {"out of nodes", TooLarge},
        {"too many nodes", TooLarge},
        {"out of virtual registers", TooLarge},
        {"too large", TooLarge},
        {"too big", TooLarge},
        {"memlimit", TooLarge},
        {"excluded by", Excluded},
        {"recompilationcutoff", TooManyRecompiles},
        {"recompile count", TooManyRecompiles},
    });
    const std::string lower = absl::AsciiStrToLower(std::string(reason));
    const auto found = std::ranges::find_if(
        phrases, [&lower](const auto& phrase) { return lower.find(phrase.first) != std::string::npos; });
    return found == phrases.end() ? Other : found->second;
}

bool compiledAfter(const Run& run, MethodId method, bool osr, Tier tier, MaybeMillis moment) {
    return method && std::ranges::any_of(run.index<MethodHistories>().of(method), [&](CompilationId id) {
               const Compilation& each = run.compilations[id];
               return each.outcome == Outcome::Installed && each.osr == osr &&
                      std::max(each.start, each.installed) >= moment &&
                      (tier == Tier::Optimised ? each.tier == tier : rankOf(each.tier) >= rankOf(tier));
           });
}

Table invalidationsTable(const Run& run, const Query& query) {
    const auto& names = run.index<MethodNames>();
    const auto event = [&run](auto read) {
        return [&run, read](InvalidationId id) { return std::invoke(read, run.invalidations[id]); };
    };
    const auto code = [&](auto read) {
        return event([&run, read](const Invalidation& each) {
            return each.compilation ? Cell(std::invoke(read, run.compilations[each.compilation])) : Cell();
        });
    };
    std::int64_t promotions = 0;
    Table table =
        TableBuilder<InvalidationId>("Invalidations", selectInvalidations(run, query, promotions))
            .column("at_ms", "When", event(&Invalidation::at), Unit::Milliseconds)
            .column("method", "Method", code([&names](const Compilation& each) { return names.full(each.method); }),
                    Unit::None, ColumnStyle::Method)
            .column("compile_id", "Id", event(&Invalidation::compileId))
            .column("tier", "Tier", code(&Compilation::tier), Unit::None, ColumnStyle::Tier)
            .column("cause", "Cause", event([](const Invalidation& each) { return nameOf(each.cause); }))
            .column("detail", "Trap or class",
                    event([&run](const Invalidation& each) { return causeDetail(run, each); }))
            .help("The trap that fired, or the class whose loading broke an assumption")
            .column("inferred", "Inferred", event([](const Invalidation& each) {
                        return each.cause == RetireCause::Unknown ? Cell() : Cell(each.inferred);
                    }))
            .help("The log does not state the cause, so it is taken from the events just before")
            .column(
                "recompile_ms", "Recompile time",
                [&run](InvalidationId id) { return run.index<RecompileCosts>().after(id); }, Unit::Milliseconds,
                ColumnStyle::Cost)
            .help(recompileCostHelp)
            .place(event([&run](const Invalidation& each) {
                return each.compilation ? Place::of(run, each.compilation) : Place();
            }))
            .notRecordedUnless(run.records(Recorded::Invalidations), needsCompilationLog("invalidations"))
            .build();
    if (promotions > 0) {
        table.note = "Not listed: " + formatCount(promotions, "ordinary promotion") + " to a higher tier.";
    } else if (table.rowCount > 0 && std::ranges::all_of(run.invalidations, [](const Invalidation& each) {
                   return each.cause == RetireCause::Unknown;
               })) {
        table.note = "The log gives no causes, so ordinary promotions to a higher tier are listed too.";
    }
    return table;
}

Table failuresTable(const Run& run, const Query& query) {
    const auto& names = run.index<MethodNames>();
    const auto meaning = [&run](const Setback& row) {
        const std::string_view text = explainFailure(failureKind(run.strings[row.reason]));
        return text.empty() && !row.compilation ? "The JVM will not try this method at this tier again." : text;
    };
    return TableBuilder<Setback>("Failed compilations and barred methods", selectSetbacks(run, query))
        .column("at_ms", "When", &Setback::at, Unit::Milliseconds)
        .column(
            "method", "Method", [&names](const Setback& row) { return names.full(row.method); }, Unit::None,
            ColumnStyle::Method)
        .column("event", "Event", [](const Setback& row) { return row.compilation ? "failed" : "barred"; })
        .column("compile_id", "Id",
                [&run](const Setback& row) {
                    return row.compilation ? run.compilations[row.compilation].compileId : MaybeInt();
                })
        .column("tier", "Tier", &Setback::tier, Unit::None, ColumnStyle::Tier)
        .column("osr", "OSR", &Setback::osr)
        .column("reason", "Reason", [&run](const Setback& row) { return run.strings[row.reason]; })
        .column("compiled_later", "Compiled later",
                [&run](const Setback& row) { return compiledAfter(run, row.method, row.osr, row.tier, row.at); })
        .help("Whether the method got code of this tier, or a better one, afterwards")
        .column("explanation", "Meaning", meaning, Unit::None, ColumnStyle::Prose)
        .place([&run](const Setback& row) {
            return row.compilation ? Place::of(run, row.compilation) : Place::of(run, row.method);
        })
        .notRecordedUnless(run.records(Recorded::Failures), needsCompilationLog("failed compilations"))
        .build();
}

Table hotThrowsTable(const Run& run, const Query& query) {
    const auto& names = run.index<MethodNames>();
    const auto latest = [&run](auto read) {
        return [&run, read](const AnnotationTally& row) { return std::invoke(read, run.annotations[row.latest]); };
    };
    const auto traps = [&run](const Annotation& each) {
        return run.records(Recorded::Traps) ? Cell(run.index<FailedChecks>().at(each)) : Cell();
    };
    Table table =
        TableBuilder<AnnotationTally>("Hot throws", tallyAnnotations(run, query, {AnnotationKind::HotThrow}))
            .column("method", "Method", latest([&names](const Annotation& each) { return names.full(each.method); }),
                    Unit::None, ColumnStyle::Method)
            .column("bci", "bci", latest(&Annotation::bci))
            .column("reason", "Check", latest([&run](const Annotation& each) { return run.strings[each.text]; }))
            .column("preallocated", "No stack trace",
                    latest([](const Annotation& each) { return static_cast<bool>(each.detail); }))
            .help("The code throws one preallocated exception; -XX:-OmitStackTraceInFastThrow prevents that")
            .column("traps", "Traps here", latest(traps), Unit::Count)
            .help("Traps that fired at this bytecode for this check. With none, C2 may have gone by another check's "
                  "record")
            .column("compilations", "Compilations", &AnnotationTally::compilations, Unit::Count, ColumnStyle::Cost)
            .place(latest([&run](const Annotation& each) { return placeOf(run, each); }))
            .build();
    table.notRecorded = annotationsMissing(run, "hot throws");
    if (table.rowCount > 0) {
        table.note =
            "C2 expects these checks to fail, so the code throws without a trap. How often it does is not logged.";
    }
    return table;
}

FailedChecks::FailedChecks(const Run& run) {
    for (const Trap& trap : run.traps) {
        ++m_counts[{trap.method, trap.bci.valueOr(-1), trap.reason}];
    }
}

std::int32_t FailedChecks::at(const Annotation& check) const {
    const auto found = m_counts.find({check.method, check.bci.valueOr(-1), check.text});
    return found == m_counts.end() ? 0 : found->second;
}

} // namespace jitlens
