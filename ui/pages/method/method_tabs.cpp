#include "pages/method/method_tabs.h"

#include <jitlens/model/inlining_reasons.h>
#include <jitlens/model/method_history.h>
#include <jitlens/model/views.h>
#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/table_pane.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QLabel>
#include <QSplitter>

namespace jitlens {
namespace {

class MethodTab : public Page {
public:
    MethodTab(Workspace& workspace, const char* name, const char* title)
        : Page(workspace, name, title, Aspect::Selection) {}

protected:
    const Place& selection() const { return workspace().selection(); }

    Table compilationTable(std::string_view name) const {
        return selection().compilation ? tableView(name).make(run(), {.compilation = selection().compilation})
                                       : Table{.notRecorded = whyNoCompilation(selection())};
    }

    Table methodTable(std::string_view name) const {
        return selection().method ? tableView(name).make(run(), {.method = selection().method})
                                  : Table{.note = "No method is selected."};
    }

    ChartPane* makeChartPane(const char* name) {
        auto* pane = new ChartPane;
        pane->setObjectName(name);
        return pane;
    }

    void showChart(ChartPane& pane, const Query& query) {
        const std::vector runs{*workspace().currentRun()};
        pane.setChart(selection().compilation ? chartView(pane.objectName().toStdString()).make(runs, query)
                                              : Chart{.notRecorded = whyNoCompilation(selection())},
                      workspace().runs());
    }

    /// Marks the call that the selection names, or else the inlined body that holds it.
    void showCallees(TablePane& pane) {
        const Place& place = selection();
        if (!place.compilation) {
            pane.setTable({.notRecorded = whyNoCompilation(place)});
            return;
        }
        const IdRange<CallSite> sites = run().compilations[place.compilation].callSites;
        pane.setTable(compilationTable("inlining"), [run = &run(), sites](std::size_t row) {
            return explainCall(*run, CallSiteId(sites.first + row));
        });
        const auto found = std::ranges::find_if(sites, [&](CallSiteId id) {
            return place.bci && run().callSites[id].parent == place.frame && run().callSites[id].bci == place.bci;
        });
        if (const CallSiteId site = found == sites.end() ? place.frame : *found) {
            pane.setCurrentRow(site.index() - sites.first);
        }
    }
};

class CompilationTab : public MethodTab {
public:
    explicit CompilationTab(Workspace& workspace) : MethodTab(workspace, "method", "Compilation") {}

protected:
    void build() override {
        m_facts = makeLabel({});
        m_facts->setIndent(4);
        m_facts->setMinimumWidth(1);
        m_facts->setTextInteractionFlags(Qt::TextSelectableByMouse);
        m_growth = makeChartPane("node-growth");
        m_tree = new TablePane(workspace(), "inliningTree",
                               {.columns = {"callee", "bci", "verdict", "reason", "nodes_added"}});
        m_growthCard = new Card({}, m_growth);
        m_treeCard = new Card({}, m_tree);
        m_missing = new Notice(Qt::Horizontal);
        QBoxLayout* layout = makePageLayout(this);
        layout->addWidget(m_facts);
        layout->addWidget(makeSplitter("compilation", Qt::Horizontal, {{m_growthCard, 47}, {m_treeCard, 53}}), 1);
        layout->addWidget(m_missing);
    }

    void refresh() override {
        const CompilationId compilation = selection().compilation;
        const HistoryEvent event = compilation ? compilationEvent(run(), compilation) : HistoryEvent();
        m_facts->setText(toQt(event.detail.empty() ? event.title : event.title + " · " + event.detail));
        m_facts->setVisible(static_cast<bool>(compilation));
        showChart(*m_growth, {.compilation = compilation});
        showCallees(*m_tree);

        // What is missing takes one line, and leaves the room to what there is.
        const Chart& chart = m_growth->chart();
        const bool hasChart = !chart.panels.empty();
        const bool hasTree = m_tree->table().rowCount > 0;
        const NotRecorded missing =
            hasChart ? m_tree->table().notRecorded.value_or(NotRecorded{"No calls were considered for inlining."})
                     : chart.notRecorded.value_or(NotRecorded{chart.note});
        m_growthCard->setVisible(hasChart);
        m_treeCard->setVisible(hasTree || !hasChart);
        m_missing->setNotice(missing);
        m_missing->setVisible(compilation && !(hasChart && hasTree));
    }

private:
    QLabel* m_facts = nullptr;
    ChartPane* m_growth = nullptr;
    TablePane* m_tree = nullptr;
    Card* m_growthCard = nullptr;
    Card* m_treeCard = nullptr;
    Notice* m_missing = nullptr;
};

class CallsTab : public MethodTab {
public:
    explicit CallsTab(Workspace& workspace) : MethodTab(workspace, "calls", "Inlining") {}

    bool canShow(const Run& run) const override { return !run.callSites.empty(); }

protected:
    void build() override {
        m_icicle = makeChartPane("inlining-tree");
        connect(m_icicle, &ChartPane::placeActivated, &workspace(), &Workspace::select);
        m_icicleCard = new Card({}, m_icicle);
        m_tree = new TablePane(
            workspace(), "calls",
            {.searchable = true,
             .columns = {"callee", "bci", "verdict", "reason", "callee_bytes", "count", "nodes_added", "receiver"}});
        makePageLayout(this)->addWidget(
            makeSplitter("calls", Qt::Vertical, {{new Card({}, m_tree), 3}, {m_icicleCard, 2}}));
    }

