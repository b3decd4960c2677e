#include "pages/pages.h"

#include <jitlens/model/views.h>
#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/job.h>
#include <jitlens/ui/table_pane.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QGridLayout>
#include <QLabel>
#include <QSplitter>
#include <QTabWidget>

namespace jitlens {
namespace {

/// A tab of charts and tables of the current run. Each pane is named after the view that fills it.
class ViewsTab : public Page {
public:
    using Arrange = QWidget* (*)(ViewsTab&);

    ViewsTab(Workspace& workspace, const QString& name, const QString& title, Arrange arrange)
        : Page(workspace, name, title, Aspect::Runs | Aspect::CurrentRun | Aspect::Filter), m_arrange(arrange) {}

    QWidget* chart(std::string_view name) { return new Card({}, addChartPane(name, false)); }

    /// A chart on which the time range is picked. It shows the whole run, dimmed outside that range.
    QWidget* timeChart(std::string_view name) {
        ChartPane* pane = addChartPane(name, true);
        pane->setOffersFilter(true);
        connect(pane, &ChartPane::filterRequested, this,
                [this](const TimeRange& range) { workspace().setTimeRange(range); });
        return new Card({}, pane);
    }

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
    ChartPane* addChartPane(std::string_view name, bool wholeRun) {
        auto* pane = new ChartPane;
        pane->setObjectName(toQt(name));
        connect(pane, &ChartPane::placeActivated, &workspace(), &Workspace::goTo);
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
                [pane, runs = workspace().runsCurrentFirst()](Chart chart) { pane->setChart(std::move(chart), runs); });
        });
        return pane;
    }

    Arrange m_arrange;
    std::vector<std::function<void()>> m_fillers;
};

QWidget* arrangeOverTime(ViewsTab& tab) {
    return tab.timeChart("timeline");
}

QLabel* makeZoomHint() {
    QLabel* hint = makeLabel(QObject::tr("Drag to zoom or filter"), TextRole::Muted);
    hint->setWordWrap(false);
    hint->setContentsMargins(0, 0, 18, 9);
    hint->setToolTip(QObject::tr("Ctrl+wheel zooms, Shift+wheel moves, and a double click shows the whole run"));
    return hint;
}

QWidget* arrangeDistributions(ViewsTab& tab) {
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
}

QWidget* arrangePhases(ViewsTab& tab) {
    return makeSplitter("timelinePhases", Qt::Horizontal,
                        {{tab.chart("phase-totals"), 4}, {tab.table("phase-totals", QObject::tr("All phases")), 5}});
}

QWidget* arrangeThreads(ViewsTab& tab) {
    return makeSplitter("timelineThreads", Qt::Vertical,
                        {{tab.table("threads", QObject::tr("Compiler threads")), 1},
                         {tab.table("queue-waits", QObject::tr("Longest waits in the queue")), 3}});
}

QWidget* arrangeCodeCache(ViewsTab& tab) {
    return makeSplitter("timelineCodeCache", Qt::Vertical,
                        {{tab.timeChart("code-cache"), 1}, {tab.chart("code-map"), 1}});
}

class TimelinePage : public Page {
public:
    explicit TimelinePage(Workspace& workspace) : Page(workspace, "timeline", tr("Timeline"), Aspect::CurrentRun) {}

    bool canShow(const Run& run) const override {
        const auto hasTime = [](const Compilation& each) { return each.start || each.duration || each.installed; };
        return std::ranges::any_of(run.compilations, hasTime) || !run.phases.empty() || !run.codeCache.empty() ||
               std::ranges::any_of(run.pauses, [](const Pause& pause) { return static_cast<bool>(pause.start); });
    }

protected:
    void build() override {
        m_tabs = new QTabWidget;
        m_tabs->setObjectName("timelineTabs");
        m_tabs->setDocumentMode(true);
        const auto add = [this](const QString& name, const QString& title, ViewsTab::Arrange arrange) {
            m_tabs->addTab(new ViewsTab(workspace(), name, title, arrange), title);
        };
        add("overTime", tr("Over time"), arrangeOverTime);
        add("distributions", tr("Distributions"), arrangeDistributions);
        add("phaseTotals", tr("Phases"), arrangePhases);
        add("threadsAndQueues", tr("Threads and queues"), arrangeThreads);
        add("codeCache", tr("Code cache"), arrangeCodeCache);
        QLabel* hint = makeZoomHint();
        m_tabs->setCornerWidget(hint);
        connect(m_tabs, &QTabWidget::currentChanged, hint, [hint](int tab) { hint->setVisible(tab == 0); });
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(m_tabs);
    }

    // All tabs but the first are about compilations.
    void refresh() override {
        for (int index = 1; index < m_tabs->count(); ++index) {
            m_tabs->setTabVisible(index, !run().compilations.empty());
        }
    }

private:
    QTabWidget* m_tabs = nullptr;
};

} // namespace

std::unique_ptr<Page> makeTimelinePage(Workspace& workspace) {
    return std::make_unique<TimelinePage>(workspace);
}

} // namespace jitlens
