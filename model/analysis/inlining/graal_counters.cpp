#include "analysis/common/not_recorded.h"
#include "analysis/common/places.h"
#include "analysis/common/selection.h"
#include "analysis/inlining/inlining.h"
#include "analysis/metrics/scope_paths.h"

#include <jitlens/model/metric_views.h>
#include <jitlens/model/totals.h>

#include <absl/strings/str_format.h>

#include <array>
#include <map>

namespace jitlens {
namespace {

constexpr std::array counterNames = {metric_names::inliningConsidered, metric_names::inliningRuns,
                                     metric_names::inliningPerformed};
constexpr std::size_t mostCounterRows = 8;
constexpr std::string_view counterCaveat =
    "InliningConsidered counts only the calls that reached Graal's last check, so these counters give no success rate.";

struct CounterRow {
    std::string_view level; ///< "run", "scope", "method" or "compilation"
    std::string name;
    Place place;
    std::array<Maybe<double>, counterNames.size()> values;

    bool recorded() const { return static_cast<bool>(std::ranges::max(values)); }
};

struct Counters {
    CounterRow total{"run"};
    std::vector<CounterRow> scopes;
    std::vector<CounterRow> methods;
    std::vector<CounterRow> compilations;
};

template <class Key, class Describe>
std::vector<CounterRow> largestFirst(std::map<Key, CounterRow> byKey, Describe describe) {
    std::vector<CounterRow> rows;
    for (auto& [key, row] : byKey) {
        describe(key, row);
        rows.push_back(std::move(row));
    }
    std::ranges::stable_sort(rows, std::greater(), [](const CounterRow& row) { return std::ranges::max(row.values); });
    return rows;
}

Counters countersOf(const Run& run, const Query& query) {
    std::vector<std::size_t> counterOf;
    for (const Metric& metric : run.metrics) {
        counterOf.push_back(
            static_cast<std::size_t>(std::ranges::find(counterNames, run.strings[metric.name]) - counterNames.begin()));
    }
    const bool wholeRun = query.filter == Filter() && !namesMethods(query);
    const std::vector<bool> selected = selectionMask(run, query);

    Counters counters;
    std::map<ScopeId, CounterRow> runWideScopes;
    std::map<ScopeId, CounterRow> scopes;
    std::map<MethodId, CounterRow> methods;
    std::map<CompilationId, CounterRow> compilations;
    for (const MetricValue& each : run.metricValues) {
        const std::size_t counter = counterOf[each.metric.index()];
        if (counter == counterNames.size() || !(each.compilation ? selected[each.compilation.index()] : wholeRun)) {
            continue;
        }
        if (each.scope) {
            (each.compilation ? scopes : runWideScopes)[each.scope].values[counter] += each.value;
        }
        if (each.compilation) {
            compilations[each.compilation].values[counter] += each.value;
            counters.total.values[counter] += each.value;
            if (const MethodId method = run.compilations[each.compilation].method) {
                methods[method].values[counter] += each.value;
            }
        }
    }
    for (std::size_t counter = 0; wholeRun && counter < counterNames.size(); ++counter) {
        counters.total.values[counter] = metricTotal(run, counterNames[counter]);
    }

    const auto& names = run.index<MethodNames>();
    counters.total.name = wholeRun ? "Whole run" : "These compilations";
    counters.scopes = largestFirst(runWideScopes.empty() ? scopes : runWideScopes, [&](ScopeId id, CounterRow& row) {
        row = {"scope", scopePath(run, id), {.run = &run, .topic = Topic::Metrics}, row.values};
    });
    counters.methods = largestFirst(std::move(methods), [&](MethodId id, CounterRow& row) {
        row = {"method", std::string(names.brief(id)), Place::of(run, id), row.values};
    });
    counters.compilations = largestFirst(std::move(compilations), [&](CompilationId id, CounterRow& row) {
        const Compilation& each = run.compilations[id];
        const std::string name(each.method ? names.brief(each.method) : run.strings[each.comment]);
        row = {"compilation", each.compileId ? absl::StrFormat("%s #%d", name, *each.compileId) : name,
               Place::of(run, id), row.values};
    });
    return counters;
}

Colour colourOfCounter(std::size_t counter) {
    return {Colour::Role::Category, static_cast<int>(counter)};
}

Panel counterPanel(std::string title, std::vector<CounterRow> list, std::size_t most) {
    if (list.size() > most) {
        absl::StrAppendFormat(&title, " (the largest %d of %s)", most,
                              formatQuantity(static_cast<double>(list.size()), Unit::Count));
        list.resize(most);
    }
    Panel panel{.title = std::move(title),
                .values = {"Count", Unit::Count},
                .horizontal = true,
                .weight = 1.5 * static_cast<double>(list.size()) + 2};
    for (const CounterRow& row : list) {
        const std::string name = row.level == "scope" ? row.name.substr(row.name.rfind('.') + 1) : row.name;
        panel.domain.categories.push_back(row.recorded() ? name : name + " (not recorded)");
    }
    for (std::size_t counter = 0; counter < counterNames.size(); ++counter) {
        Series series{std::string(counterNames[counter]), Shape::Bars, colourOfCounter(counter)};
        const auto rows = std::make_shared<std::vector<CounterRow>>();
        for (std::size_t row = 0; row < list.size(); ++row) {
            if (const Maybe<double> value = list[row].values[counter]) {
                series.marks.push_back(barInGroup(row, counter, counterNames.size(), *value));
                rows->push_back(list[row]);
            }
        }
        series.label = [rows](std::size_t mark) { return (*rows)[mark].name; };
        series.place = [rows](std::size_t mark) { return (*rows)[mark].place; };
        if (!rows->empty()) {
            panel.series.push_back(std::move(series));
        }
    }
    return panel;
}

Panel totalsPanel(const CounterRow& total) {
    Panel panel{.title = "Graal's counters", .values = {"Count", Unit::Count}, .horizontal = true, .weight = 5};
    for (std::size_t counter = 0; counter < counterNames.size(); ++counter) {
        const Maybe<double> value = total.values[counter];
        panel.domain.categories.push_back(std::string(counterNames[counter]).append(value ? "" : " (not recorded)"));
        if (value) {
            panel.series.push_back(
                {.colour = colourOfCounter(counter), .marks = {{static_cast<double>(counter), *value}}});
        }
    }
    return panel;
}

void addPanelsOfOneRun(Chart& chart, Counters counters) {
    chart.panels.push_back(totalsPanel(counters.total));
    std::erase_if(counters.methods, [](const CounterRow& row) { return std::ranges::max(row.values).valueOr(0) == 0; });
    if (counters.methods.size() > 1) {
        chart.panels.push_back(
            counterPanel("Graal's counters by method", std::move(counters.methods), mostCounterRows));
    } else if (counters.compilations.size() > 1) {
        chart.panels.push_back(
            counterPanel("Graal's counters by compilation", std::move(counters.compilations), mostCounterRows));
    }
    if (!counters.scopes.empty()) {
        chart.panels.push_back(counterPanel("Graal's counters by scope", std::move(counters.scopes), mostCounterRows));
    }
}

} // namespace

bool hasInliningCounters(const Run& run) {
    return std::ranges::any_of(run.metrics, [&run](const Metric& metric) {
        return std::ranges::count(counterNames, run.strings[metric.name]) > 0;
    });
}

void addCounterPanels(Chart& chart, std::span<const QueriedRun> runs) {
    std::vector<CounterRow> totals;
    Counters counters;
    for (const QueriedRun& each : runs) {
        counters = each.query ? countersOf(*each.labelled->run, *each.query) : Counters();
        totals.push_back({"run", each.labelled->label, {}, counters.total.values});
    }
    if (std::ranges::none_of(totals, &CounterRow::recorded)) {
        return;
    }
    if (runs.size() == 1) {
        addPanelsOfOneRun(chart, std::move(counters));
    } else {
        chart.panels.push_back(counterPanel("Graal's counters by run", std::move(totals), runs.size()));
    }
    chart.note = counterCaveat;
}

Table inliningCountersTable(const Run& run, const Query& query) {
    const Counters counters = countersOf(run, query);
    std::vector<CounterRow> rows;
    if (counters.total.recorded()) {
        rows.push_back(counters.total);
    }
    for (const auto* part : {&counters.scopes, &counters.methods, &counters.compilations}) {
        rows.insert(rows.end(), part->begin(), part->end());
    }
    const auto& names = run.index<MethodNames>();
    const auto counter = [](std::size_t index) { return [index](const CounterRow& row) { return row.values[index]; }; };
    const auto compileId = [&run](const CounterRow& row) { return compileIdOf(run, row.place.compilation); };
    const bool recorded = std::ranges::any_of(
        counterNames, [&run](std::string_view name) { return static_cast<bool>(metricTotal(run, name)); });
    Table table = TableBuilder<CounterRow>("Graal's inlining counters", std::move(rows))
                      .column("level", "Level", &CounterRow::level)
                      .column("name", "Name", &CounterRow::name)
                      .column(
                          "method", "Method", [&names](const CounterRow& row) { return names.full(row.place.method); },
                          Unit::None, ColumnStyle::Hidden)
                      .column("compile_id", "Id", compileId, Unit::None, ColumnStyle::Hidden)
                      .column("considered", "Considered", counter(0), Unit::Count)
                      .help("Call sites that reached the inliner's last check")
                      .column("runs", "Runs", counter(1), Unit::Count)
                      .help("Callees spliced into a graph")
                      .column("performed", "Performed", counter(2), Unit::Count)
                      .help("Callees spliced in and cleaned up")
                      .place(&CounterRow::place)
                      .notRecordedUnless(recorded, {"This run records none of Graal's inlining counters.",
                                                    graalFlags(run, {"Counters=", "MetricsFile=metrics.csv"})})
                      .build();
    table.note = table.rowCount > 0 ? counterCaveat : "";
    return table;
}

} // namespace jitlens
