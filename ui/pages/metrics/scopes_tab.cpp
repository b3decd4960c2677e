#include "pages/metrics/metric_tabs.h"

#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/job.h>
#include <jitlens/ui/table_pane.h>
#include <jitlens/ui/widgets.h>

#include <QSplitter>

namespace jitlens {
namespace {

class ScopesTab : public MetricTab {
public:
    explicit ScopesTab(Workspace& workspace)
        : MetricTab(workspace, "metrics-scopes", "Scopes"), m_treeJob(workspace), m_scopeJob(workspace) {}

    bool canShow(const Run& run) const override { return !run.scopes.empty(); }
    bool explains(const NamedMetric& metric) const override { return metric.scoped; }

protected:
    void build() override {
        constexpr int levelsDownToPhases = 7;
        m_tree =
            new TablePane(workspace(), "scopeTree",
                          {.lead = TablePane::Lead::Never, .searchable = true, .expandedLevels = levelsDownToPhases});
        m_icicle = new ChartPane(workspace(), "scopeChart");
        m_messages = new TablePane(
            workspace(), "scopeMessages",
            {.lead = TablePane::Lead::OnLink, .searchable = true, .columns = {"compile_id", "name", "message"}});
        m_messagesCard = new Card({}, m_messages);
        connect(m_tree, &TablePane::currentRowChanged, this, [this](std::size_t row) { showScope(m_rowScopes[row]); });
        connect(m_icicle, &ChartPane::markActivated, this,
                [this](std::size_t, std::size_t series, std::size_t mark) { followMark(series, mark); });
        m_scopes = makeSplitter("scopes", Qt::Vertical, {{new Card({}, m_tree), 3}, {new Card({}, m_icicle), 4}});
        setContent(makeSplitter("scopesDown", Qt::Vertical, {{m_scopes, 3}, {m_messagesCard, 2}}));
    }

    void refresh() override {
        m_scopeJob.cancel();
        m_treeJob.start([&run = run(), query = metricQuery()](const std::stop_token&) { return scopeTree(run, query); },
                        [this, shown = &run()](ScopeTree tree) {
                            const ScopeId kept = std::exchange(m_shownRun, shown) == shown ? m_scope : ScopeId();
                            m_rowScopes = std::move(tree.scopes);
                            tree.table.note.clear(); // the chart has the same
                            m_tree->setTable(std::move(tree.table));
                            selectInTree(kept);
                            showScope(kept);
                        });
    }

private:
    void selectInTree(ScopeId scope) {
        if (const auto row = std::ranges::find(m_rowScopes, scope); row != m_rowScopes.end()) {
            m_tree->setCurrentRow(static_cast<std::size_t>(row - m_rowScopes.begin()));
        }
    }

    /// A click goes down into a scope, or from the top one up to the scope around it.
    void followMark(std::size_t series, std::size_t mark) {
        if (m_chartRun != &run() || m_shownRun != &run()) {
            return;
        }
        const ScopeId clicked = m_markScopes[series][mark];
        const bool isTop = m_icicle->chart().panels.front().series[series].marks[mark].value == 0;
        const ScopeId parent = run().scopes[clicked].parent;
        selectInTree(isTop && parent ? parent : clicked);
    }

    void showScope(ScopeId scope) {
        // Until its tree arrives, the rows on show are still those of the run before.
        if (m_shownRun != &run()) {
            return;
        }
        m_scope = scope;
        // Deep scopes need the width, but messages need it more.
        m_scopes->setOrientation(run().scopeMessages.empty() ? Qt::Vertical : Qt::Horizontal);
        m_messagesCard->setVisible(!run().scopeMessages.empty());
        m_messagesCard->setTitle(scope ? "Messages in " + toQt(run().strings[run().scopes[scope].name]) : "Messages");
        m_scopeJob.start(
            [&run = run(), query = metricQuery(), scope](const std::stop_token&) {
                return std::pair(scopeChart(run, query, scope), scopeMessagesTable(run, query, scope));
            },
            [this, shown = &run()](std::pair<ScopeChart, Table> views) {
                m_chartRun = shown;
                m_markScopes = std::move(views.first.scopes);
                m_icicle->setChart(std::move(views.first.chart));
                m_messages->setTable(std::move(views.second));
            });
    }

    const Run* m_shownRun = nullptr; ///< whose scopes the tree lists
    const Run* m_chartRun = nullptr;
    ScopeId m_scope;
    TablePane* m_tree = nullptr;
    ChartPane* m_icicle = nullptr;
    TablePane* m_messages = nullptr;
    Card* m_messagesCard = nullptr;
    QSplitter* m_scopes = nullptr;
    std::vector<ScopeId> m_rowScopes;
    std::vector<std::vector<ScopeId>> m_markScopes;
    Job m_treeJob;
    Job m_scopeJob;
};

} // namespace

MetricTab* makeScopesTab(Workspace& workspace) {
    return new ScopesTab(workspace);
}

} // namespace jitlens
