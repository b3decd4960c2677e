#include "analysis/common/not_recorded.h"
#include "analysis/common/places.h"
#include "analysis/common/selection.h"
#include "analysis/deopts/deopts.h"

#include <jitlens/model/method_names.h>

#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

std::string causeDetail(const Run& run, const Invalidation& invalidation) {
    if (!invalidation.trap) {
        return std::string(run.strings[invalidation.detail]);
    }
    const Trap& trap = run.traps[invalidation.trap];
    return absl::StrFormat("%s at %s", run.strings[trap.reason], siteName(run, trap.method, trap.bci));
}

} // namespace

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
    std::vector<InvalidationId> rows = selectInvalidations(run, query);
    const auto promotions = static_cast<std::int64_t>(std::erase_if(
        rows, [&run](InvalidationId id) { return run.invalidations[id].cause == RetireCause::Replaced; }));
    Table table =
        TableBuilder<InvalidationId>("Invalidations", std::move(rows))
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
            .notRecordedUnless(run.records(Recorded::Invalidations), logsLack("invalidations"))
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

} // namespace jitlens
