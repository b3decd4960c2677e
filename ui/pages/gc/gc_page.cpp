#include "pages/pages.h"

#include <jitlens/model/gc_views.h>
#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/job.h>
#include <jitlens/ui/table_pane.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QPushButton>
#include <QTabBar>
#include <QTabWidget>

namespace jitlens {
namespace {

std::vector<Figure> gcFigures(const GcTotals& totals) {
    std::vector<Figure> figures;
    const auto add = [&](const QString& title, const Cell& value, Unit unit, const QString& help) {
        figures.push_back({title, toQt(displayText(value, unit)), help});
    };
    if (const std::optional<RefinementStats> all = totals.refinement()) {
        const Cell mutatorShare = all->time > Millis::zero() ? Cell(100 * (totals.mutator->time / all->time)) : Cell();
        add("Refinement time", all->time, Unit::Milliseconds, "Elapsed time summed over threads, outside the pauses");
        add("On mutator threads", mutatorShare, Unit::Percent,
            "The share of the refinement time that the application's own threads spent");
        add("Cards refined", all->refined, Unit::Count, "Cards taken from the queues, precleaned ones included");
        add("Cards precleaned", all->precleaned, Unit::Count, "Refined cards that needed no scan");
        add("Cards dirtied", all->dirtied, Unit::Count, "Cards that writes to references put in the queues");
        add("Cards per ms", all->cardsPerMs(), Unit::Count, "Refined cards divided by the refinement time");
    }
    add("Pauses", totals.pauses, Unit::Count, "Times that the collector stopped the application");
    add("Pause time", totals.pauseTime, Unit::Milliseconds, "The length of all these pauses");
    if (!totals.refinement()) {
        add("Longest pause", totals.longestPause, Unit::Milliseconds, "The longest that the application stood still");
    }
    return figures;
}

class GcPage : public Page {
public:
    explicit GcPage(Workspace& workspace)
        : Page(workspace, "gc", "GC", Aspect::Runs | Aspect::CurrentRun | Aspect::Filter), m_chartJob(workspace) {}

    bool canShow(const Run& run) const override { return !run.refinements.empty() || run.records(Recorded::Pauses); }

protected:
    void build() override {
        m_tiles = new FigureTiles;
        m_chart = new ChartPane(workspace(), "refinementChart", {.offersFilter = true});
        m_refinement = new TablePane(workspace(), "refinementTable", {.lead = TablePane::Lead::Never});
        m_pauses = new TablePane(workspace(), "pausesTable", {.lead = TablePane::Lead::Never});

        m_tabs = new QTabWidget;
        m_tabs->setObjectName("gcTabs");
        m_tabs->setDocumentMode(true);
        // The chart's four panels need the whole height.
        m_tabs->addTab(m_chart, "Chart");
        m_tabs->addTab(m_refinement, "Refinement");
        m_tabs->addTab(m_pauses, "Pauses");

        QBoxLayout* layout = makePageLayout(this);
        layout->addLayout(makeHeader());
        layout->addWidget(m_tiles);
        layout->addWidget(new Card({}, m_tabs), 1);
    }

    void refresh() override {
        const std::optional<TimeRange> range = hasGcClock(run()) ? workspace().filter().time : std::nullopt;
        showRange(range);
        for (QWidget* each : std::initializer_list<QWidget*>{m_heading, m_hint, m_tiles, m_tabs->tabBar()}) {
            each->setVisible(canShow(run()));
        }
        m_tiles->setFigures(gcFigures(gcTotals(run(), range)));
        m_refinement->setTable(refinementTable(run(), workspace().query()));
        m_pauses->setTable(pausesTable(run(), workspace().query()));
        m_tabs->setTabVisible(m_tabs->indexOf(m_refinement), !run().refinements.empty());
        m_chart->setFilterRange(range);
        showChart();
    }

private:
    QLayout* makeHeader() {
        m_heading = makeLabel({}, TextRole::Heading);
        m_hint = makeLabel({}, TextRole::Muted);
        m_wholeRun = new QPushButton("Whole run");
        m_wholeRun->setObjectName("gcWholeRun");
        connect(m_wholeRun, &QPushButton::clicked, this, [this] { workspace().setTimeRange(std::nullopt); });
        m_allRuns = new QCheckBox("Chart all open runs");
        m_allRuns->setObjectName("gcAllRuns");
        connect(m_allRuns, &QCheckBox::toggled, this, [this] { invalidate(); });

        m_hint->setWordWrap(false);
        m_hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        auto* header = new QHBoxLayout;
        header->addWidget(m_heading);
        header->addWidget(m_wholeRun);
        header->addWidget(m_hint, 1);
        header->addWidget(m_allRuns);
        return header;
    }

    void showRange(std::optional<TimeRange> range) {
        const auto moment = [](Millis at) { return toQt(formatQuantity(at.count(), Unit::Milliseconds)); };
        m_heading->setText(range ? QString("From %1 to %2").arg(moment(range->from), moment(range->to)) : "Whole run");
        m_wholeRun->setVisible(range.has_value());
        const bool canDrag = !range && canShow(run()) &&
                             std::ranges::all_of(chartedRuns(), hasGcClock,
                                                 [](const LabelledRun& each) -> const Run& { return *each.run; });
        m_hint->setText(canDrag ? "Drag across the chart and choose Filter for the totals of a time range." : "");
    }

    std::vector<LabelledRun> collectedRuns() const {
        std::vector<LabelledRun> runs = workspace().runs();
        std::erase_if(runs, [&](const LabelledRun& other) { return !canShow(*other.run); });
        return runs;
    }

    std::vector<LabelledRun> chartedRuns() const {
        const std::vector<LabelledRun> all = collectedRuns();
        return all.size() > 1 && m_allRuns->isChecked() ? all : std::vector{*workspace().currentRun()};
    }

    void showChart() {
        m_allRuns->setVisible(collectedRuns().size() > 1);
        const std::vector<LabelledRun> runs = chartedRuns();
        // The chart shows whole runs, so a change of the filter leaves it as it is.
        const std::pair shown(workspace().revision(Aspect::Runs | Aspect::CurrentRun), runs.size());
        if (std::exchange(m_charted, shown) != shown) {
            m_chartJob.start([runs](const std::stop_token&) { return refinementChart(runs, {}); },
                             [this](Chart chart) { m_chart->setChart(std::move(chart)); });
        }
    }

    Job m_chartJob;
    std::pair<std::uint64_t, std::size_t> m_charted; ///< the revision and the number of the runs in the chart
    QLabel* m_heading = nullptr;
    QLabel* m_hint = nullptr;
    QPushButton* m_wholeRun = nullptr;
    QCheckBox* m_allRuns = nullptr;
    FigureTiles* m_tiles = nullptr;
    ChartPane* m_chart = nullptr;
    QTabWidget* m_tabs = nullptr;
    TablePane* m_refinement = nullptr;
    TablePane* m_pauses = nullptr;
};

} // namespace

std::unique_ptr<Page> makeGcPage(Workspace& workspace) {
    return std::make_unique<GcPage>(workspace);
}

} // namespace jitlens
