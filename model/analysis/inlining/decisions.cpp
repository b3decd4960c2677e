#include "analysis/history/history_tables.h"
#include "analysis/inlining/inlining.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_format.h>

namespace jitlens {

std::vector<CompilationId> compilationsWithCode(const Run& run, const Query& query) {
    std::vector<CompilationId> ids = selectCompilations(run, query);
    if (!query.compilation && !query.compileId) {
        std::erase_if(ids, [&run](CompilationId id) { return run.compilations[id].outcome != Outcome::Installed; });
    }
    return ids;
}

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

Place inCode(Place place) {
    place.topic = place.bci ? Topic::Code : Topic::Method;
    return place;
}

Place placeOf(const Run& run, const Annotation& annotation) {
    Place place = Place::of(run, annotation.compilation);
    if (annotation.frame || annotation.method == place.method) {
        place.frame = annotation.frame;
        place.bci = annotation.bci ? std::max(annotation.bci, MaybeInt(0)) : annotation.bci; // -1 is the method's entry
    }
    return inCode(place);
}

std::string siteName(const Run& run, MethodId method, MaybeInt bci) {
    if (!method) {
        return "(a place that the log does not give)";
    }
    const std::string_view name = run.index<MethodNames>().brief(method);
    return bci ? absl::StrFormat("%s @ %d", name, *bci) : std::string(name);
}

std::string briefClassName(const Run& run, StringId name) {
    const std::string full = javaClassName(run.strings[name]);
    return full.substr(full.rfind('.') + 1);
}

std::optional<NotRecorded> inliningMissing(const Run& run) {
    const bool byGraal = std::ranges::count(run.compilations, Compiler::Graal, &Compilation::compiler) > 0 ||
                         std::ranges::any_of(run.metrics, [&run](const Metric& metric) {
                             return run.strings[metric.name] == metric_names::inliningConsidered;
                         });
    const bool hasGraalTree = std::ranges::any_of(run.compilations, [](const Compilation& each) {
        return each.compiler == Compiler::Graal && !each.callSites.empty();
    });
    if (byGraal && !hasGraalTree) {
        return NotRecorded{"Graal's inlining decisions were not recorded: it lists them only when asked.",
                           "-Dgraal.TraceInlining=true -Dgraal.PrintCompilation=true"};
    }
    return run.records(Recorded::Inlining) ? std::nullopt : std::optional(needsCompilationLog("inlining decisions"));
}

std::optional<NotRecorded> annotationsMissing(const Run& run, std::string_view what) {
    return run.records(Recorded::Annotations) ? std::nullopt : std::optional(needsCompilationLog(what));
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
