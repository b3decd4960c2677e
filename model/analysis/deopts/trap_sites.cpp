#include "analysis/common/not_recorded.h"
#include "analysis/common/places.h"
#include "analysis/common/selection.h"
#include "analysis/deopts/deopts.h"

#include <jitlens/model/method_names.h>
#include <jitlens/model/trap_reasons.h>
#include <jitlens/model/trap_sites.h>

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

/// A trap, or with a level above 0 one of the callers that its innermost frame was inlined into.
struct TrapOrFrame {
    TrapId trap;
    std::uint32_t level = 0;
};

bool alwaysInvalidates(std::string_view action) {
    return action == "reinterpret" || action == "make_not_entrant" || action == "make_not_compilable";
}

MethodId outermostMethod(const Run& run, const Trap& trap) {
    return trap.frames.empty() ? MethodId() : run.trapFrames[trap.frames.first + trap.frames.count - 1].method;
}

std::string explainTrapAndAction(const Run& run, const Trap& trap) {
    const std::string_view reason = explainTrap(run.strings[trap.reason]);
    const std::string_view action = explainTrapAction(run.strings[trap.action]);
    return absl::StrFormat("%s%s%s", reason, reason.empty() || action.empty() ? "" : " ", action);
}

} // namespace

RecompileCosts::RecompileCosts(const Run& run) : m_times(run.invalidations.size()) {
    using Entry = std::tuple<MethodId, bool, std::int32_t>;
    const auto entryOf = [](const Compilation& each) { return Entry(each.method, each.osr, each.osrBci.valueOr(-1)); };
    absl::flat_hash_map<Entry, std::vector<InvalidationId>> byEntry;
    for (const InvalidationId id : run.invalidations.ids()) {
        const Invalidation& each = run.invalidations[id];
        if (each.compilation && each.at && each.cause != RetireCause::Replaced) {
            const Compilation& code = run.compilations[each.compilation];
            byEntry[entryOf(code)].push_back(id);
            m_times[id.index()] = code.duration ? MaybeMillis(Millis::zero()) : std::nullopt;
        }
    }
    for (const Compilation& each : run.compilations) {
        const auto found = each.recompile && each.start ? byEntry.find(entryOf(each)) : byEntry.end();
        if (found == byEntry.end()) {
            continue;
        }
        auto cause = std::ranges::upper_bound(found->second, each.start, {},
                                              [&run](InvalidationId id) { return run.invalidations[id].at; });
        // Stamps are coarse: code that is invalidated in the millisecond that its compilation began is not its own
        // cause.
        while (cause != found->second.begin() &&
               run.compilations[run.invalidations[*(cause - 1)].compilation].start >= each.start) {
            --cause;
        }
        if (cause != found->second.begin()) {
            m_times[(cause - 1)->index()] += each.duration;
        }
    }
}

InvalidatingTraps::InvalidatingTraps(const Run& run) {
    absl::flat_hash_set<std::int32_t> thrownAway;
    for (const Trap& trap : run.traps) {
        m_traps.push_back(run.records(Recorded::Invalidations)
                              ? static_cast<bool>(trap.invalidation)
                              : alwaysInvalidates(run.strings[trap.action]) && trap.compileId &&
                                    thrownAway.insert(*trap.compileId).second);
    }
}

std::vector<TrapSite> trapSites(const Run& run, const Query& query) {
    const auto& costs = run.index<RecompileCosts>();
    absl::flat_hash_map<std::tuple<MethodId, std::int32_t, StringId, StringId>, std::size_t> rows;
    std::vector<TrapSite> sites;
    const auto& invalidating = run.index<InvalidatingTraps>();
    for (const TrapId id : selectTraps(run, query)) {
        const Trap& trap = run.traps[id];
        const auto [row, isNew] =
            rows.try_emplace({trap.method, trap.bci.valueOr(-1), trap.reason, trap.action}, sites.size());
        TrapSite& site = isNew ? sites.emplace_back() : sites[row->second];
        site.traps.push_back(id);
        if (invalidating.includes(id)) {
            site.invalidating.push_back(id);
        }
        site.recompileTime += costs.after(trap.invalidation);
    }
    std::ranges::stable_sort(sites, std::greater(), [](const TrapSite& site) {
        return std::tuple(site.recompileTime, site.invalidated(), site.traps.size());
    });
    return sites;
}

