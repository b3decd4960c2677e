#include <jitlens/model/method_index.h>
#include <jitlens/model/method_names.h>
#include <jitlens/model/method_search.h>

#include <QString>

namespace jitlens {

MethodId bestMethodFor(const Run& run, const Filter& filter) {
    const auto& names = run.index<MethodNames>();
    const QString wanted = '.' + QString::fromStdString(filter.methodText).replace("::", ".");
    const auto isExact = [&](MethodId method) {
        const QString full = '.' + QString::fromUtf8(names.full(method));
        return full.section('(', 0, 0).endsWith(wanted, Qt::CaseInsensitive) ||
               full.endsWith(wanted, Qt::CaseInsensitive);
    };

    std::vector<MethodId> candidates;
    for (const MethodCost& cost : methodCosts(run, filter)) {
        candidates.push_back(cost.method);
    }
    const FilterMatcher matcher(run, filter);
    for (const MethodId method : run.methods.ids()) {
        if (matcher.matches(method) && run.index<MethodHistories>().of(method).empty()) {
            candidates.push_back(method);
        }
    }
    const auto exact = std::ranges::find_if(candidates, isExact);
    return exact != candidates.end() ? *exact : candidates.empty() ? MethodId() : candidates.front();
}

} // namespace jitlens
