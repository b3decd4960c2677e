#include "pages/metrics/metric_tabs.h"
#include "pages/pages.h"

#include <jitlens/model/metric_views.h>
#include <jitlens/ui/table_pane.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>

namespace jitlens {
namespace {

class MetricsPage : public Page {
public:
    explicit MetricsPage(Workspace& workspace) : Page(workspace, "metrics", "Metrics", Aspect::CurrentRun) {}

    bool canShow(const Run& run) const override { return !run.metricValues.empty() || !run.scopes.empty(); }

protected:
    void build() override {
        m_list =
            new TablePane(workspace(), "metricList",
                          {.lead = TablePane::Lead::Never, .searchable = true, .columns = {"metric", "total", "unit"}});
        m_listCard = new Card({}, m_list);
        connect(m_list, &TablePane::currentRowChanged, this,
                [this](std::size_t row) { pick(m_list->table().columns.front().cell(row).text()); });
        m_tabWidget = new QTabWidget;
        m_tabWidget->setObjectName("metricTabs");
        m_tabWidget->setDocumentMode(true);
        for (const auto make : {makeScopesTab, makeMetricMethodsTab, makePhaseTimersTab, makeMetricValuesTab}) {
            m_tabs.push_back(make(workspace()));
            m_tabWidget->addTab(m_tabs.back(), m_tabs.back()->title());
        }
        connect(m_tabWidget, &QTabWidget::currentChanged, this,
                [this](int index) { m_chosenTab = m_tabs[static_cast<std::size_t>(index)]; });
        m_notice = new Notice;
        m_stack = new QStackedWidget;
        m_stack->addWidget(makeSplitter("metricsAcross", Qt::Horizontal, {{m_listCard, 40}, {m_tabWidget, 60}}));
        m_stack->addWidget(m_notice);
        makePageLayout(this)->addWidget(m_stack);
    }

    void refresh() override {
        m_stack->setCurrentIndex(canShow(run()) ? 0 : 1);
        showTabs();
        m_listCard->setVisible(!run().metricValues.empty());
        m_list->setTable(metricTotalsTable(run(), {}));
        m_notice->setNotice(m_list->table().notRecorded.value_or(NotRecorded()));

        const auto& catalogue = run().index<MetricCatalogue>();
        const NamedMetric* metric = catalogue.find(m_metric);
        for (const NamedMetric* fallback : {catalogue.firstScoped(), catalogue.firstPerCompilation()}) {
            metric = metric != nullptr ? metric : fallback;
        }
        setMetric(metric != nullptr ? metric->name : "");
        if (metric != nullptr) {
            m_list->setCurrentRow(static_cast<std::size_t>(metric - catalogue.all().data()));
        }
    }

private:
    void showTabs() {
        const QSignalBlocker notTheUser(m_tabWidget);
        const auto usable = [this](const MetricTab* tab) { return tab->canShow(run()); };
        for (MetricTab* tab : m_tabs) {
            m_tabWidget->setTabVisible(m_tabWidget->indexOf(tab), usable(tab));
        }
        const auto count = std::ranges::count_if(m_tabs, usable);
        m_tabWidget->setVisible(count > 0);
        m_tabWidget->tabBar()->setVisible(count > 1);
        turnTo([](const MetricTab& /*tab*/) { return true; });
    }

    /// Turns to the tab that the user chose if it suits, or else to the first that does.
    void turnTo(const std::function<bool(const MetricTab&)>& test) {
        const QSignalBlocker notTheUser(m_tabWidget);
        const auto suits = [&](const MetricTab* tab) { return tab != nullptr && tab->canShow(run()) && test(*tab); };
        if (const auto first = std::ranges::find_if(m_tabs, suits); first != m_tabs.end()) {
            m_tabWidget->setCurrentWidget(suits(m_chosenTab) ? m_chosenTab : *first);
        }
    }

    void setMetric(std::string_view name) {
        m_metric = name;
        for (MetricTab* tab : m_tabs) {
            tab->setMetric(m_metric);
        }
    }

    void pick(std::string_view name) {
        if (const NamedMetric* metric = run().index<MetricCatalogue>().find(name);
            metric != nullptr && name != m_metric) {
            setMetric(name);
            turnTo([metric](const MetricTab& tab) { return tab.explains(*metric); });
        }
    }

    TablePane* m_list = nullptr;
    Card* m_listCard = nullptr;
    QTabWidget* m_tabWidget = nullptr;
    std::vector<MetricTab*> m_tabs;
    MetricTab* m_chosenTab = nullptr;
    Notice* m_notice = nullptr;
    QStackedWidget* m_stack = nullptr;
    std::string m_metric;
};

} // namespace

std::unique_ptr<Page> makeMetricsPage(Workspace& workspace) {
    return std::make_unique<MetricsPage>(workspace);
}

} // namespace jitlens
