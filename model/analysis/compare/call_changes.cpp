#include "analysis/compare/call_causes.h"

#include <jitlens/model/method_keys.h>

#include <bit>

namespace jitlens::compare {
namespace {

/// What became of a call in one run: the best that any of its compilations did.
enum class Fate : std::uint8_t { Absent, Refused, Virtual, Inlined };

Fate fateOf(const Sighting& each) {
    return each.inlined() ? Fate::Inlined : each.site().verdict == Verdict::Virtual ? Fate::Virtual : Fate::Refused;
}

/// The newest of the sightings with the best fate that lie nearest the top of their tree; null if there is none.
const Sighting* exampleOf(Sightings sightings) {
    const auto found = std::ranges::max_element(
        sightings, {}, [](const Sighting& each) { return std::tuple(fateOf(each), -each.site().depth, each.id); });
    return found == sightings.end() ? nullptr : &*found;
}

Fate fateIn(Sightings sightings) {
    Fate fate = Fate::Absent;
    for (const Sighting& each : sightings) {
        fate = std::max(fate, fateOf(each));
    }
    return fate;
}

std::string_view fateText(Sightings sightings) {
    constexpr auto texts = std::to_array<std::string_view>({"not seen", "refused", "virtual", "inlined"});
    return texts.at(static_cast<std::size_t>(fateIn(sightings)));
}

std::string verdictText(const Sighting& each) {
    const std::string verdict(nameOf(each.site().verdict));
    const bool hasReason = each.site().verdict == Verdict::Refused && each.site().reason;
    return hasReason ? verdict + ": " + std::string(each.run->strings[each.site().reason]) : verdict;
}

const Sighting* exampleOfSide(std::span<const Sightings> side) {
    const auto seen = std::ranges::find_if_not(side, &Sightings::empty);
    return seen == side.end() ? nullptr : exampleOf(*seen);
}

/// The median of the highest count in each run that has one.
Maybe<double> heatOf(std::span<const Sightings> side) {
    std::vector<double> counts;
    for (const Sightings sightings : side) {
        MaybeInt highest;
        for (const Sighting& each : sightings) {
            highest = std::max({highest, each.site().count, each.profile() ? each.profile()->count : MaybeInt()});
        }
        if (highest >= 0) {
            counts.push_back(*highest);
        }
    }
    return spreadOf(std::move(counts)).median;
}

class CallJudge {
public:
    CallJudge(const Sides& sides, const Settings& settings, Comparison& comparison)
        : m_sides(sides), m_settings(settings), m_comparison(comparison) {}

    void judge(const SharedSite& site);
    const CallOverlap& overlap() const { return m_overlap; }

private:
    /// A change that names the call of the examples; one of them may be null.
    Change describe(ChangeKind kind, const Sighting* base, const Sighting* next) const;
    bool judgeByCause(Direction direction, bool merged);
    void addNeutral(Fate before, Fate after);
    void addUnstable(bool oneSided);

