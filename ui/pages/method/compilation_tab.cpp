#include "pages/method/method_tab.h"
#include "tables/row_order.h"

#include <jitlens/model/method_history.h>
#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/table_pane.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QLabel>
#include <QSplitter>

namespace jitlens {
namespace {

/// Beside a chart there is little room, so only a refusal gives its reason, after the verdict.
Table narrowed(Table tree) {
    if (tree.rowCount == 0) {
        return tree;
    }
    Column& verdict = columnOf(tree, "verdict");
    verdict.cell = [verdicts = verdict.cell, reasons = columnOf(tree, "reason").cell](std::size_t row) -> Cell {
        Cell name = verdicts(row);
        const Cell reason = reasons(row);
        if (name.text() != nameOf(Verdict::Refused) || !reason.recorded()) {
            return name;
        }
        return std::string(name.text()).append(": ").append(reason.text());
    };
    columnOf(tree, "nodes_added").title = "Nodes";
    return tree;
}

class CompilationTab : public MethodTab {
public:
    explicit CompilationTab(Workspace& workspace) : MethodTab(workspace, "method", "Compilation") {}

protected:
    void build() override {
        m_facts = makeLabel({});
        m_facts->setIndent(4);
        m_facts->setMinimumWidth(1);
        m_facts->setTextInteractionFlags(Qt::TextSelectableByMouse);
        m_growth = makeChartPane("node-growth");
        m_tree = new TablePane(workspace(), "inliningTree", {.columns = {"callee", "verdict", "nodes_added"}});
        m_history = new TablePane(workspace(), "compilationHistory", {.columns = {"event", "at_ms", "detail"}});
        m_growthCard = new Card({}, m_growth);
        m_treeCard = new Card({}, m_tree);
        m_historyCard = new Card({}, m_history);
        m_missing = new Notice(Qt::Horizontal);
        QBoxLayout* layout = makePageLayout(this);
        layout->addWidget(m_facts);
        layout->addWidget(
            makeSplitter("compilation", Qt::Horizontal, {{m_growthCard, 48}, {m_treeCard, 52}, {m_historyCard, 52}}),
            1);
        layout->addWidget(m_missing);
    }

    void refresh() override {
        const CompilationId compilation = selection().compilation;
        const HistoryEvent event = compilation ? compilationEvent(run(), compilation) : HistoryEvent();
        m_facts->setText(toQt(event.detail.empty() ? event.title : event.title + " · " + event.detail));
        m_facts->setVisible(static_cast<bool>(compilation));
        showChart(*m_growth, {.compilation = compilation});
        showInliningTree(*m_tree, narrowed(inliningTree()));

        // What is missing takes one line, and leaves the room to what there is.
        const bool hasChart = !m_growth->chart().panels.empty();
        const bool hasTree = m_tree->table().rowCount > 0;
        m_growthCard->setVisible(hasChart);
        m_treeCard->setVisible(hasTree);
        m_historyCard->setVisible(!hasChart && !hasTree);
        m_history->setTable(hasChart || hasTree ? Table()
                                                : methodTable("method-history", "It was never compiled on its own."));
        m_history->setCurrentPlace([compilation](const Place& place) { return place.compilation == compilation; });
        m_missing->setNotice(whatIsMissing());
        m_missing->setVisible(compilation && !(hasChart && hasTree));
    }

private:
    NotRecorded whatIsMissing() const {
        const Table& tree = m_tree->table();
        const Chart& chart = m_growth->chart();
        const NotRecorded calls = tree.rowCount > 0 ? NotRecorded() : tree.notRecorded.value_or(NotRecorded{tree.note});
        const NotRecorded nodes =
            chart.panels.empty() ? chart.notRecorded.value_or(NotRecorded{chart.note}) : NotRecorded();
        QStringList flags = toQt(calls.flags + ' ' + nodes.flags).split(' ', Qt::SkipEmptyParts);
        flags.removeDuplicates();
        return {toQt(calls.sentence + ' ' + nodes.sentence).trimmed().toStdString(), flags.join(' ').toStdString()};
    }

    QLabel* m_facts = nullptr;
    ChartPane* m_growth = nullptr;
    TablePane* m_tree = nullptr;
    TablePane* m_history = nullptr;
    Card* m_growthCard = nullptr;
    Card* m_treeCard = nullptr;
    Card* m_historyCard = nullptr;
    Notice* m_missing = nullptr;
};

} // namespace

std::unique_ptr<Page> makeCompilationTab(Workspace& workspace) {
    return std::make_unique<CompilationTab>(workspace);
}

} // namespace jitlens
