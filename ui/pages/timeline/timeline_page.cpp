#include "pages/pages.h"
#include "pages/tabbed_page.h"

#include <jitlens/model/views.h>
#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/job.h>
#include <jitlens/ui/table_pane.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QGridLayout>
#include <QSplitter>

namespace jitlens {
namespace {

/// A tab of charts and tables of the current run. Each pane is named after the view that fills it.
class ViewsTab : public Page {
public:
    using Arrange = QWidget* (*)(ViewsTab&);

    ViewsTab(Workspace& workspace, const QString& name, const QString& title, Arrange arrange)
        : Page(workspace, name, title, Aspect::Runs | Aspect::CurrentRun | Aspect::Filter), m_arrange(arrange) {}

    // All tabs but the first are about compilations.
    bool canShow(const Run& run) const override { return objectName() == "timeline" || !run.compilations.empty(); }

    QWidget* chart(std::string_view name) { return addChart(name, false); }
    /// A chart on which the time range is picked. It shows the whole run, dimmed outside that range.
    QWidget* timeChart(std::string_view name) { return addChart(name, true); }

    QWidget* table(std::string_view name, const QString& title) {
        auto* pane = new TablePane(workspace(), toQt(name));
        const auto job = std::make_shared<Job>(workspace());
        m_fillers.emplace_back([this, pane, job, &view = tableView(name)] {
            job->start([&view, &run = run(),
                        query = workspace().query()](const std::stop_token& /*stop*/) { return view.make(run, query); },
                       [pane](Table table) { pane->setTable(std::move(table)); });
        });
        return new Card(title, pane);
    }

protected:
    void build() override { makePageLayout(this)->addWidget(m_arrange(*this)); }

    void refresh() override {
        for (const std::function<void()>& fill : m_fillers) {
            fill();
        }
    }

private:
    QWidget* addChart(std::string_view name, bool wholeRun) {
        auto* pane = new ChartPane(workspace(), toQt(name), {.offersFilter = wholeRun});
        const auto job = std::make_shared<Job>(workspace());
        m_fillers.emplace_back([this, pane, job, wholeRun, &view = chartView(name)] {
            Query query = workspace().query();
            if (wholeRun) {
                pane->setFilterRange(std::exchange(query.filter.time, std::nullopt));
            }
            job->start(
                [&view, run = *workspace().currentRun(), query](const std::stop_token& /*stop*/) {
                    return view.make({&run, 1}, query);
                },
                [pane](Chart chart) { pane->setChart(std::move(chart)); });
        });
        return new Card({}, pane);
    }

    Arrange m_arrange;
    std::vector<std::function<void()>> m_fillers;
};

std::unique_ptr<Page> makeOverTimeTab(Workspace& workspace) {
    return std::make_unique<ViewsTab>(workspace, "timeline", "Over time",
                                      [](ViewsTab& tab) { return tab.timeChart("timeline"); });
}

std::unique_ptr<Page> makeDistributionsTab(Workspace& workspace) {
    return std::make_unique<ViewsTab>(workspace, "distributions", "Distributions", [](ViewsTab& tab) {
        auto* content = new QWidget;
        auto* grid = new QGridLayout(content);
        grid->setContentsMargins({});
        int cell = 0;
        for (const std::string_view name :
             {"compile-time-histogram", "time-by-size", "code-size-histogram", "inlined-size-histogram"}) {
            grid->addWidget(tab.chart(name), cell / 2, cell % 2);
            grid->setRowStretch(cell / 2, 1);
            grid->setColumnStretch(cell % 2, 1);
            ++cell;
        }
        return content;
    });
}

std::unique_ptr<Page> makePhaseTotalsTab(Workspace& workspace) {
    return std::make_unique<ViewsTab>(workspace, "phase-totals", "Phases", [](ViewsTab& tab) -> QWidget* {
        return makeSplitter("timelinePhases", Qt::Horizontal,
                            {{tab.chart("phase-totals"), 4}, {tab.table("phase-totals", "All phases"), 5}});
    });
}

std::unique_ptr<Page> makeThreadsTab(Workspace& workspace) {
    return std::make_unique<ViewsTab>(workspace, "threads", "Threads and queues", [](ViewsTab& tab) -> QWidget* {
        return makeSplitter("timelineThreads", Qt::Vertical,
                            {{tab.table("threads", "Compiler threads"), 1},
                             {tab.table("queue-waits", "Longest waits in the queue"), 3}});
    });
}

std::unique_ptr<Page> makeCodeCacheTab(Workspace& workspace) {
    return std::make_unique<ViewsTab>(workspace, "code-cache", "Code cache", [](ViewsTab& tab) -> QWidget* {
        return makeSplitter("timelineCodeCache", Qt::Vertical,
                            {{tab.timeChart("code-cache"), 1}, {tab.chart("code-map"), 1}});
    });
}

Heading timelineHeading(const LabelledRun& shown) {
    return {"Timeline",
            {toQt(shown.label), "Drag across a time axis to zoom or filter"},
            "Ctrl+wheel zooms, Shift+wheel moves, and a double click shows the whole run. Arrow keys go from mark to "
            "mark, and with Shift choose a range."};
}

bool recordsTimes(const Run& run) {
    const auto hasTime = [](const Compilation& each) { return each.start || each.duration || each.installed; };
    return std::ranges::any_of(run.compilations, hasTime) || !run.phases.empty() || !run.codeCache.empty() ||
           std::ranges::any_of(run.pauses, [](const Pause& pause) { return static_cast<bool>(pause.start); });
}

} // namespace

std::unique_ptr<Page> makeTimelinePage(Workspace& workspace) {
    return makeTabbedPage(
        workspace, {"timeline",
                    "Timeline",
                    {makeOverTimeTab, makeDistributionsTab, makePhaseTotalsTab, makeThreadsTab, makeCodeCacheTab},
                    timelineHeading,
                    recordsTimes});
}

} // namespace jitlens
