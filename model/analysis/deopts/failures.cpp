#include "analysis/common/not_recorded.h"
#include "analysis/common/places.h"
#include "analysis/common/selection.h"
#include "analysis/deopts/deopts.h"

#include <jitlens/model/method_index.h>
#include <jitlens/model/method_names.h>

#include <absl/strings/ascii.h>

#include <array>

namespace jitlens {
namespace {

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
    for (const BarredMethod* each : selectBars(run, query)) {
        rows.push_back({each->method, {}, each->reason, each->at, each->tier, each->osr});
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
        .column("compile_id", "Id", [&run](const Setback& row) { return compileIdOf(run, row.compilation); })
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
        .notRecordedUnless(run.records(Recorded::Failures), logsLack("failed compilations"))
        .build();
}

} // namespace jitlens
