#include <jitlens/model/compare.h>
#include <jitlens/model/method_index.h>
#include <jitlens/model/method_keys.h>
#include <jitlens/model/trends.h>

#include <absl/strings/str_format.h>

#include <algorithm>

namespace jitlens {
namespace {

std::span<const CompilationId> historyIn(const Run& run, const Place& method) {
    const MethodId own = run.index<MethodKeys>().match(*method.run, method.method);
    return own ? run.index<MethodHistories>().of(own) : std::span<const CompilationId>();
}

/// From when code was installed until it was retired or the run ended; the moment at which a compilation failed.
std::optional<Mark> lifeOf(const Run& run, const Compilation& code) {
    const MaybeMillis from = code.installed ? code.installed : code.end() ? code.end() : code.start;
    if (!from || !code.finished()) {
        return std::nullopt;
    }
    if (code.outcome == Outcome::Failed) {
        return Mark{.at = (*from).count()};
    }
    const MaybeMillis until = code.invalidation ? run.invalidations[code.invalidation].at : run.vm.uptime;
    return Mark{.at = (*from).count(), .until = std::max(*from, until.valueOr(*from)).count()};
}

Series seriesOfLives(std::string name, Colour colour, std::vector<Mark> marks, const std::vector<Place>& places) {
    const auto label = [places](std::size_t mark) {
        const Compilation& code = places[mark].run->compilations[places[mark].compilation];
        return absl::StrFormat("%s%s%s", nameOf(code.compiler), code.osr ? " OSR" : "",
                               code.compileId ? absl::StrFormat(" #%d", *code.compileId) : "");
    };
    return {.name = std::move(name),
            .shape = marks.front().until ? Shape::Spans : Shape::Points,
            .colour = colour,
            .marks = std::move(marks),
            .label = label,
            .place = [places](std::size_t mark) { return places[mark]; }};
}

} // namespace

Chart historiesChart(std::span<const LabelledRun> runs, const Place& method) {
    Panel panel{.domain = {.title = "Time", .unit = Unit::Milliseconds, .isTime = true}};
    std::vector<std::string>& lanes = panel.values.categories;
    const std::vector<std::string> labels = shortLabels(runs);
    // By whether it failed, then by tier, so that later code is drawn over the code that it replaces.
    std::map<std::pair<bool, Tier>, std::pair<std::vector<Mark>, std::vector<Place>>> lives;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const Run& run = *runs[i].run;
        const std::size_t lane = lanes.size();
        lanes.push_back(labels[i]);
        for (const CompilationId id : historyIn(run, method)) {
            const Compilation& code = run.compilations[id];
            if (std::optional<Mark> life = lifeOf(run, code)) {
                // OSR code lives beside the method's other code.
                if (code.osr && lanes.size() == lane + 1) {
                    lanes.push_back(labels[i] + " OSR");
                }
                life->value = static_cast<double>(lane + (code.osr ? 1 : 0));
                const bool failed = code.outcome == Outcome::Failed;
                auto& [marks, places] = lives[{failed, failed ? Tier::Unknown : code.tier}];
                marks.push_back(*life);
                places.push_back(Place::of(run, id));
            }
        }
    }
    for (auto& [kind, life] : lives) {
        const auto [failed, tier] = kind;
        const std::string name = tier == Tier::Unknown ? "code" : absl::StrFormat("tier %d", static_cast<int>(tier));
        panel.series.push_back(seriesOfLives(failed ? "failed" : name,
                                             failed ? Colour{Colour::Role::Bad} : Colour::of(tier),
                                             std::move(life.first), life.second));
    }
    Chart chart{.title = "History in each run",
                .subtitle = std::string(method.run->index<MethodKeys>().of(method.method))};
    if (panel.series.empty()) {
        chart.note = "No run has a timed compilation of this method on its own.";
    } else {
        chart.panels.push_back(std::move(panel));
    }
    return chart;
}

Place bestCodeIn(std::span<const LabelledRun> runs, const Place& method) {
    Place best;
    std::optional<std::tuple<bool, Tier, bool>> bestRank;
    for (const LabelledRun& each : runs) {
        const Run& run = *each.run;
        for (const CompilationId id : historyIn(run, method)) {
            const Compilation& code = run.compilations[id];
            const std::tuple rank(code.outcome == Outcome::Installed, code.tier, !code.osr);
            if (code.began() && (rank > bestRank || (rank == bestRank && best.run == &run))) {
                best = Place::of(run, id);
                bestRank = rank;
            }
        }
    }
    return best;
}

} // namespace jitlens
