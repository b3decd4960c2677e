#include "analysis/compare/method_facts.h"

#include "analysis/deopts/deopts.h"

#include <absl/strings/ascii.h>

namespace jitlens::compare {
namespace {

bool isLimit(std::string_view failure) {
    const std::string text = absl::AsciiStrToLower(std::string(failure));
    const auto signs = {"out of",   "too many", "too large", "too big",      "too complex",
                        "too deep", "exceed",   "limit",     "parse failed", "overflow"};
    return text.find("cache") == std::string::npos &&
           std::ranges::any_of(signs, [&text](const char* sign) { return text.find(sign) != std::string::npos; });
}

void addCompilations(const Run& run, const std::function<MethodFacts*(MethodId)>& factsOf) {
    const auto rank = [](const Compilation& code) { return std::tuple(isTopTier(code), code.tier, !code.osr); };
    for (const CompilationId id : run.compilations.ids()) {
        const Compilation& code = run.compilations[id];
        MethodFacts* facts = code.began() ? factsOf(code.method) : nullptr;
        if (facts == nullptr) {
            continue;
        }
        if (code.invocations) {
            facts->heat = std::max<Maybe<double>>(facts->heat, 1.0 * *code.invocations + code.backedges.valueOr(0));
        }
        if (code.outcome == Outcome::Installed && (!facts->best || rank(code) >= rank(facts->code()))) {
            facts->best = id;
        } else if (code.outcome == Outcome::Failed && isLimit(run.strings[code.failure])) {
            facts->failure = id;
        }
    }
}

void addFactsOfRun(const Sides& sides, std::uint32_t index, std::vector<MethodFacts>& all) {
    const Run& run = sides.run(index);
    absl::flat_hash_map<Symbol, std::size_t> rows;
    const auto factsOf = [&](MethodId method) -> MethodFacts* {
        const Symbol symbol = sides.symbol(index, method);
        if (!symbol) {
            return nullptr;
        }
        const auto [found, isNew] = rows.try_emplace(symbol, all.size());
        return isNew ? &all.emplace_back(MethodFacts{symbol, index, &run, method}) : &all[found->second];
    };
    addCompilations(run, factsOf);
    const auto& invalidating = run.index<InvalidatingTraps>();
    for (const TrapId id : run.traps.ids()) {
        if (MethodFacts* facts = invalidating.includes(id) ? factsOf(run.traps[id].method) : nullptr) {
            ++facts->invalidated;
            facts->trap = id;
        }
    }
    // These are never compiled, and are known only as callees.
    for (const MethodId id : run.methods.ids()) {
        if (run.methods[id].bytecodeBytes > hugeMethodBytes) {
            factsOf(id);
        }
    }
}

} // namespace

std::vector<MethodFacts> methodFactsOf(const Sides& sides) {
    std::vector<MethodFacts> all;
    for (std::uint32_t run = 0; run < sides.runs().size(); ++run) {
        addFactsOfRun(sides, run, all);
    }
    std::ranges::stable_sort(all, {}, &MethodFacts::symbol);
    return all;
}

} // namespace jitlens::compare
