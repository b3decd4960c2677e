#include "analysis/areas.h"

#include <jitlens/model/error.h>

#include <algorithm>

namespace jitlens {
namespace {

template <class View>
const View& findView(const std::vector<View>& list, std::string_view kind, std::string_view name) {
    const auto found = std::ranges::find(list, name, &View::name);
    if (found != list.end()) {
        return *found;
    }
    std::string message = "there is no " + std::string(kind) + " \"" + std::string(name) + "\"; choose from";
    for (const View& view : list) {
        message.append(" ").append(view.name);
    }
    throw UsageError(message);
}

} // namespace

const Views& views() {
    static const Views all = [] {
        Views list;
        for (const auto add :
             {addHistoryViews, addMethodViews, addGrowthViews, addCostsViews, addInliningViews, addDeoptsViews,
              addFindingsViews, addTimelineViews, addMetricsViews, addRuntimeViews, addTrendsViews, addCodeViews}) {
            add(list);
        }
        return list;
    }();
    return all;
}

const TableView& tableView(std::string_view name) {
    return findView(views().tables, "table", name);
}

const ChartView& chartView(std::string_view name) {
    return findView(views().charts, "chart", name);
}

} // namespace jitlens
