#pragma once

#include <jitlens/model/table.h>
#include <jitlens/ui/page.h>

namespace jitlens {

class ChartPane;
class TablePane;

/// A tab of the Method page. It shows the selected method or compilation, whatever the filter.
class MethodTab : public Page {
public:
    MethodTab(Workspace& workspace, const char* name, const char* title)
        : Page(workspace, name, title, Aspect::Selection) {}

protected:
    const Place& selection() const { return workspace().selection(); }

    /// `ifEmpty` explains a table that has no rows and gives no reason.
    Table compilationTable(std::string_view name, const char* ifEmpty) const;
    Table methodTable(std::string_view name, const char* ifEmpty) const;

    /// A pane for the chart of this name, in which a click selects and stays on the tab.
    ChartPane* makeChartPane(const char* chart) const;
    void showChart(ChartPane& pane, const Query& query) const;

    Table inliningTree() const;
    /// Shows the tree, and marks the call that the selection names, or else the inlined body that holds it.
    void showInliningTree(TablePane& pane, Table tree) const;
};

/// Why there is no compilation to show.
NotRecorded whyNoCompilation(const Place& selection);

/// Node growth beside the inlining tree.
std::unique_ptr<Page> makeCompilationTab(Workspace& workspace);
std::unique_ptr<Page> makePhasesTab(Workspace& workspace);
std::unique_ptr<Page> makeCallsTab(Workspace& workspace);
std::unique_ptr<Page> makeCallersTab(Workspace& workspace);
std::unique_ptr<Page> makeHistoryTab(Workspace& workspace);
std::unique_ptr<Page> makeMethodMetricsTab(Workspace& workspace);
std::unique_ptr<Page> makeLogTab(Workspace& workspace);

} // namespace jitlens
