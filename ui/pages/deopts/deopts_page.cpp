#include "pages/pages.h"
#include "pages/run_table_tab.h"
#include "pages/tabbed_page.h"

#include <jitlens/model/trap_sites.h>
#include <jitlens/model/views.h>
#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QSplitter>

namespace jitlens {
namespace {

/// The trap sites, each trap of the current one, and when they all fired.
class TrapsTab : public RunTableTab {
public:
    explicit TrapsTab(Workspace& workspace)
        : RunTableTab(workspace,
                      {"deoptimisations",
                       "Traps",
                       "trap-sites",
                       {.lead = TablePane::Lead::OnLink,
                        .searchable = true,
                        .columns = {"method", "bci", "reason", "action", "traps", "invalidated", "recompile_ms"}},
                       [](const Run& run) { return run.records(Recorded::Traps) || run.invalidations.empty(); }}) {}

protected:
    void build() override {
        m_detail.emplace(workspace(), "siteTraps", TablePane::Options());
        m_chart = new ChartPane(workspace(), "trapsChart", {.offersFilter = true});
        m_below = makeSplitter("trapsBelow", Qt::Horizontal, {{m_detail->card(), 3}, {new Card({}, m_chart), 2}});
        makePageLayout(this)->addWidget(
            makeSplitter("traps", Qt::Vertical, {{new Card({}, makePane()), 1}, {m_below, 1}}));
        connect(&pane(), &TablePane::currentRowChanged, this, &TrapsTab::showSite);
    }

    void tableShown() override {
        m_detail->clear();
        const LabelledRun* shown = workspace().find(&shownRun());
        const bool any = shown != nullptr && pane().table().rowCount > 0;
        m_below->setVisible(any);
        if (!any) {
            m_chart->setChart({});
            return;
        }
        m_chart->setChart(chartView("traps").make({shown, 1}, shownQuery()));
        pane().setCurrentRow(0);
    }

private:
    void showSite(std::size_t row) {
        const Table& sites = pane().table();
        const Cell bci = std::ranges::find(sites.columns, "bci", &Column::key)->cell(row);
        m_detail->show(toQt(cellText(row, "reason") + " at bci " + displayText(bci, Unit::None)),
                       toQt(cellText(row, "explanation")), trapsOfSite(shownRun(), shownQuery(), row));
    }

    std::optional<DetailCard> m_detail;
    ChartPane* m_chart = nullptr;
    QSplitter* m_below = nullptr;
};

std::unique_ptr<Page> makeTrapsTab(Workspace& workspace) {
    return std::make_unique<TrapsTab>(workspace);
}

std::unique_ptr<Page> makeInvalidationsTab(Workspace& workspace) {
    return std::make_unique<RunTableTab>(
        workspace, RunTableTab::Definition{"invalidations", "Invalidations", "invalidations", {.searchable = true}});
}

std::unique_ptr<Page> makeFailuresTab(Workspace& workspace) {
    return std::make_unique<RunTableTab>(
        workspace,
        RunTableTab::Definition{
            "failures",
            "Failed and barred",
            "failures",
            {.searchable = true, .columns = {"at_ms", "method", "event", "tier", "osr", "reason", "compiled_later"}}});
}

std::unique_ptr<Page> makeHotThrowsTab(Workspace& workspace) {
    return std::make_unique<RunTableTab>(
        workspace,
        RunTableTab::Definition{"hot-throws", "Hot throws", "hot-throws", {.searchable = true}, [](const Run& run) {
                                    return run.records(Recorded::Annotations);
                                }});
}

Heading deoptsHeading(const LabelledRun& shown) {
    const Run& run = *shown.run;
    return {"Deoptimisations",
            {toQt(shown.label),
             run.records(Recorded::Traps) ? toQt(formatCount(std::ssize(run.traps), "trap")) : QString()}};
}

bool recordsDeopts(const Run& run) {
    return run.records(Recorded::Traps) || run.records(Recorded::Invalidations) || run.records(Recorded::Failures);
}

} // namespace

std::unique_ptr<Page> makeDeoptsPage(Workspace& workspace) {
    return makeTabbedPage(workspace, {"deoptimisations",
                                      "Deoptimisations",
                                      {makeTrapsTab, makeInvalidationsTab, makeFailuresTab, makeHotThrowsTab},
                                      deoptsHeading,
                                      recordsDeopts});
}

} // namespace jitlens
