#include "pages/method/method_tab.h"

#include <jitlens/model/inlining_reasons.h>
#include <jitlens/model/views.h>
#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/table_pane.h>

namespace jitlens {
namespace {

Table explainedIfEmpty(Table table, const char* sentence) {
    if (table.rowCount == 0 && table.note.empty()) {
        table.note = sentence;
    }
    return table;
}

} // namespace

NotRecorded whyNoCompilation(const Place& selection) {
    if (selection.run->methods.empty()) {
        return {"This run's logs name no methods."};
    }
    return {selection.method ? "The logs show no compilation of this method on its own."
                             : "No method is selected. Choose one in the list of methods."};
}

Table MethodTab::compilationTable(std::string_view name, const char* ifEmpty) const {
    return selection().compilation
               ? explainedIfEmpty(tableView(name).make(run(), {.compilation = selection().compilation}), ifEmpty)
               : Table{.notRecorded = whyNoCompilation(selection())};
}

Table MethodTab::methodTable(std::string_view name, const char* ifEmpty) const {
    return selection().method ? explainedIfEmpty(tableView(name).make(run(), {.method = selection().method}), ifEmpty)
                              : Table{.notRecorded = whyNoCompilation(selection())};
}

ChartPane* MethodTab::makeChartPane(const char* chart) const {
    return new ChartPane(workspace(), chart, {.staysOnPage = true});
}

void MethodTab::showChart(ChartPane& pane, const Query& query) const {
    const std::vector runs{*workspace().currentRun()};
    pane.setChart(selection().compilation ? chartView(pane.objectName().toStdString()).make(runs, query)
                                          : Chart{.notRecorded = whyNoCompilation(selection())});
}

Table MethodTab::inliningTree() const {
    return compilationTable("inlining", "The log lists no inlining decisions for this compilation.");
}

void MethodTab::showInliningTree(TablePane& pane, Table tree) const {
    const Place& place = selection();
    const IdRange<CallSite> sites =
        place.compilation ? run().compilations[place.compilation].callSites : IdRange<CallSite>();
    pane.setTable(std::move(tree),
                  [run = &run(), sites](std::size_t row) { return explainCall(*run, CallSiteId(sites.first + row)); });
    const auto found = std::ranges::find_if(sites, [&](CallSiteId id) {
        return place.bci && run().callSites[id].parent == place.frame && run().callSites[id].bci == place.bci;
    });
    if (const CallSiteId site = found == sites.end() ? place.frame : *found) {
        pane.setCurrentRow(site.index() - sites.first);
    }
}

} // namespace jitlens
