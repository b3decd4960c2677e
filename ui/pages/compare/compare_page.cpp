#include "pages/compare/change_details.h"
#include "pages/pages.h"
#include "tables/cell_delegate.h"

#include <jitlens/model/error.h>
#include <jitlens/ui/job.h>
#include <jitlens/ui/table_pane.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QLabel>
#include <QSplitter>
#include <QTabWidget>

namespace jitlens {
namespace {

/// Until the user groups the runs: the new ones start where the labels change in more than a number, if they do so
/// once, or else half way.
void guessSides(std::vector<LabelledRun>& runs) {
    const auto stemOf = [](const LabelledRun& run) {
        std::string stem = run.label;
        std::erase_if(stem, [](char each) { return each >= '0' && each <= '9'; });
        return stem;
    };
    std::vector<std::size_t> breaks;
    for (std::size_t i = 1; i < runs.size(); ++i) {
        if (stemOf(runs[i]) != stemOf(runs[i - 1])) {
            breaks.push_back(i);
        }
    }
    const std::size_t firstNew = breaks.size() == 1 ? breaks.front() : (runs.size() + 1) / 2;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        runs[i].group = i < firstNew ? RunGroup::Base : RunGroup::New;
    }
}

/// The changes in methods that pass the filter, and those that belong to no method.
std::vector<Change> filteredChanges(const std::vector<Change>& changes, const Filter& filter) {
    std::map<const Run*, FilterMatcher> matchers;
    std::vector<Change> kept;
    std::ranges::copy_if(changes, std::back_inserter(kept), [&](const Change& change) {
        const Place& place = change.place();
        return !place.method ||
               matchers.try_emplace(place.run, *place.run, filter).first->second.matches(bodyAt(place));
    });
    return kept;
}

QString describeSides(const Comparison& comparison, bool guessed) {
    const auto describe = [](const std::vector<LabelledRun>& side) {
        return toQt(side.size() == 1 ? side.front().label
                                     : side.front().label + " and " + std::to_string(side.size() - 1) + " more");
    };
    QString text = QString("Base: %1. New: %2.").arg(describe(comparison.base), describe(comparison.next));
    if (guessed) {
        text += " These sides are a guess: set each run's group in the run list.";
    }
    for (const std::string& note : comparison.notes) {
        text += " " + toQt(note);
    }
    return text;
}

class ComparePage : public Page {
public:
    explicit ComparePage(Workspace& workspace)
        : Page(workspace, "compare", "Compare", Aspect::Runs | Aspect::CurrentRun | Aspect::Filter | Aspect::Selection),
          m_job(workspace) {}

    bool isAvailable() const override { return workspace().runs().size() > 1; }

protected:
    void build() override;
    void refresh() override;

private:
    /// A comparison, with its lists as the filter leaves them, or why there is none.
    struct Result {
        std::shared_ptr<const Comparison> whole;
        Comparison shown;
        Table changes;
        Table unstable;
        std::string problem;
        bool guessed = false;
    };

    TablePane* addChangeList(const QString& name, std::vector<std::string> columns,
                             std::vector<Change> Comparison::*list);
    void startComparing();
    void showResult(Result result);
    void showChange(const Change& change);
    void showSelection();

