#include "core/join_runs.h"

#include "core/run_builder.h"
#include "core/run_schema.h"

#include <jitlens/model/method_names.h>

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <deque>

namespace jitlens {
namespace {

/// Calls `visit(left's id, right's id)` for each compile id in both runs.
template <class Visit>
void forEachSharedId(const Run& left, const Run& right, Visit visit) {
    std::size_t next = 0;
    for (const CompilationId id : right.compilations.ids()) {
        const MaybeInt compileId = right.compilations[id].compileId;
        while (next < left.compilations.size() && left.compilations[next].compileId < compileId) {
            ++next;
        }
        if (compileId && next < left.compilations.size() && left.compilations[next].compileId == compileId) {
            visit(CompilationId(next++), id);
        }
    }
}

void shiftMoments(Run& run, Millis by) {
    const auto shift = [by](MaybeMillis& moment) { moment = moment ? MaybeMillis(*moment + by) : moment; };
    const auto shiftAll = [&shift](auto& rows, auto... moments) {
        for (auto& row : rows) {
            (shift(row.*moments), ...);
        }
    };
    shift(run.vm.uptime);
    shiftAll(run.compilations, &Compilation::queued, &Compilation::start, &Compilation::installed);
    shiftAll(run.phases, &Phase::start);
    shiftAll(run.traps, &Trap::at);
    shiftAll(run.invalidations, &Invalidation::at);
    shiftAll(run.barredMethods, &BarredMethod::at);
    shiftAll(run.codeCache, &CodeCacheReading::at);
    shiftAll(run.refinements, &Refinement::at);
    shiftAll(run.pauses, &Pause::start);
}

/// Gives each field that still has its default the other row's value.
template <class Row>
void fillGaps(Row& row, const Row& other) {
    const Row blank;
    schema::forEach(schema::fields<Row>, [&](const auto& field) {
        if (field.of(row) == field.of(blank)) {
            field.of(row) = field.of(other);
        }
    });
}

std::string parameterText(const Run& run, const Method& method) {
    return method.descriptor ? parametersOf(run.strings[method.descriptor])
                             : std::string(run.strings[method.parameters]);
}

/// Some output names a compilation's method and not its id. The k-th such compilation of a method is taken for the
/// k-th that the other run has by the same compiler, so that it is not counted twice.
void borrowCompileIds(Run& run, const Run& lender) {
    const auto lacksId = [](const Compilation& each) { return !each.compileId && each.method && each.began(); };
    if (std::ranges::none_of(run.compilations, lacksId)) {
        return;
    }
    const auto keyOf = [](const Run& owner, const Compilation& each) {
        return std::pair(each.compiler, owner.index<MethodNames>().withoutPackage(each.method));
    };
    absl::flat_hash_set<std::int32_t> taken;
    for (const Compilation& each : run.compilations) {
        taken.insert(each.compileId.valueOr(-1));
    }
    absl::flat_hash_map<std::pair<Compiler, std::string_view>, std::deque<std::int32_t>> spare;
    for (const Compilation& each : lender.compilations) {
        if (each.compileId && each.began() && !taken.contains(*each.compileId)) {
            spare[keyOf(lender, each)].push_back(*each.compileId);
        }
    }
    for (Compilation& each : run.compilations) {
        if (const auto ids = spare.find(keyOf(run, each));
            lacksId(each) && ids != spare.end() && !ids->second.empty()) {
            each.compileId = ids->second.front();
            each.treeOwnerGuessed = !each.callSites.empty();
            ids->second.pop_front();
        }
    }
    finishRun(run);
}

class Join {
public:
    Join(Run base, const Run& other) : m_builder(std::move(base)), m_base(m_builder.run()), m_other(other) {}

    Run result() {
        joinNames();
        joinMethods();
        joinCompilations();
        joinPhases();
        joinInliningTrees();
        joinEvents();
        joinMetrics();
        joinHeader();
        return m_builder.take();
    }

private:
    /// For each id of the other run, the base's; none for a row that was not taken.
    template <class Row>
    std::vector<Id<Row>>& idsOf() {
        return std::get<std::vector<Id<Row>>>(m_ids);
    }

    template <class Row>
    Row translated(Row row) {
        schema::forEach(m_ids, [&row]<class IdType>(const std::vector<IdType>& ids) {
            schema::forEachOfType<IdType>(
                row, [&ids](IdType& id) { id = id.index() < ids.size() ? ids[id.index()] : IdType(); });
        });
        return row;
    }

    template <class Row>
    void append(Rows<Row> Run::*table) {
        for (const Row& row : m_other.*table) {
            (m_base.*table).push_back(translated(row));
        }
    }

