#include "analysis/methods/methods.h"

#include <jitlens/model/method_index.h>
#include <jitlens/model/method_names.h>
#include <jitlens/model/method_search.h>

#include <QString>

namespace jitlens {

MethodId bestFit(const Run& run, std::span<const MethodId> candidates, const std::string& text) {
    const auto& names = run.index<MethodNames>();
    const QString wanted = QString::fromStdString(text).trimmed().replace("::", ".");
    for (const QString& ending : {QString('.' + wanted), wanted}) {
        const auto fit = std::ranges::find_if(candidates, [&](MethodId method) {
            const QString full = '.' + QString::fromUtf8(names.full(method));
            return full.section('(', 0, 0).endsWith(ending, Qt::CaseInsensitive) ||
                   full.endsWith(ending, Qt::CaseInsensitive);
        });
        if (fit != candidates.end()) {
            return *fit;
        }
    }
    return candidates.empty() ? MethodId() : candidates.front();
}

MethodId bestMethodFor(const Run& run, const Filter& filter) {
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
    return bestFit(run, candidates, filter.methodText);
}

} // namespace jitlens