    const Sides& m_sides;
    const Settings& m_settings;
    Comparison& m_comparison;
    CallOverlap m_overlap;
    std::span<const Sightings> m_base;
    std::span<const Sightings> m_next;
};

Change CallJudge::describe(ChangeKind kind, const Sighting* base, const Sighting* next) const {
    const Sighting& named = next != nullptr ? *next : *base;
    const auto& keys = named.run->index<MethodKeys>();
    const auto placeOf = [](const Sighting* each) {
        return each != nullptr ? Place::of(*each->run, each->id) : Place();
    };
    const bool byReceiver = kind == ChangeKind::Megamorphic || kind == ChangeKind::Monomorphic;
    const bool asDeclared = named.site().declared && (byReceiver || !named.site().callee);
    return {.kind = kind,
            .method = std::string(keys.of(named.site().caller)),
            .bci = named.site().bci,
            .callee = std::string(keys.of(asDeclared ? named.site().declared : named.site().callee)),
            .heat = std::max(heatOf(m_base), heatOf(m_next)),
            .basePlace = placeOf(base),
            .nextPlace = placeOf(next)};
}

bool CallJudge::judgeByCause(Direction direction, bool merged) {
    const bool worse = direction == Direction::Worse;
    const Contrast contrast{m_sides, m_settings, worse ? m_base : m_next, worse ? m_next : m_base, direction};
    // Where calls could not be paired, a virtual call beside an inlined one may simply be another call.
    const bool mixesCalls =
        merged && std::ranges::any_of(contrast.bad, [](Sightings each) { return fateIn(each) == Fate::Inlined; });
    std::optional<Cause> cause = mixesCalls ? std::nullopt : receiverCause(contrast);
    ChangeKind kind = worse ? ChangeKind::Megamorphic : ChangeKind::Monomorphic;
    if (!cause) {
        cause = refusalCause(contrast);
        kind = worse ? ChangeKind::NoLongerInlined : ChangeKind::NewlyInlined;
    }
    if (!cause) {
        return false;
    }
    const Sighting* base = worse ? cause->good : cause->bad;
    const Sighting* next = worse ? cause->bad : cause->good;
    Change change = describe(kind, base, next);
    change.direction = direction;
    change.base = verdictText(*base);
    change.next = verdictText(*next);
    change.explanation = std::move(cause->sentence);
    m_comparison.changes.push_back(std::move(change));
    return true;
}

void CallJudge::addNeutral(Fate before, Fate after) {
    const ChangeKind kind = before == Fate::Inlined  ? ChangeKind::NoLongerInlined
                            : after == Fate::Inlined ? ChangeKind::NewlyInlined
                                                     : ChangeKind::Call;
    const Sighting* base = exampleOfSide(m_base);
    const Sighting* next = exampleOfSide(m_next);
    Change change = describe(kind, base, next);
    change.base = verdictText(*base);
    change.next = verdictText(*next);
    change.explanation = "The logs show no cause: it may follow from another change, or from timing.";
    m_comparison.changes.push_back(std::move(change));
}

void CallJudge::addUnstable(bool oneSided) {
    Change change = describe(ChangeKind::Call, exampleOfSide(m_base), exampleOfSide(m_next));
    change.base = tally(m_base, fateText);
    change.next = tally(m_next, fateText);
    change.explanation = oneSided ? "Only one side has this call in its top-tier code."
                                  : "What becomes of this call differs between the runs of one side.";
    m_comparison.unstable.push_back(std::move(change));
}

/// The fates that a side's runs gave a call, one bit each.
unsigned fatesOf(std::span<const Sightings> side) {
    unsigned fates = 0;
    for (const Sightings sightings : side) {
        fates |= 1U << static_cast<unsigned>(fateIn(sightings));
    }
    return fates;
}

void CallJudge::judge(const SharedSite& site) {
    constexpr unsigned absent = 1U << static_cast<unsigned>(Fate::Absent);
    m_base = m_sides.base(site.ofRuns);
    m_next = m_sides.next(site.ofRuns);
    const unsigned before = fatesOf(m_base);
    const unsigned after = fatesOf(m_next);
    const bool inEveryRun = ((before | after) & absent) == 0;
    m_overlap.inEveryBaseRun += (before & absent) == 0 ? 1 : 0;
    m_overlap.inEveryNewRun += (after & absent) == 0 ? 1 : 0;
    m_overlap.alsoInEveryNewRun += inEveryRun ? 1 : 0;
    if (inEveryRun && (judgeByCause(Direction::Worse, site.merged) || judgeByCause(Direction::Better, site.merged))) {
        return;
    }
    const bool oneSided = before == absent || after == absent;
    if (!oneSided && std::has_single_bit((before | after) & ~absent)) {
        return;
    }
    if (inEveryRun && std::has_single_bit(before) && std::has_single_bit(after)) {
        addNeutral(fateIn(m_base.front()), fateIn(m_next.front()));
    } else {
        addUnstable(oneSided);
    }
}

} // namespace

CallOverlap addCallChanges(const Sides& sides, const Settings& settings, Comparison& comparison) {
    CallJudge judge(sides, settings, comparison);
    forEachSharedSite(sides, [&judge](const SharedSite& site) { judge.judge(site); });
    return judge.overlap();
}

} // namespace jitlens::compare