    void joinNames() {
        for (std::size_t index = 0; index < m_other.strings.size(); ++index) {
            idsOf<PooledString>().push_back(m_builder.string(m_other.strings[StringId(index)]));
        }
        for (const SourceId id : m_other.sources.ids()) {
            const Source& source = m_other.sources[id];
            const SourceInfo info{std::string(m_other.strings[source.name]), m_other.sourceLocations[id.index()]};
            idsOf<Source>().push_back(m_builder.source(info, m_other.strings[source.format]));
        }
        for (const Scope& scope : m_other.scopes) {
            idsOf<Scope>().push_back(m_builder.scope(translated(scope).parent, m_other.strings[scope.name]));
        }
        for (const Metric& metric : m_other.metrics) {
            idsOf<Metric>().push_back(m_builder.metric(m_other.strings[metric.name], metric.unit));
        }
    }

    /// Formats spell a method with a descriptor, with source-style parameters, or with neither.
    bool couldBeSame(const Method& left, const Method& right) const {
        if (left.descriptor && right.descriptor) {
            return left.descriptor == right.descriptor;
        }
        const std::string leftText = parameterText(m_base, left);
        const std::string rightText = parameterText(m_base, right);
        return leftText.empty() || rightText.empty() || leftText == rightText;
    }

    void joinMethods() {
        std::vector<MethodId>& ids = idsOf<Method>();
        ids.resize(m_other.methods.size());
        forEachSharedId(m_base, m_other, [&](CompilationId inBase, CompilationId inOther) {
            const MethodId method = m_other.compilations[inOther].method;
            // Without parameters, one method of the other run stands for all overloads.
            if (method && (m_other.methods[method].descriptor || m_other.methods[method].parameters)) {
                ids[method.index()] = m_base.compilations[inBase].method;
            }
        });
        absl::flat_hash_map<std::pair<StringId, StringId>, std::vector<MethodId>> overloads;
        for (const MethodId id : m_base.methods.ids()) {
            overloads[{m_base.methods[id].holder, m_base.methods[id].name}].push_back(id);
        }
        for (const MethodId id : m_other.methods.ids()) {
            Method method = translated(m_other.methods[id]);
            const MaybeInt samples = std::exchange(method.samples, {});
            MethodId& joined = ids[id.index()];
            if (!joined) {
                std::vector<MethodId> matches = overloads[{method.holder, method.name}];
                std::erase_if(matches, [&](MethodId each) { return !couldBeSame(m_base.methods[each], method); });
                joined = matches.size() == 1 ? matches.front() : m_builder.method(method);
            }
            fillGaps(m_base.methods[joined], method);
            m_base.methods[joined].samples += samples;
        }
    }

    void joinCompilations() {
        std::vector<CompilationId>& ids = idsOf<Compilation>();
        ids.resize(m_other.compilations.size());
        forEachSharedId(m_base, m_other,
                        [&](CompilationId inBase, CompilationId inOther) { ids[inOther.index()] = inBase; });
        for (const CompilationId id : m_other.compilations.ids()) {
            Compilation other = translated(m_other.compilations[id]);
            // These go with the rows that they describe.
            other.phaseSource = PhaseSource::None;
            other.treeOwnerGuessed = false;
            other.phases = {};
            other.callSites = {};
            if (!ids[id.index()]) {
                ids[id.index()] = m_base.compilations.add(other);
                continue;
            }
            Compilation& base = m_base.compilations[ids[id.index()]];
            const bool open =
                base.outcome == Outcome::Queued || (base.outcome == Outcome::Unfinished && other.duration);
            const Outcome outcome = open ? other.outcome : base.outcome;
            fillGaps(base, other);
            base.outcome = outcome;
        }
    }

    static bool hasTimes(const Run& run, const Compilation& compilation) {
        return std::ranges::any_of(compilation.phases, [&run](PhaseId id) { return bool(run.phases[id].duration); });
    }

    void joinPhases() {
        if (m_other.phases.empty()) {
            return;
        }
        Rows<Phase> before;
        Rows<Phase> after;
        std::vector<bool> dropped(m_base.compilations.size());
        for (const CompilationId id : m_other.compilations.ids()) {
            const Compilation& other = m_other.compilations[id];
            const CompilationId joined = idsOf<Compilation>()[id.index()];
            Compilation& base = m_base.compilations[joined];
            const bool richer = other.phaseSource > base.phaseSource && !other.phases.empty();
            // The poorer list stays, after the richer one, if it has times that the richer one lacks.
            const bool keepPoorer = richer
                                        ? base.phaseSource == PhaseSource::Times && !hasTimes(m_other, other)
                                        : other.phaseSource == PhaseSource::Times &&
                                              (base.phaseSource == PhaseSource::ParseOnly || !hasTimes(m_base, base));
            if (richer || keepPoorer) {
                for (const PhaseId phase : other.phases) {
                    (richer ? before : after).push_back(translated(m_other.phases[phase]));
                }
            }
            if (richer) {
                base.phaseSource = other.phaseSource;
                dropped[joined.index()] = !keepPoorer;
            }
        }
        std::erase_if(m_base.phases, [&](const Phase& phase) { return dropped[phase.compilation.index()]; });
        m_base.phases.insert(m_base.phases.begin(), before.begin(), before.end());
        m_base.phases.insert(m_base.phases.end(), after.begin(), after.end());
    }

