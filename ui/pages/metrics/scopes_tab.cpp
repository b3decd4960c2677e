#include "pages/metrics/metric_tabs.h"

#include <jitlens/model/metric_views.h>
#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/job.h>
#include <jitlens/ui/table_pane.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QSplitter>

namespace jitlens {
namespace {

class ScopesTab : public MetricTab {
public:
    explicit ScopesTab(Workspace& workspace)
        : MetricTab(workspace, "metrics-scopes", "Scopes"), m_treeJob(workspace), m_messagesJob(workspace) {}

    bool canShow(const Run& run) const override { return !run.scopes.empty(); }

protected:
    void build() override {
        constexpr int levelsDownToPhases = 7;
        m_tree =
            new TablePane(workspace(), "scopeTree",
                          {.lead = TablePane::Lead::Never, .searchable = true, .expandedLevels = levelsDownToPhases});
        m_icicle = new ChartPane;
        m_icicle->setObjectName("scopeChart");
        m_messages = new TablePane(
            workspace(), "scopeMessages",
            {.lead = TablePane::Lead::OnLink, .searchable = true, .columns = {"compile_id", "name", "message"}});
        m_messagesCard = new Card({}, m_messages);
        connect(m_tree, &TablePane::currentRowChanged, this,
                [this](std::size_t row) { showMessages(m_rowScopes[row]); });
        connect(m_icicle, &ChartPane::markActivated, this, [this](std::size_t, std::size_t series, std::size_t mark) {
            const auto row = std::ranges::find(m_rowScopes, m_markScopes[series][mark]);
            m_tree->setCurrentRow(static_cast<std::size_t>(row - m_rowScopes.begin()));
        });
        QSplitter* scopes =
            makeSplitter("scopesAcross", Qt::Horizontal, {{new Card({}, m_tree), 1}, {new Card({}, m_icicle), 1}});
        makePageLayout(this)->addWidget(makeSplitter("scopesDown", Qt::Vertical, {{scopes, 3}, {m_messagesCard, 2}}));
    }

    void refresh() override {
        m_treeJob.start(
            [&run = run(), query = metricQuery()](const std::stop_token&) {
                return std::pair(scopeTree(run, query), scopeChart(run, query));
            },
            [this](std::pair<ScopeTree, ScopeChart> views) {
                m_rowScopes = std::move(views.first.scopes);
                m_markScopes = std::move(views.second.scopes);
                views.first.table.note.clear(); // the chart beside it has the same
                m_tree->setTable(std::move(views.first.table));
                m_icicle->setChart(std::move(views.second.chart), workspace().runs());
            });
        m_messagesCard->setVisible(!run().scopeMessages.empty());
        showMessages({});
    }

private:
    void showMessages(ScopeId scope) {
        // Until the new tree arrives, a click may still name a scope of the run before.
        if (scope && scope.index() >= run().scopes.size()) {
            return;
        }
        m_messagesCard->setTitle(scope ? "Messages in " + toQt(run().strings[run().scopes[scope].name]) : "Messages");
        m_messagesJob.start([&run = run(), query = metricQuery(),
                             scope](const std::stop_token&) { return scopeMessagesTable(run, query, scope); },
                            [this](Table table) { m_messages->setTable(std::move(table)); });
    }

    TablePane* m_tree = nullptr;
    ChartPane* m_icicle = nullptr;
    TablePane* m_messages = nullptr;
    Card* m_messagesCard = nullptr;
    std::vector<ScopeId> m_rowScopes;
    std::vector<std::vector<ScopeId>> m_markScopes;
    Job m_treeJob;
    Job m_messagesJob;
};

} // namespace

MetricTab* makeScopesTab(Workspace& workspace) {
    return new ScopesTab(workspace);
}

} // namespace jitlens
