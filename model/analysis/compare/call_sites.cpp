#include "analysis/compare/call_sites.h"

#include "core/equal_range.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

namespace jitlens::compare {
namespace {

using Bcis = absl::InlinedVector<MaybeInt, 4>; // sorted

/// All calls from one method to another.
struct CallGroup {
    std::vector<Sighting> sightings; ///< in order of their runs
    std::array<Bcis, 2> bcis;        ///< in the base and the new runs, from code of any tier
};

class CallGroups {
public:
    explicit CallGroups(const Sides& sides) : m_sides(sides) {
        const bool anyOptimised = sides.count([](const Run& run) {
            return std::ranges::any_of(run.compilations,
                                       [](const Compilation& code) { return code.began() && isTopTier(code); });
        }) > 0;
        for (std::uint32_t run = 0; run < sides.runs().size(); ++run) {
            for (const Compilation& code : sides.run(run).compilations) {
                if (code.outcome == Outcome::Installed && (isTopTier(code) || !anyOptimised)) {
                    addSightings(run, code);
                }
            }
        }
        for (std::uint32_t run = 0; run < sides.runs().size(); ++run) {
            addBcis(run);
        }
        joinReboundCalls();
    }

    std::vector<CallGroup>& all() { return m_groups; }

private:
    std::pair<Symbol, Symbol> keyOf(std::size_t run, const CallSite& site) const {
        return {m_sides.symbol(run, site.caller), m_sides.symbol(run, site.declared ? site.declared : site.callee)};
    }

    void addSightings(std::uint32_t index, const Compilation& code) {
        const Run& run = m_sides.run(index);
        for (const CallSiteId id : code.callSites) {
            const auto key = keyOf(index, run.callSites[id]);
            if (key.first && key.second && run.callSites[id].verdict != Verdict::Postponed) {
                const auto [found, isNew] = m_indices.try_emplace(key, m_groups.size());
                (isNew ? m_groups.emplace_back() : m_groups[found->second]).sightings.push_back({&run, index, id});
            }
        }
    }

    /// C1 compiles the calls that C2 leaves out as never reached, so its code completes the list.
    void addBcis(std::size_t run) {
        for (const CallSite& site : m_sides.run(run).callSites) {
            if (const auto found = m_indices.find(keyOf(run, site)); found != m_indices.end()) {
                Bcis& bcis = m_groups[found->second].bcis[m_sides.isBase(run) ? 0 : 1];
                if (auto* const at = std::ranges::lower_bound(bcis, site.bci); at == bcis.end() || *at != site.bci) {
                    bcis.insert(at, site.bci);
                }
            }
        }
    }

    /// Where only one class implements a method, C2 logs that class's method in place of the declared one. So calls
    /// that only one side has are joined with those that only the other has, if caller and signature agree.
    void joinReboundCalls() {
        const auto signatureOf = [this](const CallGroup& group) {
            const Sighting& each = group.sightings.front();
            const Method& callee = each.run->methods[each.site().declared ? each.site().declared : each.site().callee];
            return std::tuple(m_sides.symbol(each.runIndex, each.site().caller), each.run->strings[callee.name],
                              each.run->strings[callee.descriptor]);
        };
        // The groups of the base runs were made first.
        absl::flat_hash_map<std::tuple<Symbol, std::string_view, std::string_view>, CallGroup*> baseOnly;
        for (CallGroup& group : m_groups) {
            if (m_sides.isBase(group.sightings.back().runIndex)) {
                baseOnly.try_emplace(signatureOf(group), &group);
            } else if (!m_sides.isBase(group.sightings.front().runIndex)) {
                if (const auto base = baseOnly.extract(signatureOf(group))) {
                    std::ranges::copy(group.sightings, std::back_inserter(base.mapped()->sightings));
                    base.mapped()->bcis[1] = group.bcis[1];
                    group.sightings.clear();
                }
            }
        }
        std::erase_if(m_groups, [](const CallGroup& group) { return group.sightings.empty(); });
    }

    const Sides& m_sides;
    std::vector<CallGroup> m_groups;
    absl::flat_hash_map<std::pair<Symbol, Symbol>, std::size_t> m_indices;
};

enum class Pairing : std::uint8_t { ByBci, InOrder, Merged };

Pairing pairingOf(const CallGroup& group) {
    const auto callerBytes = [](const Sighting& each) { return each.run->methods[each.site().caller].bytecodeBytes; };
    const MaybeInt growth = callerBytes(group.sightings.back()) - callerBytes(group.sightings.front());
    const auto& [base, next] = group.bcis;
    const bool shareBci = std::ranges::find_first_of(base, next) != base.end();
    if (base.empty() || next.empty() || (growth.valueOr(0) == 0 && shareBci)) {
        return Pairing::ByBci;
    }
    return base.size() == next.size() ? Pairing::InOrder : Pairing::Merged;
}

} // namespace

void forEachSharedSite(const Sides& sides, const std::function<void(const SharedSite&)>& visit) {
    CallGroups groups(sides);
    SharedSite shared;
    for (CallGroup& group : groups.all()) {
        const Pairing pairing = pairingOf(group);
        const auto slotOf = [&](const Sighting& each) -> std::ptrdiff_t {
            const Bcis& bcis = group.bcis[sides.isBase(each.runIndex) ? 0 : 1];
            return pairing == Pairing::Merged  ? 0
                   : pairing == Pairing::ByBci ? each.site().bci.valueOr(-1)
                                               : std::ranges::lower_bound(bcis, each.site().bci) - bcis.begin();
        };
        if (!std::ranges::is_sorted(group.sightings, {}, slotOf)) {
            std::ranges::stable_sort(group.sightings, {}, slotOf);
        }
        shared.merged = pairing == Pairing::Merged;
        for (Sightings rest = group.sightings; !rest.empty();) {
            const Sightings site(rest.begin(), std::ranges::upper_bound(rest, slotOf(rest.front()), {}, slotOf));
            shared.ofRuns.clear();
            for (std::uint32_t run = 0; run < sides.runs().size(); ++run) {
                shared.ofRuns.push_back(equalRange(site, run, &Sighting::runIndex));
            }
            visit(shared);
            rest = rest.subspan(site.size());
        }
    }
}

} // namespace jitlens::compare