    Job m_job;
    Result m_result;
    std::vector<LabelledRun> m_comparedRuns; ///< as they were for `m_result`
    std::optional<Filter> m_comparedFilter;
    Place m_shownSelection;
    QLabel* m_headline = nullptr;
    QLabel* m_sides = nullptr;
    Notice* m_notice = nullptr;
    QWidget* m_content = nullptr;
    QTabWidget* m_lists = nullptr;
    TablePane* m_changes = nullptr;
    TablePane* m_unstable = nullptr;
    TablePane* m_totals = nullptr;
    QLabel* m_sideBySide = nullptr;
    ChangeDetails* m_details = nullptr;
};

TablePane* ComparePage::addChangeList(const QString& name, std::vector<std::string> columns,
                                      std::vector<Change> Comparison::*list) {
    auto* pane = new TablePane(workspace(), name, {.lead = TablePane::Lead::OnLink, .columns = std::move(columns)});
    connect(pane, &TablePane::currentRowChanged, this,
            [this, list](std::size_t row) { showChange((m_result.shown.*list)[row]); });
    m_lists->addTab(pane, {});
    return pane;
}

void ComparePage::build() {
    m_lists = new QTabWidget;
    m_lists->setObjectName("compare-lists");
    m_lists->setDocumentMode(true);
    m_changes =
        addChangeList("changes", {"direction", "kind", "method", "callee", "explanation"}, &Comparison::changes);
    m_unstable = addChangeList("unstable", {"kind", "method", "callee", "base", "new", "count"}, &Comparison::unstable);
    m_totals = new TablePane(workspace(), "compared-totals");
    m_lists->addTab(m_totals, "Totals");

    m_sideBySide = makeLabel({}, TextRole::Muted);
    m_sideBySide->setObjectName("compared-verdicts");
    m_sideBySide->setIndent(CellDelegate::padding);
    m_sideBySide->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // The other lists have columns for both sides.
    connect(m_lists, &QTabWidget::currentChanged, this,
            [this] { m_sideBySide->setVisible(m_lists->currentWidget() == m_changes); });
    auto* lists = new QWidget;
    auto* listLayout = new QVBoxLayout(lists);
    listLayout->setContentsMargins({});
    listLayout->addWidget(m_lists, 1);
    listLayout->addWidget(m_sideBySide);
    m_details = new ChangeDetails(workspace());
    m_content = makeSplitter("compare", Qt::Vertical, {{new Card({}, lists), 4}, {m_details, 5}});

    m_headline = makeLabel({}, TextRole::Title);
    m_sides = makeLabel({}, TextRole::Muted);
    m_notice = new Notice;
    m_notice->setNotice({"Comparing the runs…"});
    QBoxLayout* layout = makePageLayout(this);
    layout->addWidget(m_headline);
    layout->addWidget(m_sides);
    layout->addWidget(m_notice, 1);
    layout->addWidget(m_content, 1);
    m_content->hide();
}

void ComparePage::refresh() {
    const bool sameRuns =
        std::ranges::equal(m_comparedRuns, workspace().runs(), [](const LabelledRun& one, const LabelledRun& other) {
            return one.run == other.run && one.group == other.group && one.label == other.label;
        });
    if (!sameRuns) {
        m_result.whole = nullptr;
    }
    if (!sameRuns || m_comparedFilter != workspace().filter()) {
        startComparing();
    } else if (m_result.whole && m_shownSelection != workspace().selection()) {
        showSelection();
    }
}

void ComparePage::startComparing() {
    m_comparedRuns = workspace().runs();
    m_comparedFilter = workspace().filter();
    const auto work = [runs = m_comparedRuns, filter = workspace().filter(),
                       whole = m_result.whole](const std::stop_token& stop) {
        Result result{.whole = whole,
                      .guessed = std::ranges::count(runs, RunGroup::None, &LabelledRun::group) == std::ssize(runs)};
        std::vector<LabelledRun> grouped = runs;
        if (result.guessed) {
            guessSides(grouped);
        }
        try {
            result.whole = whole ? whole : std::make_shared<const Comparison>(compareRuns(grouped, stop));
        } catch (const Error& error) {
            result.problem = error.what();
            return result;
        }
        result.shown = {.base = result.whole->base,
                        .next = result.whole->next,
                        .changes = filteredChanges(result.whole->changes, filter),
                        .unstable = filteredChanges(result.whole->unstable, filter)};
        result.changes = changesTable(result.shown);
        result.unstable = unstableTable(result.shown);
        if (result.shown.changes.empty() && !result.whole->changes.empty()) {
            result.changes.note = "No change passes the filter.";
        }
        return result;
    };
    m_job.start(work, [this](Result result) { showResult(std::move(result)); });
}

void ComparePage::showResult(Result result) {
    // The panes point into the runs of the old result until they are filled again.
    const Result old = std::exchange(m_result, std::move(result));
    const bool compared = m_result.whole != nullptr;
    for (QWidget* widget : std::initializer_list<QWidget*>{m_headline, m_sides, m_content}) {
        widget->setVisible(compared);
    }
    m_notice->setVisible(!compared);
    m_changes->setTable(std::move(m_result.changes));
    m_unstable->setTable(std::move(m_result.unstable));
    m_details->showPlaces(m_result.shown, {}, {});
    if (!compared) {
        m_notice->setNotice({"Nothing to compare: " + m_result.problem + ". Set each run's group in the run list."});
        return;
    }
    m_headline->setText(toQt(headline(*m_result.whole)));
    m_sides->setText(describeSides(*m_result.whole, m_result.guessed));
    m_totals->setTable(totalsTable(*m_result.whole));
    m_lists->setTabText(0, QString("Changes (%L1)").arg(m_result.shown.changes.size()));
    m_lists->setTabText(1, QString("Unstable (%L1)").arg(m_result.shown.unstable.size()));
    const auto namesMethod = [](const Change& change) { return !change.method.empty(); };
    if (std::ranges::none_of(m_result.whole->changes, namesMethod)) {
        m_lists->setCurrentWidget(m_totals);
    }
    showSelection();
    if (!m_result.shown.changes.empty() && !workspace().selection().method) {
        m_changes->setCurrentRow(0);
        showChange(m_result.shown.changes.front());
    }
}

void ComparePage::showChange(const Change& change) {
    m_sideBySide->setText(
        change.base.empty() ? QString() : QString("Base: %1. New: %2.").arg(toQt(change.base), toQt(change.next)));
    m_details->showPlaces(m_result.shown, change.basePlace, change.nextPlace);
}

void ComparePage::showSelection() {
    m_shownSelection = workspace().selection();
    const auto isSelected = [this](const Change& change) { return change.place() == m_shownSelection; };
    const std::vector<Change>& changes = m_result.shown.changes;
    if (const auto change = std::ranges::find_if(changes, isSelected); change != changes.end()) {
        m_changes->setCurrentRow(static_cast<std::size_t>(change - changes.begin()));
        showChange(*change);
    } else {
        showChange({.nextPlace = Place::of(*m_shownSelection.run, m_shownSelection.method)});
    }
}

} // namespace

std::unique_ptr<Page> makeComparePage(Workspace& workspace) {
    return std::make_unique<ComparePage>(workspace);
}

} // namespace jitlens
