#include "analysis/inlining/refusals.h"
#include "analysis/common/not_recorded.h"
#include "analysis/common/places.h"

#include <array>

namespace jitlens {
namespace {

enum class RefusalLevel : std::uint8_t { Reason, Callee, Site };

struct RefusalRow {
    RefusalLevel level = RefusalLevel::Site;
    std::uint32_t reason = 0;
    std::uint32_t parent = 0; ///< its index among the rows of the level above
    CallSiteId site;          ///< of a group, any one of its sites
    std::int32_t sites = 0;
    std::int32_t refusals = 0;
    MaybeLong count;

    void add(const RefusalRow& part) {
        site = site ? site : part.site;
        sites += part.sites;
        refusals += part.refusals;
        count += part.count;
    }
};

using RefusalLevels = std::array<std::vector<RefusalRow>, 3>;

RefusalLevels groupRefusals(const Run& run, const Query& query, ReasonNumbers& numbers) {
    absl::flat_hash_map<std::tuple<std::uint32_t, MethodId, MethodId, std::int32_t>, std::uint32_t> siteRows;
    std::vector<std::pair<std::uint32_t, CallTally>> tallies;
    DecisionFilter(run, query).forEachCall([&](CallSiteId id, const CallSite& site) {
        if (staysACall(site.verdict)) {
            const std::uint32_t reason = numbers.numberOf(id);
            const auto [row, isNew] = siteRows.try_emplace({reason, site.callee, site.caller, site.bci.valueOr(-1)},
                                                           static_cast<std::uint32_t>(tallies.size()));
            (isNew ? tallies.emplace_back(reason, CallTally()) : tallies[row->second])
                .second.add(id, callCount(run, site));
        }
    });

    RefusalLevels levels;
    auto& [reasons, callees, sites] = levels;
    for (std::uint32_t reason = 0; reason < numbers.reasons().size(); ++reason) {
        reasons.push_back({RefusalLevel::Reason, reason});
    }
    absl::flat_hash_map<std::pair<std::uint32_t, MethodId>, std::uint32_t> calleeRows;
    for (const auto& [reason, tally] : tallies) {
        const auto [callee, isNew] = calleeRows.try_emplace({reason, run.callSites[tally.hottest].callee},
                                                            static_cast<std::uint32_t>(callees.size()));
        if (isNew) {
            callees.push_back({RefusalLevel::Callee, reason, reason});
        }
        sites.push_back({RefusalLevel::Site, reason, callee->second, tally.hottest, 1, tally.decisions,
                         tally.count ? MaybeLong(*tally.count) : MaybeLong()});
        callees[callee->second].add(sites.back());
        reasons[reason].add(sites.back());
    }
    return levels;
}

/// Each row before its parts, and among siblings the most calls first.
std::vector<RefusalRow> inTreeOrder(const RefusalLevels& levels) {
    std::array<std::vector<std::vector<std::uint32_t>>, 3> children;
    for (std::size_t level = 0; level < levels.size(); ++level) {
        children[level].resize(level == 0 ? 1 : levels[level - 1].size());
        for (std::uint32_t row = 0; row < levels[level].size(); ++row) {
            children[level][levels[level][row].parent].push_back(row);
        }
    }
    std::vector<RefusalRow> rows;
    const auto append = [&](const auto& self, std::size_t level, std::uint32_t parent) -> void {
        std::vector<std::uint32_t>& siblings = children[level][parent];
        std::ranges::sort(siblings, std::greater(), [&](std::uint32_t row) {
            return std::tuple(levels[level][row].count, levels[level][row].refusals, ~row);
        });
        for (const std::uint32_t row : siblings) {
            rows.push_back(levels[level][row]);
            if (level + 1 < levels.size()) {
                self(self, level + 1, row);
            }
        }
    };
    append(append, 0, 0);
    return rows;
}

} // namespace

std::uint32_t ReasonNumbers::numberOf(CallSiteId site) {
    const CallSite& call = m_run.callSites[site];
    const Compiler compiler = m_run.compilations[call.compilation].compiler;
    const auto [known, isNewString] = m_byString.try_emplace({call.reason, compiler, call.verdict});
    if (isNewString) {
        InliningReason reason = inliningReason(m_run, site);
        reason.text = reason.text.empty() ? "(no reason given)" : reason.text;
        const auto [number, isNew] =
            m_byWords.try_emplace({reason.text, compiler}, static_cast<std::uint32_t>(m_reasons.size()));
        if (isNew) {
            m_reasons.push_back({reason, compiler});
        }
        known->second = number->second;
    }
    return known->second;
}

Table refusalsTable(const Run& run, const Query& query) {
    using enum RefusalLevel;
    ReasonNumbers numbers(run);
    std::vector<RefusalRow> rows = inTreeOrder(groupRefusals(run, query, numbers));
    const auto reasons = std::make_shared<const std::vector<RefusalReason>>(numbers.reasons());
    const auto& names = run.index<MethodNames>();
    const auto from = [&run](RefusalLevel level, auto read) {
        return [&run, level, read](const RefusalRow& row) {
            return row.level >= level ? Cell(std::invoke(read, run.callSites[row.site])) : Cell();
        };
    };
    const auto name = [&run, &names, reasons](const RefusalRow& row) -> Cell {
        const CallSite& site = run.callSites[row.site];
        return row.level == Reason   ? Cell((*reasons)[row.reason].reason.text)
               : row.level == Callee ? Cell(site.callee ? names.withoutPackage(site.callee) : "(an unknown callee)")
                                     : Cell("in " + siteName(run, site.caller, site.bci));
    };
    const auto limit = [&run, reasons](const RefusalRow& row) {
        const std::string_view flag = (*reasons)[row.reason].reason.flag;
        return flag.empty() || row.level != Reason ? std::string() : vmLimit(run, flag).text();
    };
    const auto explanation = [&run, reasons](const RefusalRow& row) {
        const InliningReason& reason = (*reasons)[row.reason].reason;
        return row.level == Reason ? explainReason(run, reason) : explainCall(run, row.site);
    };
    const auto place = [&run](const RefusalRow& row) {
        const MethodId callee = run.callSites[row.site].callee;
        return row.level == Site               ? inCode(Place::of(run, row.site))
               : row.level == Callee && callee ? Place::of(run, callee)
                                               : Place();
    };
    constexpr auto hidden = ColumnStyle::Hidden;
    static constexpr std::array levelNames = {"reason", "callee", "site"};
    Table table =
        TableBuilder<RefusalRow>("Refusals", std::move(rows))
            .column("name", "Reason, callee and site", name)
            .column(
                "level", "Level", [](const RefusalRow& row) { return levelNames[static_cast<std::size_t>(row.level)]; },
                Unit::None, hidden)
            .column("compiler", "Compiler",
                    [reasons](const RefusalRow& row) { return nameOf((*reasons)[row.reason].compiler); })
            .column(
                "reason", "Reason", [reasons](const RefusalRow& row) { return (*reasons)[row.reason].reason.text; },
                Unit::None, hidden)
            .column("callee", "Callee",
                    from(Callee, [&names](const CallSite& site) { return names.full(site.callee); }), Unit::None,
                    hidden)
            .column("caller", "Caller", from(Site, [&names](const CallSite& site) { return names.full(site.caller); }),
                    Unit::None, hidden)
            .column("bci", "bci", from(Site, &CallSite::bci), Unit::None, hidden)
            .column("count", "Calls", &RefusalRow::count, Unit::Count, ColumnStyle::Cost)
            .help("The highest count in the profile of each site at compile time, not the run's; C1 logs none")
            .column("sites", "Sites", &RefusalRow::sites, Unit::Count)
            .help("Distinct calls in the bytecode")
            .column("refusals", "Refusals", &RefusalRow::refusals, Unit::Count)
            .help("A site is refused again in each compilation that holds it")
            .column("callee_bytes", "Size", from(Callee, &CallSite::calleeBytes), Unit::Bytes)
            .help("The callee's bytecode")
            .column("limit", "Limit", limit)
            .column("explanation", "Meaning", explanation, Unit::None, hidden)
            .depth([](const RefusalRow& row) { return static_cast<int>(row.level); })
            .place(place)
            .build();
    table.notRecorded = inliningMissing(run);
    return table;
}

} // namespace jitlens
