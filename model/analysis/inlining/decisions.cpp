#include "analysis/common/selection.h"
#include "analysis/inlining/inlining.h"

#include <absl/container/flat_hash_map.h>

namespace jitlens {

DecisionFilter::DecisionFilter(const Run& run, const Query& query)
    : m_run(run), m_names(run.index<MethodNames>()), m_text(run, {.methodText = query.filter.methodText}),
      m_hideJdk(query.filter.hideJdk), m_passesAll(!m_hideJdk && query.filter.methodText.empty()) {
    Query unnamed = query;
    unnamed.filter = {.tier = query.filter.tier, .time = query.filter.time};
    m_compilations = compilationsWithCode(run, unnamed);
}

bool DecisionFilter::passes(CompilationId compilation, MethodId in, MethodId callee) const {
    const MethodId compiled = m_run.compilations[compilation].method;
    if (m_hideJdk && m_names.isJdk(in ? in : compiled) && (!callee || m_names.isJdk(callee))) {
        return false;
    }
    return m_text.matches(compiled) || m_text.matches(in) || m_text.matches(callee);
}

void CallTally::add(CallSiteId site, MaybeInt calls) {
    ++decisions;
    if (calls >= count) {
        count = calls;
        hottest = site;
    }
}

std::vector<AnnotationTally> tallyAnnotations(const Run& run, const Query& query,
                                              std::initializer_list<AnnotationKind> kinds) {
    const DecisionFilter filter(run, query);
    using Key = std::tuple<AnnotationKind, MethodId, std::int32_t, StringId, MethodId>;
    absl::flat_hash_map<Key, std::size_t> rows;
    std::vector<AnnotationTally> tallies;
    for (const CompilationId compilation : filter.compilations()) {
        for (const AnnotationId id : run.compilations[compilation].annotations) {
            const Annotation& each = run.annotations[id];
            // An unlock goes with its lock, and the log does not place it.
            if (std::ranges::count(kinds, each.kind) == 0 || run.strings[each.detail] == "unlock" ||
                !filter.passes(compilation, each.method)) {
                continue;
            }
            const MethodId unplacedIn = each.method ? MethodId() : run.compilations[compilation].method;
            const auto [row, isNew] =
                rows.try_emplace(Key(each.kind, each.method, each.bci.valueOr(-1), each.text, unplacedIn), rows.size());
            AnnotationTally& tally = isNew ? tallies.emplace_back() : tallies[row->second];
            if (isNew || run.annotations[tally.latest].compilation != compilation) {
                tally = {id, tally.compilations + 1};
            }
        }
    }
    std::ranges::stable_sort(tallies, std::greater(), &AnnotationTally::compilations);
    return tallies;
}

} // namespace jitlens
