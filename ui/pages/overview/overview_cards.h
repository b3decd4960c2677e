#pragma once

#include <jitlens/model/chart.h>
#include <jitlens/ui/job.h>
#include <jitlens/ui/table_pane.h>

namespace jitlens {

/// A card of the Overview. It is filled in the background.
class OverviewCard : public QWidget {
    Q_OBJECT

public:
    virtual void refresh() = 0;

signals:
    /// Whether the run has anything for it.
    void filled(bool hasContent);
};

/// The chart of this name for the current run, unless `suits` is given and rejects the run.
OverviewCard* makeChartCard(Workspace& workspace, const char* chart, bool (*suits)(const Run&) = nullptr);

/// The first rows of a table.
struct TopList {
    const char* name;
    const char* title;
    const char* table;
    /// The key of the column whose largest values lead; rows without one are left out. Null keeps the table's order.
    const char* rankedBy = nullptr;
    std::size_t rows = 0;
    std::vector<std::string> columns;
    /// Columns of sentences, shown beside the list for one row at a time: the one under the mouse, or the current one.
    std::vector<std::string> details;
};

/// It has a button for the rest of the rows.
OverviewCard* makeListCard(Workspace& workspace, TopList list);

} // namespace jitlens
