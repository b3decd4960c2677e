#pragma once

#include <jitlens/model/chart.h>

namespace jitlens {

struct TableView {
    std::string_view name; ///< public: `jitlens table NAME`
    std::string_view description;
    Table (*make)(const Run& run, const Query& query);
};

struct ChartView {
    std::string_view name; ///< public: `jitlens chart NAME`
    std::string_view description;
    /// Takes at least one run. The ids in the query belong to the first.
    Chart (*make)(std::span<const LabelledRun> runs, const Query& query);
};

/// Every table and chart, by name.
struct Views {
    std::vector<TableView> tables;
    std::vector<ChartView> charts;
};

const Views& views();

/// Both throw UsageError for an unknown name.
const TableView& tableView(std::string_view name);
const ChartView& chartView(std::string_view name);

} // namespace jitlens
