#pragma once

#include <jitlens/ui/page.h>

namespace jitlens {

/// A tab of the Metrics page. It shows the metric that is picked there.
class MetricTab : public Page {
public:
    MetricTab(Workspace& workspace, const QString& name, QString title)
        : Page(workspace, name, std::move(title), Aspect::Runs | Aspect::CurrentRun | Aspect::Filter) {}

    void setMetric(std::string_view metric) {
        if (m_metric != metric) {
            m_metric = metric;
            invalidate();
        }
    }

protected:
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
