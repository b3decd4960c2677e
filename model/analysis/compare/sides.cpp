#include "analysis/compare/sides.h"

#include "core/parallel.h"

#include <jitlens/model/method_keys.h>

namespace jitlens::compare {
namespace {

/// How well a log tells overloads apart, poorest first.
enum class Naming : std::uint8_t { Name, Parameters, Descriptor };

Naming namingOf(const Method& method) {
    return method.descriptor ? Naming::Descriptor : method.parameters ? Naming::Parameters : Naming::Name;
}

/// That of most of its methods.
Naming namingOf(const Run& run) {
    for (const Naming naming : {Naming::Descriptor, Naming::Parameters}) {
        const auto count =
            std::ranges::count_if(run.methods, [naming](const Method& each) { return namingOf(each) >= naming; });
        if (count * 2 >= std::ssize(run.methods)) {
            return naming;
        }
    }
    return Naming::Name;
}

} // namespace

Sides::Sides(const Comparison& comparison) : m_baseCount(comparison.base.size()) {
    Naming naming = Naming::Descriptor;
    for (const auto* side : {&comparison.base, &comparison.next}) {
        for (const LabelledRun& each : *side) {
            m_runs.push_back(each.run.get());
            naming = std::min(naming, namingOf(*each.run));
        }
    }
    parallelFor(m_runs.size(), 0, [this](std::size_t run) { m_runs[run]->index<MethodKeys>(); });

    absl::flat_hash_map<std::pair<std::string_view, std::string_view>, Symbol> known;
    for (const Run* run : m_runs) {
        const auto& keys = run->index<MethodKeys>();
        std::vector<Symbol>& symbols = m_symbols.emplace_back(run->methods.size());
        for (const MethodId id : run->methods.ids()) {
            const Method& method = run->methods[id];
            std::string_view key = keys.of(id);
            if (naming == Naming::Name && namingOf(method) != Naming::Name) {
                key = key.substr(0, key.rfind('('));
            }
            // The descriptor tells a bridge method from its target.
            const std::string_view descriptor = naming == Naming::Descriptor ? run->strings[method.descriptor] : "";
            if (!keys.isVague(id)) {
                symbols[id.index()] = known.try_emplace({key, descriptor}, known.size()).first->second;
            }
        }
    }
}

std::size_t Sides::count(const std::function<bool(const Run&)>& test) const {
    return static_cast<std::size_t>(std::ranges::count_if(m_runs, [&test](const Run* run) { return test(*run); }));
}

std::string describeRange(const Spread& spread, Unit unit) {
    const std::string high = formatQuantity(*spread.high, unit);
    return spread.low == spread.high ? high : formatQuantity(*spread.low, unit) + " to " + high;
}

} // namespace jitlens::compare
