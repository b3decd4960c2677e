#include "sidebar/method_list.h"

#include "state/page_names.h"
#include "tables/row_order.h"

#include <jitlens/model/method_search.h>
#include <jitlens/model/views.h>
#include <jitlens/ui/table_pane.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>

namespace jitlens {
namespace {

constexpr int methodDepth = 2;

/// As many levels as leave the tree short enough to take in.
int levelsToExpand(const Table& tree, bool isSearch) {
    std::array<std::size_t, methodDepth + 2> counts{};
    for (std::size_t row = 0; row < tree.rowCount; ++row) {
        ++counts.at(tree.depth(row));
    }
    const std::size_t mostRows = isSearch ? 600 : 40;
    return counts[0] + counts[1] + counts[2] <= mostRows ? 2 : counts[0] + counts[1] <= mostRows ? 1 : 0;
}

} // namespace

MethodList::MethodList(Workspace& workspace)
    : Page(workspace, "methodList", "Methods", Aspect::Filter | Aspect::Selection), m_job(workspace) {}

void MethodList::build() {
    m_tree = new TablePane(
        workspace(), "methodTree",
        {.lead = TablePane::Lead::Never, .columns = {"name", "compile_ms", "compilations"}, .expandedLevels = 0});
    connect(m_tree, &TablePane::rowActivated, this, [this](std::size_t row) { lead(m_tree->table().place(row)); });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(makeFilterControls());
    layout->addWidget(m_tree, 1);
}

QLayout* MethodList::makeFilterControls() {
    m_search = new QLineEdit;
    m_search->setObjectName("methodSearch");
    m_search->setAccessibleName("Search methods");
    m_search->setPlaceholderText("Search methods");
    m_search->setToolTip(
        "Part of a package, class or method name. It filters every page; Enter goes to the best match.");
    m_search->setClearButtonEnabled(true);
    m_search->installEventFilter(this);
    m_tier = new QComboBox;
    m_tier->setObjectName("tier");
    m_tier->setAccessibleName("Tier");
    m_tier->setToolTip("Tiers 1 to 3 are C1, with ever more profiling. Tier 4 is C2 or Graal.");
    m_tier->addItems({"All tiers", "Tier 1", "Tier 2", "Tier 3", "Tier 4"});
    m_hideJdk = new QCheckBox("Hide JDK classes");
    m_hideJdk->setObjectName("hideJdk");

    connect(m_search, &QLineEdit::textEdited, this, &MethodList::applyControls);
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        if (const MethodId method = bestMethodFor(run(), workspace().filter())) {
            lead(Place::of(run(), method));
        }
    });
    connect(m_tier, &QComboBox::activated, this, &MethodList::applyControls);
    connect(m_hideJdk, &QCheckBox::clicked, this, &MethodList::applyControls);

    auto* row = new QHBoxLayout;
    row->setSpacing(10);
    row->addWidget(m_tier);
    row->addWidget(m_hideJdk, 1);
    auto* controls = new QVBoxLayout;
    controls->setContentsMargins(4, 0, 4, 2);
    controls->addWidget(m_search);
    controls->addLayout(row);
    return controls;
}

void MethodList::applyControls() {
    const int tier = m_tier->currentIndex();
    workspace().setFilter({.methodText = m_search->text().trimmed().toStdString(),
                           .tier = tier == 0 ? std::nullopt : std::optional(static_cast<Tier>(tier)),
                           .hideJdk = m_hideJdk->isChecked(),
                           .time = workspace().filter().time});
}

void MethodList::showFilter() {
    const Filter& filter = workspace().filter();
    if (m_search->text().trimmed() != toQt(filter.methodText)) {
        m_search->setText(toQt(filter.methodText));
    }
    m_tier->setCurrentIndex(static_cast<int>(filter.tier.value_or(Tier::Unknown)));
    m_hideJdk->setChecked(filter.hideJdk);
}

void MethodList::refresh() {
    const std::uint64_t revision = workspace().revision(Aspect::CurrentRun | Aspect::Filter);
    if (revision == std::exchange(m_treeRevision, revision)) {
        revealSelection();
        return;
    }
    showFilter();
    m_job.start([run = &run(), query = workspace().query()](
                    const std::stop_token&) { return tableView("method-tree").make(*run, query); },
                [this](Table tree) {
                    const int levels = levelsToExpand(tree, !workspace().filter().methodText.empty());
                    // There is room for one figure: the time if it is known, else the count.
                    const bool isTimed = tree.rowCount > 0 && columnOf(tree, "compile_ms").cell(0).recorded();
                    columnOf(tree, "compilations").style = isTimed ? ColumnStyle::Hidden : ColumnStyle::Cost;
                    m_tree->setTable(std::move(tree));
                    if (levels > 0) {
                        m_tree->expand(levels);
                    }
                    revealSelection();
                });
}

void MethodList::revealSelection() {
    const Place selection = workspace().selection();
    const auto row = m_tree->currentRow();
    const Place current = row ? m_tree->table().place(*row) : Place();
    const bool isShown = current.run == selection.run && current.method == selection.method &&
                         (!current.compilation || current.compilation == selection.compilation);
    if (selection.method && !isShown) {
        m_tree->setCurrentPlace(
            [&](const Place& place) { return place.run == selection.run && place.method == selection.method; });
    }
}

void MethodList::lead(const Place& place) {
    // The tab on show stays, so that one can step through the code or the callers of several methods.
    if (isMethodTab(workspace().page())) {
        workspace().select(place);
    } else {
        workspace().goTo(place);
    }
}

void MethodList::focusSearch() {
    if (m_search != nullptr) {
        m_search->setFocus(Qt::ShortcutFocusReason);
        m_search->selectAll();
    }
}

bool MethodList::eventFilter(QObject* /*watched*/, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Down) {
        m_tree->setFocus(Qt::TabFocusReason);
    } else if (key == Qt::Key_Escape) {
        m_search->clear();
        applyControls();
    }
    return key == Qt::Key_Down || key == Qt::Key_Escape;
}

} // namespace jitlens