    void joinInliningTrees() {
        for (const ReceiverProfile& profile : m_other.profiles) {
            idsOf<ReceiverProfile>().push_back(m_base.profiles.add(translated(profile)));
        }
        idsOf<CallSite>().resize(m_other.callSites.size());
        for (const CompilationId id : m_other.compilations.ids()) {
            const Compilation& other = m_other.compilations[id];
            Compilation& base = m_base.compilations[idsOf<Compilation>()[id.index()]];
            // C1 and C2 log every call, so a task of theirs with none had none; a guess must not add any.
            const bool settled = !base.callSites.empty() ||
                                 (base.log.source && other.treeOwnerGuessed && base.compiler != Compiler::Graal);
            if (settled) {
                continue;
            }
            base.treeOwnerGuessed = other.treeOwnerGuessed;
            for (const CallSiteId site : other.callSites) {
                idsOf<CallSite>()[site.index()] = m_base.callSites.add(translated(m_other.callSites[site]));
            }
            for (const AnnotationId annotation : other.annotations) {
                m_base.annotations.push_back(translated(m_other.annotations[annotation]));
            }
        }
    }

    void joinEvents() {
        if (!m_base.records(Recorded::Traps)) {
            for (const Trap& trap : m_other.traps) {
                idsOf<Trap>().push_back(m_base.traps.add(translated(trap)));
            }
            append(&Run::trapFrames);
        }
        if (!m_base.records(Recorded::Invalidations)) {
            append(&Run::invalidations);
        }
        const auto takeIfLacking = [this](auto... tables) {
            (((m_base.*tables).empty() ? append(tables) : void()), ...);
        };
        takeIfLacking(&Run::barredMethods, &Run::codeCache, &Run::refinements, &Run::flags, &Run::scopeMessages);
        // A log with refinement figures numbers the pauses that they belong to, and covers the whole run.
        if (m_other.pauses.size() > m_base.pauses.size()) {
            m_base.pauses.clear();
            append(&Run::pauses);
        }
    }

    void joinMetrics() {
        if (m_other.metricValues.empty()) {
            return;
        }
        const auto keyOf = [this](const MetricValue& value) {
            return std::tuple(value.compilation, value.scope, m_base.metrics[value.metric].name);
        };
        absl::flat_hash_set<std::tuple<CompilationId, ScopeId, StringId>> known;
        const auto ofCompilation = [](const MetricValue& value) { return bool(value.compilation); };
        const bool runWideOnly = std::ranges::none_of(m_other.metricValues, ofCompilation);
        for (const MetricValue& value : m_base.metricValues) {
            if (!runWideOnly || !ofCompilation(value)) {
                known.insert(keyOf(value));
            }
        }
        m_base.metricValues.reserve(m_base.metricValues.size() + m_other.metricValues.size());
        for (const MetricValue& each : m_other.metricValues) {
            if (const MetricValue value = translated(each); !known.contains(keyOf(value))) {
                m_base.metricValues.push_back(value);
            }
        }
    }

    void joinHeader() {
        const Vm other = translated(m_other.vm);
        m_base.vm.uptime = std::max(m_base.vm.uptime, other.uptime);
        m_base.vm.recorded |= other.recorded;
        fillGaps(m_base.vm, other);
        append(&Run::diagnostics);
    }

    RunBuilder m_builder;
    Run& m_base;
    const Run& m_other;
    std::tuple<std::vector<StringId>, std::vector<SourceId>, std::vector<MethodId>, std::vector<CompilationId>,
               std::vector<CallSiteId>, std::vector<ProfileId>, std::vector<TrapId>, std::vector<ScopeId>,
               std::vector<MetricId>>
        m_ids;
};

} // namespace

void joinRuns(Run& base, Run other) {
    // Two logs of one JVM round the moment of its start differently.
    constexpr std::int64_t roundingMs = 2;
    if (base.vm.startUnixMs && other.vm.startUnixMs) {
        const double later = static_cast<double>(*other.vm.startUnixMs) - static_cast<double>(*base.vm.startUnixMs);
        if (std::abs(later) > roundingMs) {
            shiftMoments(other, Millis(later));
        }
    }
    borrowCompileIds(other, base);
    borrowCompileIds(base, other);
    base = Join(std::move(base), other).result();
    finishRun(base);
}

IdAgreement compareCompileIds(const Run& left, const Run& right) {
    IdAgreement agreement;
    forEachSharedId(left, right, [&](CompilationId inLeft, CompilationId inRight) {
        const MethodId leftMethod = left.compilations[inLeft].method;
        const MethodId rightMethod = right.compilations[inRight].method;
        // Only the name: formats differ in how they spell hidden classes, and one leaves out the package.
        if (leftMethod && rightMethod) {
            const bool same =
                left.strings[left.methods[leftMethod].name] == right.strings[right.methods[rightMethod].name];
            ++(same ? agreement.sameMethod : agreement.otherMethod);
        }
    });
    return agreement;
}

} // namespace jitlens
