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

/// Most calls first. With `onlyIntrinsics`, other verdicts are left out.
std::vector<CalleeTally> tallyCallees(const Run& run, const Query& query, bool onlyIntrinsics) {
    std::vector<CalleeTally> tallies(run.methods.size());
    DecisionFilter(run, query).forEachCall([&](CallSiteId id, const CallSite& site) {
        if (site.callee && (!onlyIntrinsics || site.verdict == Verdict::Intrinsic)) {
            CalleeTally& tally = tallies[site.callee.index()];
            tally.callee = site.callee;
            tally.calls.add(run, id);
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

std::vector<CallSiteId> callsTo(const Run& run, const Query& query) {
    // Here the method and the search text name the callee, and not what was compiled.
    Query anywhere = query;
    anywhere.method = {};
    anywhere.filter.methodText.clear();
    if (query.method) {
        anywhere.compilation = {};
        anywhere.filter.hideJdk = false;
    }
    const FilterMatcher text(run, {.methodText = query.method ? "" : query.filter.methodText});
    std::vector<std::pair<MaybeInt, CallSiteId>> calls;
    DecisionFilter(run, anywhere).forEachCall([&](CallSiteId id, const CallSite& site) {
        if (query.method ? site.callee == query.method : text.matches(site.callee)) {
            calls.emplace_back(callCount(run, site), id);
        }
    });
    std::ranges::stable_sort(calls, std::greater(), [](const auto& call) { return call.first; });
    std::vector<CallSiteId> sites;
    std::ranges::transform(calls, std::back_inserter(sites), [](const auto& call) { return call.second; });
    return sites;
}

} // namespace

Table calleesTable(const Run& run, const Query& query) {
    const auto& names = run.index<MethodNames>();
    Table table = TableBuilder<CalleeTally>("Callees", tallyCallees(run, query, false))
                      .column(
                          "callee", "Callee", [&names](const CalleeTally& row) { return names.full(row.callee); },
                          Unit::None, ColumnStyle::Method)
                      .column(
                          "count", "Hottest call", [](const CalleeTally& row) { return row.calls.count; }, Unit::Count,
                          ColumnStyle::Cost)
                      .help(callCountHelp)
                      .column("inlined", "Inlined", &CalleeTally::inlined, Unit::Count)
                      .help("Times, over all compilations")
                      .column("refused", "Refused", &CalleeTally::refused, Unit::Count)
                      .column("virtual", "Virtual", &CalleeTally::virtualCalls, Unit::Count)
                      .column("intrinsic", "Intrinsic", &CalleeTally::intrinsic, Unit::Count)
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
    return table;
}

Table callersTable(const Run& run, const Query& query) {
    const auto& names = run.index<MethodNames>();
    const auto site = [&run](auto read) {
        return [&run, read](CallSiteId id) { return std::invoke(read, run.callSites[id]); };
    };
    const auto code = [&run](auto read) {
        return
            [&run, read](CallSiteId id) { return std::invoke(read, run.compilations[run.callSites[id].compilation]); };
    };
    Table table =
        TableBuilder<CallSiteId>("Callers", callsTo(run, query))
            .column("callee", "Callee", site([&names](const CallSite& each) { return names.full(each.callee); }),
                    Unit::None, query.method ? ColumnStyle::Hidden : ColumnStyle::Method)
            .column("caller", "Caller", site([&names](const CallSite& each) { return names.full(each.caller); }),
                    Unit::None, ColumnStyle::Method)
            .column("bci", "bci", site(&CallSite::bci))
            .column("verdict", "Verdict", site([](const CallSite& each) { return nameOf(each.verdict); }), Unit::None,
                    ColumnStyle::Verdict)
            .column("reason", "Reason", [&run](CallSiteId id) { return inliningReason(run, id).text; })
            .column("count", "Calls", site([&run](const CallSite& each) { return callCount(run, each); }), Unit::Count,
                    ColumnStyle::Cost)
            .help(callCountHelp)
            .column("method", "Compiled into",
                    code([&names](const Compilation& each) { return names.full(each.method); }), Unit::None,
                    ColumnStyle::Method)
            .column("compile_id", "Id", code(&Compilation::compileId))
            .column("tier", "Tier", code(&Compilation::tier), Unit::None, ColumnStyle::Tier)
            .column(
                "explanation", "Meaning", [&run](CallSiteId id) { return explainCall(run, id); }, Unit::None,
                ColumnStyle::Hidden)
            .place([&run](CallSiteId id) { return inCode(Place::of(run, id)); })
            .build();
    if (table.rowCount == 0) {
        table.notRecorded = inliningMissing(run);
        table.note = query.method && !table.notRecorded ? "No compiled code calls this method." : "";
    }
    return table;
}

} // namespace jitlens
