#include <jitlens/model/method_index.h>
#include <jitlens/model/method_names.h>
#include <jitlens/model/query.h>

#include <QString>

#include <algorithm>

namespace jitlens {
namespace {

QString searchable(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())).toCaseFolded().replace('/', '.');
}

/// The names of a run's methods as the search text is matched against them.
struct SearchableNames {
    explicit SearchableNames(const Run& run) {
        const auto& names = run.index<MethodNames>();
        for (const MethodId method : run.methods.ids()) {
            folded.add(searchable(names.full(method)).toStdString());
        }
    }
    StringPool folded;
};

/// The inlined body of the trap's compilation that holds its innermost frame.
std::optional<CallSiteId> frameOfTrap(const Run& run, const Trap& trap) {
    CallSiteId frame;
    for (std::uint32_t level = trap.frames.count; level-- > 1;) {
        const TrapFrame& caller = run.trapFrames[trap.frames.first + level];
        const TrapFrame& callee = run.trapFrames[trap.frames.first + level - 1];
        const IdRange<CallSite> sites = run.compilations[trap.compilation].callSites;
        const auto found = std::ranges::find_if(sites, [&](CallSiteId id) {
            const CallSite& site = run.callSites[id];
            return site.parent == frame && site.bci == caller.bci && site.callee == callee.method &&
                   site.verdict == Verdict::Inlined;
        });
        if (found == sites.end()) {
            return std::nullopt;
        }
        frame = *found;
    }
    return frame;
}

} // namespace

FilterMatcher::FilterMatcher(const Run& run, const Filter& filter) : m_run(run), m_filter(filter) {
    const std::string text = searchable(filter.methodText).trimmed().replace("::", ".").toStdString();
    if (text.empty() && !filter.hideJdk) {
        return;
    }
    const auto& names = run.index<MethodNames>();
    const StringPool* folded = text.empty() ? nullptr : &run.index<SearchableNames>().folded;
    m_methods.resize(run.methods.size() + 1);
    for (const MethodId method : run.methods.ids()) {
        m_methods[method.index()] =
            !(filter.hideJdk && names.isJdk(method)) &&
            (folded == nullptr || (*folded)[StringId(method.index())].find(text) != std::string_view::npos);
    }
    m_methods.back() = text.empty(); // what has no method has no name to match
}

bool FilterMatcher::matches(MethodId method) const {
    return m_methods.empty() || (method ? m_methods[method.index()] : m_methods.back());
}

bool FilterMatcher::matches(const Compilation& compilation) const {
    if (!matches(compilation.method) || (m_filter.tier && compilation.tier != *m_filter.tier)) {
        return false;
    }
    if (!m_filter.time) {
        return true;
    }
    const MaybeMillis from =
        compilation.start ? compilation.start : std::max(compilation.installed, compilation.queued);
    const MaybeMillis to =
        std::max(from, compilation.outcome == Outcome::Unfinished ? m_run.vm.uptime : compilation.end());
    return from && *from <= m_filter.time->to && *to >= m_filter.time->from;
}

bool FilterMatcher::matches(const Trap& trap) const {
    const Compilation* code = trap.compilation ? &m_run.compilations[trap.compilation] : nullptr;
    return matches(trap.at) && (!m_filter.tier || (code != nullptr && code->tier == *m_filter.tier)) &&
           (matches(trap.method) || (code != nullptr && matches(code->method)));
}

std::vector<CompilationId> selectCompilations(const Run& run, const Query& query) {
    if (query.compilation) {
        return {query.compilation};
    }
    const FilterMatcher matcher(run, query.filter);
    std::vector<CompilationId> selected;
    const auto keepMatching = [&](const auto& ids) {
        std::ranges::copy_if(ids, std::back_inserter(selected), [&](CompilationId id) {
            const Compilation& compilation = run.compilations[id];
            return (!query.compileId || compilation.compileId == query.compileId) && matcher.matches(compilation);
        });
    };
    if (query.method) {
        keepMatching(run.index<MethodHistories>().of(query.method));
    } else {
        keepMatching(run.compilations.ids());
    }
    return selected;
}

Place Place::of(const Run& run, CompilationId compilation) {
    return {.run = &run,
            .method = compilation ? run.compilations[compilation].method : MethodId(),
            .compilation = compilation};
}

Place Place::of(const Run& run, CallSiteId site) {
    const CallSite& row = run.callSites[site];
    Place place = of(run, row.compilation);
    place.frame = row.parent;
    place.bci = row.caller ? row.bci : std::nullopt;
    return place;
}

Place Place::of(const Run& run, TrapId trap) {
    const Trap& row = run.traps[trap];
    if (!row.compilation) {
        return row.method ? of(run, row.method) : Place();
    }
    Place place = of(run, row.compilation);
    const std::optional<CallSiteId> frame = frameOfTrap(run, row);
    if (frame && (*frame || row.method == place.method)) {
        place.frame = *frame;
        place.bci = row.bci;
    } else if (row.frames.count > 1) {
        // The tree lacks the inlined body, so the nearest known place is the call that led to it.
        place.bci = run.trapFrames[row.frames.first + row.frames.count - 1].bci;
    }
    return place;
}

} // namespace jitlens
