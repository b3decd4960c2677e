#include "analysis/compare/sides.h"

#include <jitlens/model/compare.h>

#include <absl/strings/str_format.h>

#include <algorithm>

namespace jitlens {
namespace {

std::string rangeText(const Spread& spread, Unit unit) {
    return spread.low == spread.high ? std::string() : compare::describeRange(spread, unit);
}

std::string medianText(const Spread& spread, Unit unit) {
    return spread.median ? formatQuantity(*spread.median, unit) : std::string();
}

std::string changeText(const ComparedTotal& total) {
    if (!total.base.median || !total.next.median) {
        return {};
    }
    if (total.base.median == total.next.median) {
        return "same";
    }
    const Maybe<double> percent = total.changePercent();
    const bool overlap = total.base.low <= total.next.high && total.next.low <= total.base.high;
    return (percent ? absl::StrFormat("%+.1f%%", *percent) : "up from zero") + (overlap ? ", ranges overlap" : "");
}

Table tableOfChanges(std::string title, const Comparison& comparison, const std::vector<Change>& changes) {
    std::map<const Run*, std::string> labels = {{nullptr, ""}};
    for (const auto* side : {&comparison.base, &comparison.next}) {
        for (const LabelledRun& each : *side) {
            labels[each.run.get()] = each.label;
        }
    }
    const auto compileId = [](const Change& change) {
        const Place& place = change.place();
        return place.compilation ? place.run->compilations[place.compilation].compileId : MaybeInt();
    };
    return TableBuilder<Change>(std::move(title), changes)
        .column(
            "direction", "Direction", [](const Change& change) { return nameOf(change.direction); }, Unit::None,
            ColumnStyle::Verdict)
        .help("Worse or better only if it holds in every run and the logs show its cause")
        .column("kind", "Change", [](const Change& change) { return nameOf(change.kind); })
        .column("method", "Method", &Change::method, Unit::None, ColumnStyle::Method)
        .column("bci", "Bci", &Change::bci)
        .column("callee", "Callee", &Change::callee, Unit::None, ColumnStyle::Method)
        .column("base", "Base", &Change::base)
        .column("new", "New", &Change::next)
        .column("count", "Count", &Change::heat, Unit::Count)
        .help("How hot the code is: the profile's count for the call or the method when it was compiled")
        .column("explanation", "Explanation", &Change::explanation, Unit::None, ColumnStyle::Prose)
        .column(
            "run", "Run", [labels](const Change& change) { return labels.at(change.place().run); }, Unit::None,
            ColumnStyle::Hidden)
        .column("compile_id", "Compile id", compileId, Unit::None, ColumnStyle::Hidden)
        .place([](const Change& change) { return change.place(); })
        .build();
}

void addSpreadColumns(TableBuilder<ComparedTotal>& table, const std::string& key, const std::string& title,
                      Spread ComparedTotal::*side) {
    const auto addNumber = [&](const char* suffix, Maybe<double> Spread::*number) {
        table.column(
            key + suffix, key + suffix, [side, number](const ComparedTotal& total) { return total.*side.*number; },
            Unit::Count, ColumnStyle::Hidden);
    };
    addNumber("", &Spread::median);
    addNumber("_min", &Spread::low);
    addNumber("_max", &Spread::high);
    table.column(key + "_text", title, [side](const ComparedTotal& row) { return medianText(row.*side, row.unit); })
        .help("The median of this side's runs")
        .column(key + "_range_text", title + " range",
                [side](const ComparedTotal& row) { return rangeText(row.*side, row.unit); });
}

} // namespace

std::string_view nameOf(Direction direction) {
    constexpr auto names = std::to_array<std::string_view>({"worse", "better", "neutral"});
    return names.at(static_cast<std::size_t>(direction));
}

std::string_view nameOf(RunGroup group) {
    return group == RunGroup::Base ? "base" : group == RunGroup::New ? "new" : "";
}

std::string_view nameOf(ChangeKind kind) {
    constexpr auto names = std::to_array<std::string_view>(
        {"no-longer-inlined", "newly-inlined", "megamorphic", "monomorphic", "call", "repeated-deopts",
         "compile-failure", "top-tier", "graph-size", "code-size", "counter", "flag", "vm"});
    return names.at(static_cast<std::size_t>(kind));
}

Spread spreadOf(std::vector<double> values) {
    if (values.empty()) {
        return {};
    }
    std::ranges::sort(values);
    const std::size_t count = values.size();
    return {std::midpoint(values[(count - 1) / 2], values[count / 2]), values.front(), values.back(), count};
}

Maybe<double> ComparedTotal::changePercent() const {
    if (!base.median || !next.median || *base.median == 0) {
        return {};
    }
    return (*next.median - *base.median) / std::abs(*base.median) * 100;
}

std::size_t Comparison::count(Direction direction) const {
    return static_cast<std::size_t>(std::ranges::count(changes, direction, &Change::direction));
}

std::string headline(const Comparison& comparison) {
    const auto number = [](std::size_t count) { return formatQuantity(static_cast<double>(count), Unit::Count); };
    const auto worse = static_cast<std::int64_t>(comparison.count(Direction::Worse));
    const auto compiled = [](const LabelledRun& each) { return !each.run->compilations.empty(); };
    if (std::ranges::none_of(comparison.base, compiled) && std::ranges::none_of(comparison.next, compiled)) {
        return "These runs have no compilations, so only their figures are compared.";
    }
    const std::string verdict = worse > 0 ? formatCount(worse, "change is", "changes are") + " worse"
                                : comparison.blindSpot.empty()
                                    ? "Nothing is worse"
                                    : "These logs cannot show whether compiled code is worse";
    return absl::StrFormat("%s; %s better, %s neutral, %s unstable.", verdict,
                           number(comparison.count(Direction::Better)), number(comparison.count(Direction::Neutral)),
                           number(comparison.unstable.size()));
}

Table totalsTable(const Comparison& comparison) {
    TableBuilder<ComparedTotal> table("Totals", comparison.totals);
    table.column("total", "Key", &ComparedTotal::key, Unit::None, ColumnStyle::Hidden)
        .column("title", "Total", &ComparedTotal::title)
        .column(
            "unit", "Unit", [](const ComparedTotal& total) { return unitSymbol(total.unit); }, Unit::None,
            ColumnStyle::Hidden);
    addSpreadColumns(table, "base", "Base", &ComparedTotal::base);
    addSpreadColumns(table, "new", "New", &ComparedTotal::next);
    return table.column("change_percent", "Change", &ComparedTotal::changePercent, Unit::Percent, ColumnStyle::Hidden)
        .column("change_text", "Change", changeText)
        .help("Of the medians. Where the ranges overlap, it may well be noise")
        .build();
}

Table changesTable(const Comparison& comparison) {
    Table table = tableOfChanges("Changes", comparison, comparison.changes);
    table.note = comparison.changes.empty() ? "No change holds in every run." : "";
    return table;
}

Table unstableTable(const Comparison& comparison) {
    Table table = tableOfChanges("Unstable", comparison, comparison.unstable);
    table.note = comparison.unstable.empty()
                     ? "Nothing differs within a side."
                     : "These differ within a side, or were seen on one side only. Identical runs have them too.";
    return table;
}

} // namespace jitlens
