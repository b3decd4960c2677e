#include "analysis/common/not_recorded.h"
#include "analysis/common/places.h"
#include "analysis/inlining/inlining.h"

#include <absl/container/flat_hash_map.h>

namespace jitlens {
namespace {

struct CalleeTally {
    MethodId callee;
    CallTally calls;
    std::int32_t inlined = 0;
    std::int32_t refused = 0;
    std::int32_t virtualCalls = 0;
    std::int32_t intrinsic = 0;
    MaybeInt bytes;
};

/// A compilation log lists every call. Other logs may leave out all of the optimising compiler's with one verdict.
bool recordsVerdict(const Run& run, Verdict verdict) {
    return run.records(Recorded::Annotations) || std::ranges::any_of(run.callSites, [&](const CallSite& site) {
               return site.verdict == verdict && isOptimising(run.compilations[site.compilation]);
           });
}

/// Most calls first. With `onlyIntrinsics`, other verdicts are left out.
std::vector<CalleeTally> tallyCallees(const Run& run, const Query& query, bool onlyIntrinsics) {
    std::vector<CalleeTally> tallies(run.methods.size());
    DecisionFilter(run, query).forEachCall([&](CallSiteId id, const CallSite& site) {
        if (site.callee && (!onlyIntrinsics || site.verdict == Verdict::Intrinsic)) {
            CalleeTally& tally = tallies[site.callee.index()];
            tally.callee = site.callee;
            tally.calls.add(id, callCount(run, site));
            tally.inlined += site.verdict == Verdict::Inlined ? 1 : 0;
            tally.refused += site.verdict == Verdict::Refused ? 1 : 0;
            tally.virtualCalls += site.verdict == Verdict::Virtual ? 1 : 0;
            tally.intrinsic += site.verdict == Verdict::Intrinsic ? 1 : 0;
            tally.bytes = std::max(tally.bytes, site.calleeBytes);
        }
    });
    std::erase_if(tallies, [](const CalleeTally& tally) { return !tally.callee; });
    std::ranges::stable_sort(tallies, std::greater(), [](const CalleeTally& tally) {
        return std::pair(tally.calls.count, tally.calls.decisions);
    });
    return tallies;
}

/// A caller that is inlined many times into one compilation repeats its decisions there, and they share a row.
std::vector<CallTally> callsTo(const Run& run, const Query& query) {
    // Here the method and the search text name the callee, and not what was compiled.
    Query anywhere = query;
    anywhere.method = {};
    anywhere.filter.methodText.clear();
    if (query.method) {
        anywhere.compilation = {};
        anywhere.filter.hideJdk = false;
    }
    const FilterMatcher text(run, {.methodText = query.method ? "" : query.filter.methodText});
    absl::flat_hash_map<std::tuple<MethodId, std::int32_t, MethodId, Verdict, StringId>, std::size_t> rows;
    CompilationId current;
    std::vector<CallTally> calls;
    DecisionFilter(run, anywhere).forEachCall([&](CallSiteId id, const CallSite& site) {
        if (query.method ? site.callee == query.method : text.matches(site.callee)) {
            if (std::exchange(current, site.compilation) != site.compilation) {
                rows.clear();
            }
            const auto [row, isNew] = rows.try_emplace(
                {site.caller, site.bci.valueOr(-1), site.callee, site.verdict, site.reason}, calls.size());
            (isNew ? calls.emplace_back() : calls[row->second]).add(id, callCount(run, site));
        }
    });
    std::ranges::stable_sort(calls, std::greater(), &CallTally::count);
    return calls;
}

} // namespace

Table calleesTable(const Run& run, const Query& query) {
    const auto& names = run.index<MethodNames>();
    const auto ifRecorded = [&run](Verdict verdict, std::int32_t CalleeTally::*count) {
        return [recorded = recordsVerdict(run, verdict), count](const CalleeTally& row) {
            return recorded || row.*count > 0 ? Cell(row.*count) : Cell();
        };
    };
    Table table =
        TableBuilder<CalleeTally>("Callees", tallyCallees(run, query, false))
            .column(
                "callee", "Callee", [&names](const CalleeTally& row) { return names.full(row.callee); }, Unit::None,
                ColumnStyle::Method)
            .column(
                "count", "Hottest call", [](const CalleeTally& row) { return row.calls.count; }, Unit::Count,
                ColumnStyle::Cost)
            .help(callCountHelp)
            .column("inlined", "Inlined", &CalleeTally::inlined, Unit::Count)
            .help("Times, over all compilations")
            .column("refused", "Refused", &CalleeTally::refused, Unit::Count)
            .column("virtual", "Virtual", ifRecorded(Verdict::Virtual, &CalleeTally::virtualCalls), Unit::Count)
            .column("intrinsic", "Intrinsic", ifRecorded(Verdict::Intrinsic, &CalleeTally::intrinsic), Unit::Count)
            .column("callee_bytes", "Size", &CalleeTally::bytes, Unit::Bytes)
            .help("The callee's bytecode")
            .place([&run](const CalleeTally& row) { return Place::of(run, row.callee); })
            .build();
    table.notRecorded = inliningMissing(run);
    return table;
}

Table intrinsicsTable(const Run& run, const Query& query) {
    const auto& names = run.index<MethodNames>();
    std::vector<CalleeTally> rows = tallyCallees(run, query, true);
    std::ranges::stable_sort(rows, std::greater(), &CalleeTally::intrinsic);
    const auto intrinsic = [&run](const CalleeTally& row) {
        const std::string_view name = run.strings[run.callSites[row.calls.hottest].reason];
        return name.starts_with('_') ? name : std::string_view(); // C1 says only "intrinsic".
    };
    Table table = TableBuilder<CalleeTally>("Intrinsics", std::move(rows))
                      .column(
                          "callee", "Method", [&names](const CalleeTally& row) { return names.full(row.callee); },
                          Unit::None, ColumnStyle::Method)
                      .column("intrinsic", "Intrinsic", intrinsic)
                      .help("The name that -XX:DisableIntrinsic takes; only C2 logs it")
                      .column("uses", "Uses", &CalleeTally::intrinsic, Unit::Count, ColumnStyle::Cost)
                      .help("Calls replaced by the JVM's own code, over all compilations")
                      .column(
                          "count", "Hottest call", [](const CalleeTally& row) { return row.calls.count; }, Unit::Count)
                      .help(callCountHelp)
                      .place([&run](const CalleeTally& row) { return Place::of(run, row.callee); })
                      .build();
    table.notRecorded = inliningMissing(run);
    const auto isC2 = [](const Compilation& each) { return each.compiler == Compiler::C2; };
    if (!table.notRecorded && recordsAny(run, isC2) && !recordsVerdict(run, Verdict::Intrinsic)) {
        table.notRecorded = logsLack("C2's intrinsics");
    }
    return table;
}

Table callersTable(const Run& run, const Query& query) {
    const auto& names = run.index<MethodNames>();
    const auto site = [&run](auto read) {
        return [&run, read](const CallTally& row) { return std::invoke(read, run.callSites[row.hottest]); };
    };
    const auto code = [&run](auto read) {
        return [&run, read](const CallTally& row) {
            return std::invoke(read, run.compilations[run.callSites[row.hottest].compilation]);
        };
    };
    Table table =
        TableBuilder<CallTally>("Callers", callsTo(run, query))
            .column("callee", "Callee", site([&names](const CallSite& each) { return names.full(each.callee); }),
                    Unit::None, query.method ? ColumnStyle::Hidden : ColumnStyle::Method)
            .column("caller", "Caller", site([&names](const CallSite& each) { return names.full(each.caller); }),
                    Unit::None, ColumnStyle::Method)
            .column("bci", "bci", site(&CallSite::bci))
            .column("verdict", "Verdict", site([](const CallSite& each) { return nameOf(each.verdict); }), Unit::None,
                    ColumnStyle::Verdict)
            .column("reason", "Reason", [&run](const CallTally& row) { return inliningReason(run, row.hottest).text; })
            .column("count", "Calls", &CallTally::count, Unit::Count, ColumnStyle::Cost)
            .help(callCountHelp)
            .column("method", "Compiled into",
                    code([&names](const Compilation& each) { return names.full(each.method); }), Unit::None,
                    ColumnStyle::Method)
            .column("compile_id", "Id", code(&Compilation::compileId))
            .column("times", "Times", &CallTally::decisions, Unit::Count)
            .help("How often that compilation decided so, as it can hold many copies of the caller")
            .column("tier", "Tier", code(&Compilation::tier), Unit::None, ColumnStyle::Tier)
            .column(
                "explanation", "Meaning", [&run](const CallTally& row) { return explainCall(run, row.hottest); },
                Unit::None, ColumnStyle::Hidden)
            .place([&run](const CallTally& row) { return inCode(Place::of(run, row.hottest)); })
            .build();
    if (table.rowCount == 0) {
        table.notRecorded = inliningMissing(run);
        table.note = query.method && !table.notRecorded ? "No compiled code calls this method." : "";
    }
    return table;
}

} // namespace jitlens
