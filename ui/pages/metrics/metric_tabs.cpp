#include "pages/metrics/metric_tabs.h"

#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/job.h>
#include <jitlens/ui/table_pane.h>
#include <jitlens/ui/widgets.h>

#include <QLineEdit>
#include <QSplitter>

namespace jitlens {
namespace {

class MetricMethodsTab : public MetricTab {
public:
    explicit MetricMethodsTab(Workspace& workspace)
        : MetricTab(workspace, "metrics-methods", "Methods"), m_job(workspace) {}

    bool canShow(const Run& run) const override { return hasCompilationMetrics(run); }
    bool explains(const NamedMetric& metric) const override { return metric.perCompilation; }

protected:
    void build() override {
        m_top = new ChartPane(workspace(), "topMethodsChart");
        m_matrix = new TablePane(workspace(), "methodMatrix", {.searchable = true});
        m_columns = new QLineEdit;
        m_columns->setObjectName("matrixColumns");
        m_columns->setPlaceholderText("Columns: part of a metric's name");
        m_columns->setAccessibleName(m_columns->placeholderText());
        m_columns->setClearButtonEnabled(true);
        m_columns->setMinimumWidth(m_columns->fontMetrics().horizontalAdvance(m_columns->placeholderText()) * 5 / 4);
        connect(m_columns, &QLineEdit::textChanged, this, [this] { invalidate(); });
        auto* matrixCard = new Card("Methods by metric", m_matrix);
        matrixCard->addControl(m_columns);
        setContent(makeSplitter("metricMethods", Qt::Vertical, {{new Card({}, m_top), 1}, {matrixCard, 1}}));
    }

    void refresh() override {
        m_job.start(
            [runs = workspace().runsCurrentFirst(), query = metricQuery(),
             search = m_columns->text().trimmed().toStdString()](const std::stop_token&) {
                return std::pair(topMethodsChart(runs, query), methodMetricMatrix(*runs.front().run, query, search));
            },
            [this](std::pair<Chart, Table> views) {
                m_top->setChart(std::move(views.first));
                m_matrix->setTable(std::move(views.second));
            });
    }

private:
    ChartPane* m_top = nullptr;
    TablePane* m_matrix = nullptr;
    QLineEdit* m_columns = nullptr;
    Job m_job;
};

class PhaseTimersTab : public MetricTab {
public:
    explicit PhaseTimersTab(Workspace& workspace)
        : MetricTab(workspace, "metrics-phases", "Time per phase"), m_job(workspace) {}

    bool canShow(const Run& run) const override { return run.index<MetricCatalogue>().hasOwnTimers(); }
    bool explains(const NamedMetric& /*metric*/) const override { return false; }

protected:
    void build() override {
        m_chart = new ChartPane(workspace(), "phaseTimersChart");
        m_table = new TablePane(workspace(), "phaseTimers", {.lead = TablePane::Lead::Never, .searchable = true});
        setContent(
            makeSplitter("metricPhases", Qt::Vertical, {{new Card({}, m_chart), 2}, {new Card({}, m_table), 1}}));
    }

    void refresh() override {
        m_job.start(
            [runs = workspace().runsCurrentFirst(), query = workspace().query()](const std::stop_token&) {
                return std::pair(phaseTimersChart(runs, query), phaseTimersTable(*runs.front().run, query));
            },
            [this](std::pair<Chart, Table> views) {
                m_chart->setChart(std::move(views.first));
                m_table->setTable(std::move(views.second));
            });
    }

private:
    ChartPane* m_chart = nullptr;
    TablePane* m_table = nullptr;
    Job m_job;
};

class MetricValuesTab : public MetricTab {
public:
    explicit MetricValuesTab(Workspace& workspace)
        : MetricTab(workspace, "metrics-values", "Values"), m_job(workspace) {}

    bool canShow(const Run& run) const override {
        // Otherwise the list of totals has them all.
        return run.metricValues.size() > run.index<MetricCatalogue>().all().size() ||
               std::ranges::any_of(run.metricValues,
                                   [](const MetricValue& each) { return each.compilation || each.scope; });
    }
    bool explains(const NamedMetric& /*metric*/) const override { return true; }

protected:
    void build() override {
        m_table = new TablePane(workspace(), "metricValues", {.searchable = true});
        setContent(new Card({}, m_table));
    }

    void refresh() override {
        m_job.start([&run = run(), query = metricQuery()](const std::stop_token&) { return metricsTable(run, query); },
                    [this](Table table) { m_table->setTable(std::move(table)); });
    }

private:
    TablePane* m_table = nullptr;
    Job m_job;
};

} // namespace

MetricTab* makeMetricMethodsTab(Workspace& workspace) {
    return new MetricMethodsTab(workspace);
}

MetricTab* makePhaseTimersTab(Workspace& workspace) {
    return new PhaseTimersTab(workspace);
}

MetricTab* makeMetricValuesTab(Workspace& workspace) {
    return new MetricValuesTab(workspace);
}

} // namespace jitlens