    void refresh() override {
        showCallees(*m_tree);
        showChart(*m_icicle, {.compilation = selection().compilation});
        m_icicleCard->setVisible(!m_icicle->chart().panels.empty());
    }

private:
    ChartPane* m_icicle = nullptr;
    Card* m_icicleCard = nullptr;
    TablePane* m_tree = nullptr;
};

/// A tab that is one table.
class TableTab : public MethodTab {
public:
    enum class Subject : std::uint8_t { Method, Compilation };
    struct Definition {
        const char* name;
        const char* title;
        const char* table;
        Subject subject;
        bool (*canShow)(const Run&);
        TablePane::Options options;
    };

    TableTab(Workspace& workspace, Definition definition)
        : MethodTab(workspace, definition.name, definition.title), m_definition(std::move(definition)) {}

    bool canShow(const Run& run) const override { return m_definition.canShow(run); }

protected:
    void build() override {
        m_pane = new TablePane(workspace(), m_definition.name, m_definition.options);
        makePageLayout(this)->addWidget(new Card({}, m_pane));
    }

    void refresh() override {
        m_pane->setTable(m_definition.subject == Subject::Method ? methodTable(m_definition.table)
                                                                 : compilationTable(m_definition.table));
    }

private:
    Definition m_definition;
    TablePane* m_pane = nullptr;
};

class MetricsTab : public MethodTab {
public:
    explicit MetricsTab(Workspace& workspace) : MethodTab(workspace, "method-metrics", "Metrics") {}

    bool canShow(const Run& run) const override {
        return std::ranges::any_of(run.compilations, [](const Compilation& each) { return !each.metrics.empty(); });
    }

protected:
    void build() override {
        m_metrics = new TablePane(
            workspace(), "compilationMetrics",
            {.lead = TablePane::Lead::Never, .searchable = true, .columns = {"metric", "scope", "value", "unit"}});
        m_history = makeChartPane("metric-history");
        connect(m_history, &ChartPane::placeActivated, &workspace(), &Workspace::select);
        connect(m_metrics, &TablePane::currentRowChanged, this, [this](std::size_t row) {
            m_metric = std::string(metricColumn().cell(row).text());
            showHistory();
        });
        makePageLayout(this)->addWidget(makeSplitter("methodMetrics", Qt::Horizontal,
                                                     {{new Card({}, m_metrics), 1}, {new Card({}, m_history), 1}}));
    }

    void refresh() override {
        m_metrics->setTable(compilationTable("metrics"));
        for (std::size_t row = 0; row < m_metrics->table().rowCount; ++row) {
            if (metricColumn().cell(row).text() == m_metric) {
                m_metrics->setCurrentRow(row);
                return;
            }
        }
        showHistory();
    }

private:
    const Column& metricColumn() const {
        return *std::ranges::find(m_metrics->table().columns, "metric", &Column::key);
    }
    void showHistory() { showChart(*m_history, {.method = selection().method, .metric = m_metric}); }

    TablePane* m_metrics = nullptr;
    ChartPane* m_history = nullptr;
    std::string m_metric;
};

} // namespace

NotRecorded whyNoCompilation(const Place& selection) {
    return {selection.method
                ? "The logs show no compilation of this method on its own. It may have been inlined: see its callers."
                : "No method is selected. Choose one in the list of methods."};
}

std::unique_ptr<Page> makeCompilationTab(Workspace& workspace) {
    return std::make_unique<CompilationTab>(workspace);
}

std::unique_ptr<Page> makePhasesTab(Workspace& workspace) {
    return std::make_unique<TableTab>(
        workspace, TableTab::Definition{"phases",
                                        "Phases",
                                        "phases",
                                        TableTab::Subject::Compilation,
                                        [](const Run& run) { return !run.phases.empty(); },
                                        {.lead = TablePane::Lead::Never,
                                         .columns = {"phase", "ms", "start_live", "end_live", "live_added",
                                                     "start_nodes", "end_nodes", "nodes_added"}}});
}

std::unique_ptr<Page> makeCallsTab(Workspace& workspace) {
    return std::make_unique<CallsTab>(workspace);
}

std::unique_ptr<Page> makeCallersTab(Workspace& workspace) {
    return std::make_unique<TableTab>(workspace,
                                      TableTab::Definition{"callers",
                                                           "Callers",
                                                           "callers",
                                                           TableTab::Subject::Method,
                                                           [](const Run& run) { return !run.callSites.empty(); },
                                                           {.searchable = true}});
}

std::unique_ptr<Page> makeHistoryTab(Workspace& workspace) {
    return std::make_unique<TableTab>(workspace,
                                      TableTab::Definition{"history",
                                                           "History",
                                                           "method-history",
                                                           TableTab::Subject::Method,
                                                           [](const Run& run) { return !run.compilations.empty(); },
                                                           {.columns = {"event", "at_ms", "detail"}}});
}

std::unique_ptr<Page> makeMethodMetricsTab(Workspace& workspace) {
    return std::make_unique<MetricsTab>(workspace);
}

} // namespace jitlens
