#include <jitlens/model/method_keys.h>
#include <jitlens/model/method_names.h>

#include <algorithm>

namespace jitlens {
namespace {

constexpr std::string_view lambdaMark = "$$Lambda";

bool isLambdaClass(std::string_view stableName) {
    return stableName.ends_with(lambdaMark);
}

/// Numbered in the order in which a run happens to need them.
bool isNumberedClass(std::string_view stableName) {
    return stableName.ends_with("$Proxy") || stableName.ends_with("reflect.GeneratedMethodAccessor") ||
           stableName.ends_with("reflect.GeneratedConstructorAccessor") ||
           stableName.ends_with("reflect.GeneratedSerializationConstructorAccessor");
}

/// A lambda's class converts its arguments and its result around the one call that matters.
bool isBoxing(const Run& run, const Method& method) {
    const std::string_view name = run.strings[method.name];
    return run.strings[method.holder].starts_with("java.lang.") && (name == "valueOf" || name.ends_with("Value"));
}

/// The method that each lambda's class calls, by the name of the class.
absl::flat_hash_map<StringId, MethodId> lambdaTargets(const Run& run) {
    std::vector<bool> forwards(run.methods.size());
    for (const MethodId id : run.methods.ids()) {
        const std::string_view name = run.strings[run.methods[id].name];
        forwards[id.index()] = isLambdaClass(stableClassName(run.strings[run.methods[id].holder])) &&
                               name != "<init>" && name != "get$Lambda";
    }
    absl::flat_hash_map<StringId, MethodId> targets;
    for (const CallSite& site : run.callSites) {
        const MethodId called = site.declared ? site.declared : site.callee;
        if (site.caller && called && forwards[site.caller.index()]) {
            MethodId& target = targets[run.methods[site.caller].holder];
            if (!target || (isBoxing(run, run.methods[target]) && !isBoxing(run, run.methods[called]))) {
                target = called;
            }
        }
    }
    return targets;
}

void appendLambdaTarget(std::string& key, const Run& run, const Method& target) {
    const std::string_view name = run.strings[target.name];
    key += '{';
    if (!name.starts_with("lambda$")) {
        key.append(stableClassName(run.strings[target.holder])).append("::");
    }
    key.append(name).append("}");
}

std::string parameterList(const Run& run, const Method& method) {
    return method.descriptor ? parametersOf(run.strings[method.descriptor])
                             : std::string(run.strings[method.parameters]);
}

std::vector<std::uint32_t> compilationCounts(const Run& run) {
    std::vector<std::uint32_t> counts(run.methods.size());
    for (const Compilation& compilation : run.compilations) {
        if (compilation.method) {
            ++counts[compilation.method.index()];
        }
    }
    return counts;
}

/// What stands between the braces of a key.
std::string_view lambdaTargetIn(std::string_view key) {
    const std::size_t open = key.find('{');
    return open == std::string_view::npos ? std::string_view() : key.substr(open, key.find('}', open) - open);
}

bool agreeIfKnown(std::string_view one, std::string_view other) {
    return one.empty() || other.empty() || one == other;
}

} // namespace

std::string_view stableClassName(std::string_view name) {
    name = name.substr(0, std::min(name.find('/'), name.find("+0x")));
    if (const std::size_t mark = name.rfind(lambdaMark); mark != std::string_view::npos) {
        const std::size_t end = mark + lambdaMark.size();
        if (name.find_first_not_of("$.0123456789abcdefx", end) == std::string_view::npos) {
            return name.substr(0, end);
        }
    }
    const std::string_view unnumbered = name.substr(0, name.find_last_not_of("0123456789") + 1);
    return isNumberedClass(unnumbered) ? unnumbered : name;
}

MethodKeys::MethodKeys(const Run& run) : m_run(run), m_entries(run.methods.size()) {
    const auto targets = lambdaTargets(run);
    const std::vector<std::uint32_t> compiled = compilationCounts(run);
    m_methods.reserve(run.methods.size());
    std::string key;
    for (const MethodId id : run.methods.ids()) {
        const Method& method = run.methods[id];
        const std::string_view holder = run.strings[method.holder];
        Entry& entry = m_entries[id.index()];
        key = stableClassName(holder);
        if (const auto target = targets.find(method.holder); target != targets.end()) {
            appendLambdaTarget(key, run, run.methods[target->second]);
        } else {
            entry.vague = key.size() != holder.size() || holder.starts_with("java.lang.invoke.LambdaForm$");
        }
        key.append(".").append(run.strings[method.name]).append(parameterList(run, method));
        entry.key = m_keys.add(key);

        const auto [found, isNew] = m_methods.try_emplace(m_keys[entry.key], id);
        if (isNew) {
            continue;
        }
        MethodId& link = compiled[id.index()] > compiled[found->second.index()]
                             ? found->second
                             : m_entries[found->second.index()].sameKey;
        entry.sameKey = std::exchange(link, id);
    }
}

std::string_view MethodKeys::of(MethodId method) const {
    return method ? m_keys[m_entries[method.index()].key] : std::string_view();
}

MethodId MethodKeys::find(std::string_view key) const {
    const auto found = m_methods.find(key);
    return found == m_methods.end() ? MethodId() : found->second;
}

MethodId MethodKeys::match(const Run& other, MethodId method) const {
    if (!method || &other == &m_run) {
        return method;
    }
    const MethodId first = find(other.index<MethodKeys>().of(method));
    const std::string_view descriptor = other.strings[other.methods[method].descriptor];
    for (MethodId each = first; each; each = m_entries[each.index()].sameKey) {
        if (m_run.strings[m_run.methods[each].descriptor] == descriptor) {
            return each;
        }
    }
    return first ? first : matchLoosely(other, method);
}

MethodId MethodKeys::matchLoosely(const Run& other, MethodId method) const {
    const Method& wanted = other.methods[method];
    const std::string_view holder = stableClassName(other.strings[wanted.holder]);
    const std::string_view target = lambdaTargetIn(other.index<MethodKeys>().of(method));
    const std::string parameters = parameterList(other, wanted);
    MethodId only;
    for (const MethodId id : m_run.methods.ids()) {
        const Method& each = m_run.methods[id];
        if (m_run.strings[each.name] == other.strings[wanted.name] &&
            stableClassName(m_run.strings[each.holder]) == holder && agreeIfKnown(lambdaTargetIn(of(id)), target) &&
            agreeIfKnown(parameterList(m_run, each), parameters)) {
            if (only) {
                return {};
            }
            only = id;
        }
    }
    return only;
}

} // namespace jitlens
