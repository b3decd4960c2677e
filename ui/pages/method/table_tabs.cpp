#include "pages/method/method_tab.h"
#include "tables/row_order.h"

#include <jitlens/model/metric_views.h>
#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/table_pane.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QCheckBox>
#include <QSplitter>

namespace jitlens {
namespace {

/// A tab that is one table.
class TableTab : public MethodTab {
public:
    TableTab(Workspace& workspace, const char* name, const char* title, TablePane::Options options)
        : MethodTab(workspace, name, title), m_options(std::move(options)) {}

protected:
    void build() override {
        m_pane = new TablePane(workspace(), objectName(), m_options);
        makePageLayout(this)->addWidget(new Card({}, m_pane));
    }

    TablePane& pane() const { return *m_pane; }

private:
    TablePane::Options m_options;
    TablePane* m_pane = nullptr;
};

class PhasesTab : public TableTab {
public:
    explicit PhasesTab(Workspace& workspace)
        : TableTab(workspace, "phases", "Phases",
                   {.lead = TablePane::Lead::Never,
                    .columns = {"phase", "ms", "start_live", "end_live", "live_added", "start_nodes", "end_nodes",
                                "nodes_added"}}) {}

    bool canShow(const Run& run) const override { return !run.phases.empty(); }

protected:
    void refresh() override { pane().setTable(compilationTable("phases", "No phases were recorded.")); }
};

class CallersTab : public TableTab {
public:
    explicit CallersTab(Workspace& workspace) : TableTab(workspace, "callers", "Callers", {.searchable = true}) {}

    bool canShow(const Run& run) const override { return !run.callSites.empty(); }

protected:
    void refresh() override {
        pane().setTable(
            methodTable("callers", "No compilation considered a call to this method."),
            [this](std::size_t row) { return std::string(columnOf(pane().table(), "explanation").cell(row).text()); });
    }
};

class HistoryTab : public TableTab {
public:
    explicit HistoryTab(Workspace& workspace)
        : TableTab(workspace, "history", "History", {.columns = {"event", "at_ms", "detail"}}) {}

    bool canShow(const Run& run) const override { return !run.compilations.empty(); }

protected:
    void refresh() override {
        pane().setTable(methodTable("method-history", "It was never compiled on its own."));
        pane().setCurrentPlace([this](const Place& place) { return place.compilation == selection().compilation; });
    }
};

class CallsTab : public MethodTab {
public:
    explicit CallsTab(Workspace& workspace) : MethodTab(workspace, "calls", "Inlining") {}

    bool canShow(const Run& run) const override { return !run.callSites.empty(); }

protected:
    void build() override {
        m_tree = new TablePane(
            workspace(), "calls",
            {.searchable = true,
             .columns = {"callee", "bci", "verdict", "reason", "callee_bytes", "count", "nodes_added", "receiver"}});
        m_icicle = makeChartPane("inlining-tree");
        m_icicleCard = new Card({}, m_icicle);
        m_byNodes = new QCheckBox("Widths by nodes added");
        m_byNodes->setObjectName("byNodes");
        m_byNodes->setToolTip("Size each callee by the nodes that it added to the graph, and not by its bytecode");
        connect(m_byNodes, &QCheckBox::clicked, this, [this] { showIcicle(); });
        m_icicleCard->layout()->addWidget(m_byNodes);
        makePageLayout(this)->addWidget(
            makeSplitter("calls", Qt::Vertical, {{new Card({}, m_tree), 55}, {m_icicleCard, 45}}));
    }

    void refresh() override {
        showInliningTree(*m_tree, inliningTree());
        showIcicle();
    }

private:
    void showIcicle() {
        const CompilationId compilation = selection().compilation;
        const bool hasNodes =
            compilation && std::ranges::any_of(run().compilations[compilation].callSites, [this](CallSiteId id) {
                return static_cast<bool>(run().callSites[id].nodesAdded);
            });
        m_byNodes->setVisible(hasNodes);
        showChart(*m_icicle, {.compilation = compilation, .metric = hasNodes && m_byNodes->isChecked() ? "nodes" : ""});
        m_icicleCard->setVisible(!m_icicle->chart().panels.empty());
    }

    TablePane* m_tree = nullptr;
    ChartPane* m_icicle = nullptr;
    Card* m_icicleCard = nullptr;
    QCheckBox* m_byNodes = nullptr;
};

class MetricsTab : public MethodTab {
public:
    explicit MetricsTab(Workspace& workspace) : MethodTab(workspace, "method-metrics", "Metrics") {}

    bool canShow(const Run& run) const override { return hasCompilationMetrics(run); }

protected:
    void build() override {
        m_metrics = new TablePane(
            workspace(), "compilationMetrics",
            {.lead = TablePane::Lead::Never, .searchable = true, .columns = {"metric", "scope", "value", "unit"}});
        m_history = makeChartPane("metric-history");
        connect(m_metrics, &TablePane::currentRowChanged, this, [this](std::size_t row) {
            m_metric = metricOf(row);
            showHistory();
        });
        makePageLayout(this)->addWidget(makeSplitter("methodMetrics", Qt::Horizontal,
                                                     {{new Card({}, m_metrics), 1}, {new Card({}, m_history), 1}}));
    }

    void refresh() override {
        m_metrics->setTable(compilationTable("metrics", "This compilation has no metrics."));
        for (std::size_t row = 0; row < m_metrics->table().rowCount; ++row) {
            if (metricOf(row) == m_metric) {
                const QSignalBlocker sameMetric(m_metrics);
                m_metrics->setCurrentRow(row);
                break;
            }
        }
        showHistory();
    }

private:
    std::string metricOf(std::size_t row) const {
        return std::string(columnOf(m_metrics->table(), "metric").cell(row).text());
    }
    void showHistory() { showChart(*m_history, {.method = selection().method, .metric = m_metric}); }

    TablePane* m_metrics = nullptr;
    ChartPane* m_history = nullptr;
    std::string m_metric;
};

} // namespace

std::unique_ptr<Page> makePhasesTab(Workspace& workspace) {
    return std::make_unique<PhasesTab>(workspace);
}

std::unique_ptr<Page> makeCallsTab(Workspace& workspace) {
    return std::make_unique<CallsTab>(workspace);
}

std::unique_ptr<Page> makeCallersTab(Workspace& workspace) {
    return std::make_unique<CallersTab>(workspace);
}

std::unique_ptr<Page> makeHistoryTab(Workspace& workspace) {
    return std::make_unique<HistoryTab>(workspace);
}

std::unique_ptr<Page> makeMethodMetricsTab(Workspace& workspace) {
    return std::make_unique<MetricsTab>(workspace);
}

} // namespace jitlens
