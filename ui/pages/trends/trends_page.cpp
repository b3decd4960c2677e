#include "pages/pages.h"

#include <jitlens/model/method_names.h>
#include <jitlens/model/trends.h>
#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/job.h>
#include <jitlens/ui/table_pane.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSplitter>

namespace jitlens {
namespace {

class TrendsPage : public Page {
public:
    explicit TrendsPage(Workspace& workspace)
        : Page(workspace, "trends", "Trends", Aspect::Runs | Aspect::CurrentRun | Aspect::Selection), m_job(workspace) {
    }

    bool isAvailable() const override { return workspace().runs().size() > 1; }

protected:
    void build() override;
    void refresh() override;

private:
    struct Result {
        std::vector<TrendFigure> figures;
        Trend trend;
    };

    void showSubjects();
    void showResult(const Result& result);

    Job m_job;
    std::string m_chosenFigure;
    bool m_followsMethod = true;
    QComboBox* m_subject = nullptr;
    QComboBox* m_figure = nullptr;
    QLabel* m_hint = nullptr;
    ChartPane* m_chart = nullptr;
    TablePane* m_table = nullptr;
};

void TrendsPage::build() {
    m_subject = new QComboBox;
    m_subject->setObjectName("trend-subject");
    m_figure = new QComboBox;
    m_figure->setObjectName("trend-figure");
    m_subject->setAccessibleName("What the trend is of");
    m_figure->setAccessibleName("Figure");
    for (QComboBox* box : {m_figure, m_subject}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(22);
        box->setMaxVisibleItems(24);
    }
    connect(m_subject, &QComboBox::activated, this, [this](int index) {
        m_followsMethod = index == 1;
        invalidate();
    });
    connect(m_figure, &QComboBox::activated, this, [this] {
        m_chosenFigure = m_figure->currentData().toString().toStdString();
        invalidate();
    });
    m_hint = makeLabel("Select a method to follow its own figures.", TextRole::Muted);
    auto* controls = new QHBoxLayout;
    controls->addWidget(m_figure);
    controls->addWidget(makeLabel("of"));
    controls->addWidget(m_subject);
    controls->addWidget(m_hint, 100);
    controls->addStretch(1);

    m_chart = new ChartPane(workspace(), "trend-chart");
    m_table = new TablePane(workspace(), "trend");
    QBoxLayout* layout = makePageLayout(this);
    layout->addLayout(controls);
    layout->addWidget(makeSplitter("trends", Qt::Vertical, {{new Card({}, m_chart), 5}, {new Card({}, m_table), 2}}),
                      1);
}

void TrendsPage::showSubjects() {
    const MethodId method = workspace().selection().method;
    m_subject->clear();
    m_subject->addItem("the whole run");
    if (method) {
        m_subject->addItem(toQt(run().index<MethodNames>().brief(method)));
        m_subject->setCurrentIndex(m_followsMethod ? 1 : 0);
    }
    m_subject->setEnabled(static_cast<bool>(method));
    m_hint->setVisible(!method && !run().compilations.empty());
}

void TrendsPage::refresh() {
    showSubjects();
    const Place subject = m_followsMethod ? workspace().selection() : Place();
    const auto work = [runs = workspace().runs(), subject, key = m_chosenFigure](const std::stop_token& /*stop*/) {
        Result result{.figures = subject.method ? methodFigures(runs) : runFigures(runs)};
        const bool offered = std::ranges::count(result.figures, key, &TrendFigure::key) != 0;
        result.trend = trendOf(runs, offered ? key : std::string(), subject);
        return result;
    };
    m_job.start(work, [this](const Result& result) { showResult(result); });
}

void TrendsPage::showResult(const Result& result) {
    m_figure->clear();
    for (const TrendFigure& figure : result.figures) {
        m_figure->addItem(toQt(figure.title), toQt(figure.key));
    }
    m_figure->setCurrentIndex(m_figure->findData(toQt(result.trend.figure.key)));
    m_chart->setChart(trendChart(result.trend));
    m_table->setTable(trendTable(result.trend));
}

} // namespace

std::unique_ptr<Page> makeTrendsPage(Workspace& workspace) {
    return std::make_unique<TrendsPage>(workspace);
}

} // namespace jitlens
