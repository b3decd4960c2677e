#include "analysis/common/not_recorded.h"
#include "analysis/common/places.h"
#include "analysis/metrics/metric_sums.h"
#include "analysis/metrics/scope_paths.h"

#include <jitlens/model/method_names.h>

#include <absl/strings/str_format.h>

#include <algorithm>

namespace jitlens {
namespace {

struct ScopeRow {
    ScopeId scope;
    int depth = 0;
    Maybe<double> own;
    Maybe<double> total;
    Maybe<double> messages; ///< in it and below it
};

/// One metric over the scope tree. With none, messages give the scopes their weight.
struct ScopeCosts {
    const NamedMetric* metric = nullptr;
    std::vector<ScopeRow> rows; ///< in tree order
    std::string note;

    double weightOf(const ScopeRow& row) const { return (metric != nullptr ? row.total : row.messages).valueOr(0); }
};

std::vector<ScopeRow> sumScopes(const Run& run, const Query& query, const NamedMetric* metric) {
    std::vector<ScopeRow> rows(run.scopes.size());
    const ValueFilter filter(run, query);
    if (metric != nullptr) {
        const std::vector<bool> parts = partsOf(run, *metric);
        for (const MetricValue& value : run.metricValues) {
            if (value.scope && parts[value.metric.index()] && filter.keeps(value.compilation)) {
                rows[value.scope.index()].own += commonValue(run, value);
            }
        }
    }
    for (const ScopeMessage& message : run.scopeMessages) {
        if (message.scope && filter.keeps(message.compilation)) {
            rows[message.scope.index()].messages += 1.0;
        }
    }
    for (std::size_t index = rows.size(); index-- > 0;) {
        ScopeRow& row = rows[index];
        row.scope = ScopeId(index);
        row.total += row.own;
        if (const ScopeId parent = run.scopes[index].parent) {
            rows[parent.index()].total += metric != nullptr && metric->ranked ? std::nullopt : row.total;
            rows[parent.index()].messages += row.messages;
        }
    }
    return rows;
}

ScopeCosts scopeCosts(const Run& run, const Query& query) {
    const auto& catalogue = run.index<MetricCatalogue>();
    ScopeCosts costs{.metric = query.metric.empty() ? catalogue.firstScoped() : catalogue.find(query.metric)};
    if (!query.metric.empty() && (costs.metric == nullptr || !costs.metric->scoped)) {
        costs.note = costs.metric == nullptr ? unknownMetricNote(query.metric)
                                             : absl::StrFormat("%s was not recorded by scope.", query.metric);
        costs.metric = nullptr;
    } else if (costs.metric != nullptr && costs.metric->ranked) {
        costs.note = "These are not added up: a function includes its instructions, and only the slowest are listed.";
    } else if (costs.metric != nullptr && costs.metric->name.ends_with("_Accm")) {
        costs.note =
            "An _Accm value includes nested ones, so a total counts a phase twice where it runs inside itself.";
    } else if (costs.metric != nullptr && costs.metric->name == MetricCatalogue::allTimers) {
        costs.note = "A phase's timer is kept in the scope around the phase.";
    }
    const std::vector<ScopeRow> byScope = sumScopes(run, query, costs.metric);
    std::vector<std::vector<ScopeRow>> children(byScope.size());
    std::vector<ScopeRow> stack;
    for (const ScopeRow& row : byScope) {
        const ScopeId parent = run.scopes[row.scope].parent;
        (parent ? children[parent.index()] : stack).push_back(row);
    }
    const auto costliestLast = [&](std::vector<ScopeRow>& rows) {
        std::ranges::stable_sort(rows, std::greater(), [&](const ScopeRow& row) { return costs.weightOf(row); });
        std::ranges::reverse(rows);
    };
    costliestLast(stack);
    while (!stack.empty()) {
        const ScopeRow row = costs.rows.emplace_back(stack.back());
        stack.pop_back();
        costliestLast(children[row.scope.index()]);
        for (const ScopeRow& child : children[row.scope.index()]) {
            stack.emplace_back(child).depth = row.depth + 1;
        }
    }
    return costs;
}

/// The flags leave out those of JDK 9, as a Graal that does not know an option refuses to start.
NotRecorded noScopes(const Run& run) {
    return {"This run has no scopes. Graal gives messages by scope with this flag, and values by scope only on JDK 9, "
            "with -Dgraal.Count=* -Dgraal.Time=* -Dgraal.DebugValueSummary=Complete.",
            graalFlags(run, {"Log=InliningPhase:3"})};
}

/// All rows without a focus. A leaf is shown among its siblings.
std::span<const ScopeRow> subtreeOf(const ScopeCosts& costs, ScopeId focus) {
    auto first = std::ranges::find(costs.rows, focus, &ScopeRow::scope);
    if (first == costs.rows.end()) {
        return costs.rows;
    }
    const int depth = first->depth;
    if (first + 1 == costs.rows.end() || (first + 1)->depth <= depth || costs.weightOf(*(first + 1)) <= 0) {
        while (first->depth > 0 && first->depth >= depth) {
            --first;
        }
    }
    return {first,
            std::find_if(first + 1, costs.rows.end(), [&](const ScopeRow& row) { return row.depth <= first->depth; })};
}

struct IcicleBox {
    ScopeId scope;
    Mark mark;
    std::size_t colour = 0;
};

std::vector<IcicleBox> icicleBoxes(const ScopeCosts& costs, std::span<const ScopeRow> rows) {
    constexpr std::size_t colours = 6;
    const int top = rows.empty() ? 0 : rows.front().depth;
    double whole = 0;
    for (const ScopeRow& row : rows) {
        whole += row.depth == top ? std::max(0.0, costs.weightOf(row)) : 0;
    }
    struct Level {
        double next = 0; ///< where the next child starts
        double width = 0;
        std::size_t colour = 0;
    };
    std::vector<Level> levels{{0, whole, 0}};
    std::size_t lastColour = 0;
    std::vector<IcicleBox> boxes;
    for (const ScopeRow& row : rows) {
        levels.resize(static_cast<std::size_t>(row.depth - top) + 1);
        const double width = std::max(0.0, costs.weightOf(row));
        const Level parent = levels.back();
        // A wide branch starts a colour, which the scopes below it keep.
        const bool branches = width < 0.8 * parent.width && width >= 0.08 * whole;
        const std::size_t colour = branches ? ++lastColour % colours : parent.colour;
        levels.back().next += width;
        levels.push_back({parent.next, width, colour});
        if (width > 0) {
            const Mark mark{
                .at = parent.next, .value = static_cast<double>(row.depth - top), .until = parent.next + width};
            boxes.push_back({row.scope, mark, colour});
        }
    }
    return boxes;
}

ScopeChart rankingChart(const Run& run, const ScopeCosts& costs) {
    constexpr std::size_t mostBars = 30;
    const std::string name(costs.metric->name);
    Panel panel{.values = {.title = name, .unit = costs.metric->unit}, .horizontal = true};
    Series& bars = panel.series.emplace_back();
    std::vector<ScopeId> scopes;
    for (const ScopeRow& row : costs.rows) {
        if (row.own && scopes.size() < mostBars) {
            bars.marks.push_back({.at = static_cast<double>(scopes.size()), .value = *row.own});
            panel.domain.categories.emplace_back(run.strings[run.scopes[row.scope].name]);
            scopes.push_back(row.scope);
        }
    }
    ScopeChart result{.chart = {.title = name, .note = costs.note}};
    if (!scopes.empty()) {
        result.chart.subtitle = absl::StrFormat("The largest %d", scopes.size());
        result.chart.panels.push_back(std::move(panel));
        result.scopes.push_back(std::move(scopes));
    }
    return result;
}

} // namespace

ScopeTree scopeTree(const Run& run, const Query& query) {
    ScopeCosts costs = scopeCosts(run, query);
    ScopeTree tree;
    for (const ScopeRow& row : costs.rows) {
        tree.scopes.push_back(row.scope);
    }
    const std::string_view name = costs.metric != nullptr ? costs.metric->name : "";
    const Unit unit = costs.metric != nullptr ? costs.metric->unit : Unit::Count;
    tree.table =
        TableBuilder("Scopes", std::move(costs.rows))
            .column("name", "Scope", [&run](const ScopeRow& row) { return run.strings[run.scopes[row.scope].name]; })
            .column(
                "total", "Total", [](const ScopeRow& row) { return numberCell(row.total); }, unit, ColumnStyle::Cost)
            .help("In this scope and in all below it")
            .column(
                "own", "Own", [](const ScopeRow& row) { return numberCell(row.own); }, unit, ColumnStyle::Cost)
            .help("Counted while this was the innermost scope")
            .column(
                "messages", "Messages", [](const ScopeRow& row) { return numberCell(row.messages); }, Unit::Count,
                ColumnStyle::Cost)
            .help("Lines logged in this scope and in all below it")
            .column("depth", "Depth", &ScopeRow::depth, Unit::None, ColumnStyle::Hidden)
            .column(
                "metric", "Metric", [name](const ScopeRow&) { return name; }, Unit::None, ColumnStyle::Hidden)
            .column(
                "scope", "Path", [&run](const ScopeRow& row) { return scopePath(run, row.scope); }, Unit::None,
                ColumnStyle::Hidden)
            .depth(&ScopeRow::depth)
            .notRecordedUnless(!run.scopes.empty(), noScopes(run))
            .build();
    tree.table.note = run.scopes.empty() ? std::string() : costs.note;
    return tree;
}

ScopeChart scopeChart(const Run& run, const Query& query, ScopeId focus) {
    if (run.scopes.empty()) {
        return {.chart = {.title = "Scopes", .notRecorded = noScopes(run)}};
    }
    const ScopeCosts costs = scopeCosts(run, query);
    if (costs.metric != nullptr && costs.metric->ranked) {
        return rankingChart(run, costs);
    }
    const std::string name(costs.metric != nullptr ? costs.metric->name : "Messages");
    ScopeChart result{.chart = {.title = name + " by scope", .note = costs.note}};
    Panel panel{.domain = {.title = name, .unit = costs.metric != nullptr ? costs.metric->unit : Unit::Count},
                .values = {.hidden = true}};
    const bool refused = costs.metric == nullptr && !costs.note.empty();
    for (const IcicleBox& box : icicleBoxes(costs, refused ? std::span<const ScopeRow>() : subtreeOf(costs, focus))) {
        panel.series.resize(std::max(panel.series.size(), box.colour + 1));
        result.scopes.resize(panel.series.size());
        panel.series[box.colour].marks.push_back(box.mark);
        result.scopes[box.colour].push_back(box.scope);
    }
    for (std::size_t colour = 0; colour < panel.series.size(); ++colour) {
        Series& series = panel.series[colour];
        series.shape = Shape::Spans;
        series.colour = {Colour::Role::Category, static_cast<int>(colour)};
        series.label = [&run, scopes = result.scopes[colour]](std::size_t mark) {
            return std::string(run.strings[run.scopes[scopes[mark]].name]);
        };
    }
    if (!panel.series.empty()) {
        result.chart.subtitle = "A scope is as wide as its total";
        result.chart.panels.push_back(std::move(panel));
    } else if (!refused) {
        result.chart.note = "No scope here has a value above zero.";
    }
    return result;
}

Table scopeMessagesTable(const Run& run, const Query& query, ScopeId scope) {
    std::vector<bool> inside(run.scopes.size());
    for (const ScopeId id : run.scopes.ids()) {
        const ScopeId parent = run.scopes[id].parent;
        inside[id.index()] = id == scope || (parent && inside[parent.index()]);
    }
    const ValueFilter filter(run, query);
    using Row = const ScopeMessage*;
    std::vector<Row> rows;
    for (const ScopeMessage& message : run.scopeMessages) {
        if (filter.keeps(message.compilation) && (!scope || (message.scope && inside[message.scope.index()]))) {
            rows.push_back(&message);
        }
    }
    const auto placeOf = [&run](Row row) { return row->compilation ? Place::of(run, row->compilation) : Place(); };
    return TableBuilder("Scope messages", std::move(rows))
        .column("compile_id", "Id", [&run](Row row) { return compileIdOf(run, row->compilation); })
        .column(
            "method", "Method", [&run, placeOf](Row row) { return run.index<MethodNames>().full(placeOf(row).method); },
            Unit::None, ColumnStyle::Method)
        .column("name", "Scope",
                [&run](Row row) { return run.strings[row->scope ? run.scopes[row->scope].name : StringId()]; })
        .column("message", "Message", [&run](Row row) { return run.strings[row->text]; })
        .column(
            "scope", "Path", [&run](Row row) { return scopePath(run, row->scope); }, Unit::None, ColumnStyle::Hidden)
        .place(placeOf)
        .notRecordedUnless(
            !run.scopeMessages.empty(),
            {"This run has no messages from the compiler. Graal logs those of its inliner with these flags.",
             graalFlags(run, {"Log=InliningPhase:3", "PrintCompilation=true"})})
        .build();
}

} // namespace jitlens
