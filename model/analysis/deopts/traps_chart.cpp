#include "analysis/common/chart_parts.h"
#include "analysis/common/not_recorded.h"
#include "analysis/common/places.h"
#include "analysis/common/selection.h"
#include "analysis/deopts/deopts.h"

#include <absl/strings/str_format.h>

namespace jitlens {

std::map<StringId, double> rowsOfReasons(const Run& run, std::span<const TrapId> traps, std::size_t mostRows,
                                         Axis& axis) {
    std::map<StringId, double> rows;
    for (const TrapId id : traps) {
        ++rows[run.traps[id].reason];
    }
    std::vector<std::pair<StringId, double>> counts(rows.begin(), rows.end());
    std::ranges::sort(counts, {},
                      [&run](const auto& each) { return std::pair(-each.second, run.strings[each.first]); });
    for (std::size_t index = 0; index < counts.size(); ++index) {
        const std::size_t row = std::min(index, mostRows - 1);
        const bool shared = row == mostRows - 1 && counts.size() > mostRows;
        rows[counts[index].first] = static_cast<double>(row);
        if (row == index) {
            axis.categories.push_back(shared ? absl::StrFormat("%d other reasons", counts.size() - row)
                                             : std::string(run.strings[counts[index].first]));
        }
    }
    return rows;
}

Chart trapsChart(std::span<const LabelledRun> runs, const Query& query) {
    const Run& run = *runs.front().run;
    std::vector<TrapId> traps = selectTraps(run, query);
    Chart chart{.title = "When traps fired",
                .subtitle = firstRunLabel(runs) + " · " + formatCount(std::ssize(traps), "trap")};
    std::erase_if(traps, [&run](TrapId id) { return !run.traps[id].at; });
    if (traps.empty()) {
        chart.subtitle = firstRunLabel(runs);
        if (run.records(Recorded::Traps)) {
            chart.note = run.traps.empty() ? "No trap fired." : "No trap passes the filter.";
        } else {
            chart.notRecorded = logsLack("traps");
        }
        return chart;
    }
    Panel panel{.domain = {.title = "Time", .unit = Unit::Milliseconds, .isTime = true}};
    if (run.vm.uptime && !query.filter.time) {
        panel.domain.reach = (*run.vm.uptime).count();
    }
    constexpr std::size_t mostRows = 6;
    const std::map<StringId, double> rows = rowsOfReasons(run, traps, mostRows, panel.values);
    const std::string kept = run.records(Recorded::Invalidations) ? "Trap" : "";
    for (const bool invalidated : {false, true}) {
        Series series{invalidated ? "Trap that invalidated its code" : kept,
                      Shape::Points,
                      {invalidated ? Colour::Role::Bad : Colour::Role::Muted}};
        const auto ids = std::make_shared<std::vector<TrapId>>();
        for (const TrapId id : traps) {
            if (const Trap& trap = run.traps[id]; static_cast<bool>(trap.invalidation) == invalidated) {
                series.marks.push_back({(*trap.at).count(), rows.at(trap.reason)});
                ids->push_back(id);
            }
        }
        series.label = [&run, ids](std::size_t mark) {
            const Trap& trap = run.traps[(*ids)[mark]];
            return absl::StrFormat("%s\n%s, %s", siteName(run, trap.method, trap.bci), run.strings[trap.reason],
                                   run.strings[trap.action]);
        };
        series.place = [&run, ids](std::size_t mark) { return inCode(Place::of(run, (*ids)[mark])); };
        if (!ids->empty()) {
            panel.series.push_back(std::move(series));
        }
    }
    chart.panels.push_back(std::move(panel));
    return chart;
}

} // namespace jitlens
