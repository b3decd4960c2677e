#include "pages/compare/change_details.h"

#include <jitlens/model/method_names.h>
#include <jitlens/model/views.h>
#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/table_pane.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QSplitter>
#include <QTabWidget>

namespace jitlens {
namespace {

/// More lanes or curves than this for a side could not be told apart.
constexpr std::size_t mostRunsOfSide = 4;

QString describeCode(std::span<const LabelledRun> side, const Place& place) {
    const auto own = std::ranges::find(side, place.run, [](const LabelledRun& each) { return each.run.get(); });
    if (own == side.end() || !place.compilation) {
        return "not compiled";
    }
    const MaybeInt id = place.run->compilations[place.compilation].compileId;
    return toQt(own->label) + (id ? QString(" #%1").arg(*id) : QString()) +
           (place.frame ? QString(", inlined into %1").arg(toQt(place.run->index<MethodNames>().brief(place.method)))
                        : QString());
}

} // namespace

ChangeDetails::ChangeDetails(Workspace& workspace)
    : m_tree(new TablePane(workspace, "merged-inlining",
                           {.columns = {"callee", "difference", "base", "new", "new_reason"}})),
      m_treeCard(new Card({}, m_tree)), m_histories(new ChartPane(workspace, "compared-histories")),
      m_nodes(new ChartPane(workspace, "compared-nodes")) {
    auto* charts = new QTabWidget;
    charts->setObjectName("compared-charts");
    charts->setDocumentMode(true);
    charts->addTab(m_histories, "Histories");
    charts->addTab(m_nodes, "Node curves");

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(makeSplitter("compare-details", Qt::Horizontal, {{m_treeCard, 3}, {new Card({}, charts), 2}}));
}

void ChangeDetails::showPlaces(const Comparison& comparison, Place base, Place next) {
    const Place subject = next.method ? next : base;
    setVisible(bool(subject.method));
    if (!subject.method) {
        m_tree->setTable({});
        return;
    }
    const Place body = Place::of(*subject.run, bodyAt(subject));
    if (!base.compilation) {
        base = bestCodeIn(comparison.base, body);
    }
    if (!next.compilation) {
        next = bestCodeIn(comparison.next, body);
    }
    m_treeCard->setTitle(QString("Calls in %1").arg(toQt(subject.run->index<MethodNames>().brief(body.method))));
    showTree(comparison, base, next);
    showCharts(comparison, subject);
}

void ChangeDetails::showTree(const Comparison& comparison, const Place& base, const Place& next) {
    Table tree = mergedInlining(base, next);
    if (tree.note.empty()) {
        tree.note = QString("Base: %1. New: %2.")
                        .arg(describeCode(comparison.base, base), describeCode(comparison.next, next))
                        .toStdString();
    }
    m_tree->setTable(std::move(tree));
    m_tree->setCurrentPlace([&next](const Place& place) { return place == next; });
}

void ChangeDetails::showCharts(const Comparison& comparison, const Place& subject) {
    std::vector<LabelledRun> runs;
    for (const std::span<const LabelledRun> side : {std::span(comparison.base), std::span(comparison.next)}) {
        std::ranges::copy(side.first(std::min(side.size(), mostRunsOfSide)), std::back_inserter(runs));
    }
    m_histories->setChart(historiesChart(runs, subject));

    // The method of a chart's query belongs to its first run.
    const Place code = bestCodeIn(runs, subject);
    if (!code) {
        m_nodes->setChart({.title = "Node growth per phase", .note = "No run compiled this method on its own."});
        return;
    }
    std::stable_partition(runs.begin(), runs.end(),
                          [&code](const LabelledRun& each) { return each.run.get() == code.run; });
    m_nodes->setChart(chartView("node-growth").make(runs, {.method = code.method}));
}

} // namespace jitlens
