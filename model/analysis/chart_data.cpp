#include <jitlens/model/chart.h>

#include <cmath>

namespace jitlens {
namespace {

/// The marks of one series or marker.
struct MarkGroup {
    const Panel* panel = nullptr;
    const Series* series = nullptr; ///< null for a marker
    const std::string* name = nullptr;
    const std::vector<Mark>* marks = nullptr;
};

struct MarkRow {
    MarkGroup group;
    std::size_t index = 0;

    const Mark& mark() const { return (*group.marks)[index]; }
    bool has(std::initializer_list<Shape> shapes) const {
        return group.series != nullptr && std::ranges::find(shapes, group.series->shape) != shapes.end();
    }
};

Cell cellOn(const Axis& axis, double position) {
    if (axis.categories.empty()) {
        return position;
    }
    const double index = std::round(position);
    if (!(index >= 0 && index < static_cast<double>(axis.categories.size()))) {
        return {};
    }
    const std::string_view name = axis.categories[static_cast<std::size_t>(index)];
    return name.substr(std::min(name.find_first_not_of(' '), name.size()));
}

Cell unitOn(const Axis& axis) {
    return axis.categories.empty() ? unitSymbol(axis.isTime ? Unit::Milliseconds : axis.unit) : "";
}

std::vector<MarkRow> markRowsOf(const Chart& chart) {
    std::vector<MarkRow> rows;
    const auto add = [&rows](const MarkGroup& group) {
        for (std::size_t index = 0; index < group.marks->size(); ++index) {
            rows.push_back({group, index});
        }
    };
    for (const Panel& panel : chart.panels) {
        for (const Series& series : panel.series) {
            add({&panel, &series, &series.name, &series.marks});
        }
        for (const Marker& marker : panel.markers) {
            add({&panel, nullptr, &marker.name, &marker.marks});
        }
    }
    return rows;
}

Cell atOf(const MarkRow& row) {
    const Axis& axis = row.group.panel->domain;
    const Mark& mark = row.mark();
    const bool sharesCategory = !axis.categories.empty() && !row.has({Shape::Spans});
    return cellOn(axis, sharesCategory ? (mark.at + mark.until.valueOr(mark.at)) / 2 : mark.at);
}

Cell untilOf(const MarkRow& row) {
    return row.group.panel->domain.categories.empty() ? row.mark().until : std::nullopt;
}

/// For a bar its own length, wherever it starts.
Cell valueOf(const MarkRow& row) {
    if (row.group.series == nullptr) {
        return {};
    }
    if (row.has({Shape::Tally})) {
        return 1;
    }
    return row.has({Shape::Bars}) ? Cell(row.mark().value - row.mark().base)
                                  : cellOn(row.group.panel->values, row.mark().value);
}

} // namespace

Table chartData(const Chart& chart) {
    // The table owns a copy, so that it may outlive the chart.
    const auto kept = std::make_shared<const Chart>(chart);
    const auto end = [kept](double Mark::*which) {
        return [kept, which](const MarkRow& row) {
            return row.has({Shape::Bars, Shape::Ranges}) ? Cell(row.mark().*which) : Cell();
        };
    };
    Table table =
        TableBuilder<MarkRow>(chart.title, markRowsOf(*kept))
            .column("panel", "Panel", [](const MarkRow& row) { return std::string_view(row.group.panel->title); })
            .column("series", "Series", [](const MarkRow& row) { return std::string_view(*row.group.name); })
            .column("label", "Label",
                    [](const MarkRow& row) {
                        const Series* series = row.group.series;
                        std::string label = series != nullptr && series->label ? series->label(row.index) : "";
                        std::ranges::replace(label, '\n', ' ');
                        return label;
                    })
            .column("at", "At", atOf)
            .column("until", "Until", untilOf)
            .column("at_unit", "Unit of at", [](const MarkRow& row) { return unitOn(row.group.panel->domain); })
            .column("value", "Value", valueOf)
            .column("from", "From", end(&Mark::base))
            .column("to", "To", end(&Mark::value))
            .column("unit", "Unit", [](const MarkRow& row) { return unitOn(row.group.panel->values); })
            .build();
    table.note = chart.note;
    table.notRecorded = chart.notRecorded;
    return table;
}

} // namespace jitlens
