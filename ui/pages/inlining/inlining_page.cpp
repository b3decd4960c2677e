#include "pages/pages.h"
#include "pages/run_table_tab.h"
#include "pages/tabbed_page.h"

#include <jitlens/model/method_names.h>
#include <jitlens/model/metric_views.h>
#include <jitlens/model/totals.h>
#include <jitlens/model/views.h>
#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QSplitter>

namespace jitlens {
namespace {

/// A tree of no more rows than this fits when it is open.
constexpr std::size_t fewRows = 15;

bool hasCalls(const Run& run) {
    return !run.callSites.empty();
}

/// A table above the decisions about the callee of its current row.
class CalleeDetailTab : public RunTableTab {
public:
    using RunTableTab::RunTableTab;

protected:
    void build() override {
        m_detail.emplace(workspace(), "calleeCallers",
                         TablePane::Options{.columns = {"caller", "bci", "verdict", "reason", "count", "method",
                                                        "compile_id", "tier"}});
        makePageLayout(this)->addWidget(makeSplitter(objectName() + "Detail", Qt::Vertical,
                                                     {{new Card({}, makePane()), 3}, {m_detail->card(), 2}}));
        connect(&pane(), &TablePane::currentRowChanged, this, &CalleeDetailTab::showRow);
    }

    void tableShown() override {
        m_detail->clear();
        if (pane().table().rowCount <= fewRows) {
            pane().expand(2);
        }
        if (pane().table().rowCount > 0) {
            pane().setCurrentRow(0);
        }
    }

private:
    /// A reason stands for its first callee, and a site for the callee above it.
    MethodId calleeOf(std::size_t row) const {
        const Table& table = pane().table();
        if (table.depth && table.depth(row) == 0) {
            ++row;
        }
        while (table.depth && table.depth(row) > 1) {
            --row;
        }
        return table.place(row).method;
    }

    void showRow(std::size_t row) {
        const MethodId callee = calleeOf(row);
        const QString name = toQt(shownRun().index<MethodNames>().withoutPackage(callee));
        m_detail->show(callee ? "Where " + name + " was inlined and refused" : QString(),
                       toQt(cellText(row, "explanation")),
                       callee ? tableView("callers").make(shownRun(), {.filter = shownQuery().filter, .method = callee})
                              : Table{.note = "The log does not name the callee."});
    }

    std::optional<DetailCard> m_detail;
};

class VerdictsTab : public Page {
public:
    explicit VerdictsTab(Workspace& workspace)
        : Page(workspace, "verdicts", "Chart", Aspect::Runs | Aspect::CurrentRun | Aspect::Filter), m_job(workspace) {}

protected:
    void build() override {
        m_chart = new ChartPane(workspace(), "inliningChart");
        makePageLayout(this)->addWidget(new Card({}, m_chart));
    }

    void refresh() override {
        m_job.start([runs = workspace().runs(), query = workspace().query()](
                        const std::stop_token&) { return chartView("inlining").make(runs, query); },
                    [this](Chart chart) { m_chart->setChart(std::move(chart)); });
    }

private:
    Job m_job;
    ChartPane* m_chart = nullptr;
};

std::unique_ptr<Page> makeRefusalsTab(Workspace& workspace) {
    return std::make_unique<CalleeDetailTab>(
        workspace, RunTableTab::Definition{"inlining",
                                           "Refusals",
                                           "refusals",
                                           {.lead = TablePane::Lead::OnLink,
                                            .searchable = true,
                                            .columns = {"name", "compiler", "count", "sites", "callee_bytes", "limit"},
                                            .expandedLevels = 0},
                                           hasCalls});
}

std::unique_ptr<Page> makeCalleesTab(Workspace& workspace) {
    return std::make_unique<CalleeDetailTab>(
        workspace,
        RunTableTab::Definition{
            "callees", "Callees", "callees", {.lead = TablePane::Lead::OnLink, .searchable = true}, hasCalls});
}

std::unique_ptr<Page> makeVerdictsTab(Workspace& workspace) {
    return std::make_unique<VerdictsTab>(workspace);
}

std::unique_ptr<Page> makeReceiversTab(Workspace& workspace) {
    return std::make_unique<RunTableTab>(
        workspace,
        RunTableTab::Definition{"receivers",
                                "Receivers",
                                "receivers",
                                {.searchable = true,
                                 .columns = {"caller", "bci", "count", "shape", "receiver", "receiver_percent",
                                             "receiver2", "receiver2_percent", "others_percent"}},
                                [](const Run& run) { return !run.profiles.empty(); }});
}

std::unique_ptr<Page> makeIntrinsicsTab(Workspace& workspace) {
    return std::make_unique<RunTableTab>(
        workspace, RunTableTab::Definition{"intrinsics", "Intrinsics", "intrinsics", {.searchable = true}, hasCalls});
}

std::unique_ptr<Page> makeEliminationsTab(Workspace& workspace) {
    return std::make_unique<RunTableTab>(
        workspace,
        RunTableTab::Definition{"eliminations", "Eliminated", "eliminations", {.searchable = true}, [](const Run& run) {
                                    return run.records(Recorded::Annotations);
                                }});
}

Heading inliningHeading(const LabelledRun& shown) {
    const Maybe<double> inlined = shown.run->index<Totals>().find("inlined_calls")->value;
    return {"Inlining",
            {toQt(shown.label), inlined ? toQt(formatCount(std::llround(*inlined), "inlined call")) : QString()}};
}

} // namespace

std::unique_ptr<Page> makeInliningPage(Workspace& workspace) {
    return makeTabbedPage(workspace, {"inlining",
                                      "Inlining",
                                      {makeRefusalsTab, makeVerdictsTab, makeCalleesTab, makeReceiversTab,
                                       makeIntrinsicsTab, makeEliminationsTab},
                                      inliningHeading,
                                      [](const Run& run) { return hasCalls(run) || hasInliningCounters(run); }});
}

} // namespace jitlens
