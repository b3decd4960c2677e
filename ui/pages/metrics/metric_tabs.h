#pragma once

#include <jitlens/model/metric_views.h>
#include <jitlens/ui/page.h>

#include <QBoxLayout>

namespace jitlens {

/// A tab of the Metrics page. It shows the metric that is picked there.
class MetricTab : public Page {
public:
    MetricTab(Workspace& workspace, const QString& name, QString title)
        : Page(workspace, name, std::move(title), Aspect::Runs | Aspect::CurrentRun | Aspect::Filter) {}

    /// Whether the tab has more to say about the metric than its total.
    virtual bool explains(const NamedMetric& metric) const = 0;

    void setMetric(std::string_view metric) {
        if (m_metric != metric) {
            m_metric = metric;
            invalidate();
        }
    }

protected:
    /// The page around the tab has the margins.
    void setContent(QWidget* content) {
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(0, 6, 0, 0);
        layout->addWidget(content);
    }

    Query metricQuery() const {
        Query query = workspace().query();
        query.metric = m_metric;
        return query;
    }

private:
    std::string m_metric;
};

MetricTab* makeScopesTab(Workspace& workspace);
MetricTab* makeMetricMethodsTab(Workspace& workspace);
MetricTab* makePhaseTimersTab(Workspace& workspace);
MetricTab* makeMetricValuesTab(Workspace& workspace);

} // namespace jitlens