Table trapSitesTable(const Run& run, const Query& query) {
    const auto& names = run.index<MethodNames>();
    const auto trap = [&run](auto read) {
        return [&run, read](const TrapSite& site) { return std::invoke(read, run.traps[site.leading()]); };
    };
    const bool linked = run.records(Recorded::Invalidations);
    return TableBuilder<TrapSite>("Trap sites", trapSites(run, query))
        .column("method", "Method", trap([&names](const Trap& each) { return names.full(each.method); }), Unit::None,
                ColumnStyle::Method)
        .help("The innermost frame: the method whose bytecode trapped, wherever it was inlined")
        .column("bci", "bci", trap(&Trap::bci))
        .column("reason", "Reason", trap([&run](const Trap& each) { return run.strings[each.reason]; }))
        .column("action", "Action", trap([&run](const Trap& each) { return run.strings[each.action]; }))
        .column(
            "traps", "Traps", [](const TrapSite& site) { return site.traps.size(); }, Unit::Count)
        .column(
            "invalidated", "Invalidated",
            [linked](const TrapSite& site) { return linked ? Cell(site.invalidated()) : Cell(); }, Unit::Count)
        .help("Compilations whose code was thrown away after one of these traps")
        .column("recompile_ms", "Recompile time", &TrapSite::recompileTime, Unit::Milliseconds, ColumnStyle::Cost)
        .help(recompileCostHelp)
        .column(
            "first_ms", "First", [&run](const TrapSite& site) { return run.traps[site.traps.front()].at; },
            Unit::Milliseconds)
        .column(
            "last_ms", "Last", [&run](const TrapSite& site) { return run.traps[site.traps.back()].at; },
            Unit::Milliseconds)
        .column("explanation", "Meaning", trap([&run](const Trap& each) { return explainTrapAndAction(run, each); }),
                Unit::None, ColumnStyle::Hidden)
        .place([&run](const TrapSite& site) { return inCode(Place::of(run, site.leading())); })
        .notRecordedUnless(run.records(Recorded::Traps), logsLack("traps"))
        .build();
}

Table trapsOfSite(const Run& run, const Query& query, std::size_t row) {
    std::vector<TrapOrFrame> rows;
    const std::vector<TrapSite> sites = trapSites(run, query);
    for (const TrapId id : sites.at(row).traps) {
        for (std::uint32_t level = 0; level < std::max(run.traps[id].frames.count, 1U); ++level) {
            rows.push_back({id, level});
        }
    }
    const auto& names = run.index<MethodNames>();
    const auto trap = [&run](auto read) {
        return [&run, read](const TrapOrFrame& each) {
            return each.level == 0 ? Cell(std::invoke(read, run.traps[each.trap])) : Cell();
        };
    };
    const auto where = [&run, &names](const TrapOrFrame& each) {
        const Trap& fired = run.traps[each.trap];
        if (each.level == 0) {
            return std::string(names.brief(fired.compilation ? run.compilations[fired.compilation].method
                                                             : outermostMethod(run, fired)));
        }
        const TrapFrame& frame = run.trapFrames[fired.frames.first + each.level];
        return "via " + siteName(run, frame.method, frame.bci);
    };
    const auto effect = [&run](const Trap& each) {
        return each.invalidation ? "invalidated" : run.records(Recorded::Invalidations) ? "kept" : "";
    };
    const auto place = [&run](const TrapOrFrame& each) {
        const Trap& fired = run.traps[each.trap];
        return each.level == 0 ? inCode(Place::of(run, each.trap))
                               : Place::of(run, run.trapFrames[fired.frames.first + each.level].method);
    };
    Table table =
        TableBuilder<TrapOrFrame>("Traps", std::move(rows))
            .column("frame", "In the code of", where)
            .help("The compiled method and, beneath it, the inlined calls that led to the trap, innermost first")
            .column("at_ms", "When", trap(&Trap::at), Unit::Milliseconds)

            .column("compile_id", "Id", trap(&Trap::compileId))
            .column("effect", "Code", trap(effect))
            .column("recompile_ms", "Recompile time",
                    trap([&run](const Trap& each) { return run.index<RecompileCosts>().after(each.invalidation); }),
                    Unit::Milliseconds, ColumnStyle::Cost)
            .help(recompileCostHelp)
            .depth([](const TrapOrFrame& each) { return each.level > 0 ? 1 : 0; })
            .place(place)
            .build();
    if (std::ranges::any_of(sites[row].traps, [&run](TrapId id) {
            const InvalidationId result = run.traps[id].invalidation;
            return result && run.invalidations[result].inferred;
        })) {
        table.note = "Which trap invalidated the code is inferred from the order of events.";
    }
    return table;
}

} // namespace jitlens
