#include "analysis/compare/call_causes.h"

#include <jitlens/model/method_keys.h>
#include <jitlens/model/method_names.h>
#include <jitlens/model/trap_reasons.h>
#include <jitlens/model/vm_flags.h>

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_format.h>

namespace jitlens::compare {
namespace {

constexpr double singleReceiverShare = 0.99;

/// The names of the classes that a run's compilers met.
class KnownClasses {
public:
    explicit KnownClasses(const Run& run) {
        for (const Method& method : run.methods) {
            m_names.insert(stableClassName(run.strings[method.holder]));
        }
        for (const ReceiverProfile& profile : run.profiles) {
            m_names.insert({stableClassName(run.strings[profile.first]), stableClassName(run.strings[profile.second])});
        }
    }

    bool has(std::string_view name) const { return m_names.contains(stableClassName(name)); }

private:
    absl::flat_hash_set<std::string_view> m_names;
};

/// The first sighting that passes the test, if each run has one.
template <class Test>
const Sighting* inEveryRun(std::span<const Sightings> runs, Test test) {
    const bool everywhere =
        std::ranges::all_of(runs, [&test](Sightings run) { return std::ranges::any_of(run, test); });
    return everywhere ? &*std::ranges::find_if(runs.front(), test) : nullptr;
}

template <class Test>
bool inNoRun(std::span<const Sightings> runs, Test test) {
    return std::ranges::none_of(runs, [&test](Sightings run) { return std::ranges::any_of(run, test); });
}

bool hasReceivers(const Sighting& each) {
    return each.profile() != nullptr && each.profile()->count > 0 && each.profile()->firstCount;
}

bool maySeeSeveralReceivers(const Sighting& each) {
    return hasReceivers(each) ? *each.profile()->firstCount < singleReceiverShare * *each.profile()->count
                              : each.site().verdict == Verdict::Virtual;
}

bool isHotAndMegamorphic(const Sighting& each) {
    return isMegamorphic(*each.run, each.site()) && each.profile()->count >= hotCallCount;
}

/// Whether a fair share of the calls go to a class that no good run ever met.
bool hasNewReceiver(const Contrast& contrast, const Sighting& many) {
    const ReceiverProfile& profile = *many.profile();
    const auto isNew = [&](StringId receiver, MaybeInt count) {
        return *count > (1 - singleReceiverShare) * *profile.count && inNoRun(contrast.good, [&](const Sighting& each) {
            return each.run->index<KnownClasses>().has(many.run->strings[receiver]);
        });
    };
    return isNew(profile.first, profile.firstCount) || isNew(profile.second, profile.secondCount);
}

/// A call in shared code picks up more receivers as a run goes on, so a later compilation of the very same program can
/// find it megamorphic. The one receiver then keeps most of the calls, if need be among those that went unrecorded.
bool mayStayDominant(const Sighting& single, const Sighting& many) {
    const ReceiverProfile& profile = *many.profile();
    const auto isSame = [&](StringId receiver) {
        return stableClassName(many.run->strings[receiver]) ==
               stableClassName(single.run->strings[single.profile()->first]);
    };
    const double unrecorded = 1.0 * *profile.count - *profile.firstCount - *profile.secondCount;
    const double calls = isSame(profile.first)    ? *profile.firstCount
                         : isSame(profile.second) ? *profile.secondCount
                                                  : unrecorded;
    return calls * 2 > *profile.count;
}

/// Whether a run met a second receiver at the call after it was compiled for one.
bool trapsOnReceiver(Sightings sightings) {
    const Sighting& each = sightings.front();
    return std::ranges::any_of(each.run->traps, [&each](const Trap& trap) {
        return trap.method == each.site().caller && trap.bci == each.site().bci &&
               trapKind(each.run->strings[trap.reason]) == TrapKind::Type;
    });
}

std::string describeReceivers(const Sighting& many) {
    const ReceiverProfile& profile = *many.profile();
    const auto share = [&](StringId receiver, MaybeInt count) {
        return absl::StrFormat("%s %.0f%%", stableClassName(many.run->strings[receiver]),
                               100.0 * *count / *profile.count);
    };
    return absl::StrFormat("three or more (%s and %s of %s)", share(profile.first, profile.firstCount),
                           share(profile.second, profile.secondCount), formatCount(*profile.count, "call"));
}

/// A number on the good and the bad side, in the order of base and new.
std::string fromTo(const Contrast& contrast, double good, double bad) {
    const bool worse = contrast.direction == Direction::Worse;
    return absl::StrFormat("from %g to %g", worse ? good : bad, worse ? bad : good);
}

/// None unless it is known, and the same in every run of the side.
Maybe<double> steadyLimit(std::span<const Sightings> runs, std::string_view flag) {
    const auto valueIn = [flag](Sightings run) { return vmLimit(*run.front().run, flag).value; };
    const Maybe<double> first = valueIn(runs.front());
    return std::ranges::all_of(runs, [&](Sightings run) { return valueIn(run) == first; }) ? first : std::nullopt;
}

/// javac numbers the lambdas of a class, so one that is added gives the later ones the names of others.
bool isRenumberedLambda(const Sighting& good, const Sighting& bad) {
    const Method& callee = good.run->methods[good.site().callee];
    return good.run->strings[callee.name].starts_with("lambda$") &&
           std::ranges::any_of(good.run->methods, [&](const Method& each) {
               return each.holder == callee.holder && each.bytecodeBytes == bad.calleeBytes() &&
                      good.run->strings[each.name].starts_with("lambda$");
           });
}

std::string growthBehind(const Contrast& contrast, const Sighting& good, const Sighting& bad) {
    const InliningReason reason = inliningReason(*bad.run, bad.id);
    const MaybeInt small = good.calleeBytes();
    const MaybeInt large = bad.calleeBytes();
    if (!reason.isSize() || !small || large <= small || isRenumberedLambda(good, bad)) {
        return {};
    }
    const std::string change =
        absl::StrFormat("%s %s %s bytes", bad.run->index<MethodNames>().brief(bad.site().callee),
                        contrast.direction == Direction::Worse ? "grew" : "shrank", fromTo(contrast, *small, *large));
    if (reason.limit != LimitKind::CalleeSize || vmLimit(*bad.run, reason.flag).unit != "bytes") {
        return absl::StrFormat("%s; at %d it is refused: %s.", change, *large, reason.text);
    }
    // A callee that was past the limit for cold calls all along is refused for being colder, not for being larger.
    for (const std::string_view flag : {reason.flag, std::string_view("FreqInlineSize")}) {
        const VmLimit limit = vmLimit(*bad.run, flag);
        if (limit.value && *small <= *limit.value && *large > *limit.value) {
            return absl::StrFormat("%s, %s %s (%g).", change,
                                   contrast.direction == Direction::Worse ? "past" : "within", limit.flag,
                                   *limit.value);
        }
    }
    return {};
}

/// A limit that was tightened, and that governs the refusal or had let the call in.
std::string limitBehind(const Contrast& contrast, const Sighting& good, const Sighting& bad) {
    for (const Sighting* decided : {&bad, &good}) {
        const InliningReason reason = inliningReason(*decided->run, decided->id);
        if (reason.flag.empty() || !contrast.settings.known()) {
            continue;
        }
        const Maybe<double> loose = steadyLimit(contrast.good, reason.flag);
        const Maybe<double> tight = steadyLimit(contrast.bad, reason.flag);
        const bool isMinimum = reason.limit == LimitKind::Frequency || decided->site().verdict == Verdict::Virtual;
        if (!loose || !tight || (isMinimum ? tight <= loose : tight >= loose)) {
            continue;
        }
        const VmLimit limit = vmLimit(*bad.run, reason.flag);
        const std::string change = absl::StrFormat("%s went %s", limit.flag, fromTo(contrast, *loose, *tight));
        if (reason.limit != LimitKind::CalleeSize || limit.unit != "bytes") {
            return absl::StrFormat("%s, and it governs this decision: %s.", change, reason.text);
        }
        if (const MaybeInt bytes = bad.calleeBytes(); bytes && *bytes <= *loose) {
            return absl::StrFormat("%s, and %s has %d bytes.", change,
                                   bad.run->index<MethodNames>().brief(bad.site().callee), *bytes);
        }
    }
    return {};
}

/// A switch, a compile command or an annotation. None of these depends on timing.
std::string switchBehind(const Contrast& contrast, const Sighting& good, const Sighting& bad) {
    const std::string_view refusal = inliningReason(*bad.run, bad.id).text;
    const auto isCommand = [](std::string_view text) { return text.find(" by Compile") != std::string_view::npos; };
    const auto switchedOff = [&](std::string_view flag) {
        const std::string change = flagValue(*bad.run, flag) == "false" ? contrast.settings.difference(flag) : "";
        return change.empty() ? change : change + ".";
    };
    if (bad.site().verdict == Verdict::Virtual) {
        const std::string profiles = hasReceivers(good) ? switchedOff("UseTypeProfile") : "";
        const bool hadTwo = hasReceivers(good) && maySeeSeveralReceivers(good);
        return profiles.empty() && hadTwo ? switchedOff("UseBimorphicInlining") : profiles;
    }
    const std::string commands = contrast.settings.difference("CompileCommand");
    if (!commands.empty() && (isCommand(refusal) || isCommand(inliningReason(*good.run, good.id).text))) {
        return commands + ".";
    }
    if (isCommand(refusal) || refusal == "don't inline by annotation") {
        return absl::StrFormat("Only the %s runs forbid it: %s.",
                               contrast.direction == Direction::Worse ? "new" : "base", refusal);
    }
    return switchedOff("Inline");
}

std::optional<Cause> refusalCauseOf(const Contrast& contrast, Symbol target) {
    const auto targetOf = [&contrast](const Sighting& each) {
        return contrast.sides.symbol(each.runIndex, each.site().callee);
    };
    const auto inlinesTarget = [&](const Sighting& each) { return each.inlined() && targetOf(each) == target; };
    const Sighting* good = inNoRun(contrast.bad, inlinesTarget) ? inEveryRun(contrast.good, inlinesTarget) : nullptr;
    if (good == nullptr) {
        return std::nullopt;
    }
    const auto otherSize = [&](const Sighting& each) {
        return targetOf(each) == target && each.calleeBytes() != good->calleeBytes();
    };
    for (const auto explain : {growthBehind, limitBehind, switchBehind}) {
        if (explain == growthBehind && !inNoRun(contrast.good, otherSize)) {
            continue; // the key stands for several methods
        }
        const Sighting* bad = inEveryRun(contrast.bad, [&](const Sighting& each) {
            const bool concerned = each.site().verdict == Verdict::Virtual || targetOf(each) == target;
            return concerned && !explain(contrast, *good, each).empty();
        });
        if (bad != nullptr) {
            return Cause{explain(contrast, *good, *bad), good, bad};
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Cause> receiverCause(const Contrast& contrast) {
    const Sighting* many = inEveryRun(contrast.bad, isHotAndMegamorphic);
    if (many == nullptr || !inNoRun(contrast.good, maySeeSeveralReceivers)) {
        return std::nullopt;
    }
    const Sighting* single = inEveryRun(contrast.good, hasReceivers);
    // Without a profile, the call was bound because its target was the only one loaded, or because one caller knew the
    // class. Only the first says something about the program.
    const bool mayBeTiming =
        single == nullptr || mayStayDominant(*single, *many) || std::ranges::any_of(contrast.good, trapsOnReceiver);
    if (mayBeTiming && !hasNewReceiver(contrast, *many)) {
        return std::nullopt;
    }
    const Sighting& good = single != nullptr ? *single : contrast.good.front().front();
    const StringId receiver = single != nullptr    ? good.profile()->first
                              : good.site().callee ? good.run->methods[good.site().callee].holder
                                                   : StringId();
    const std::string_view name = stableClassName(good.run->strings[receiver]);
    return Cause{
        contrast.direction == Direction::Worse
            ? absl::StrFormat("The call had one receiver, %s, and now has %s, so it is a virtual call.", name,
                              describeReceivers(*many))
            : absl::StrFormat("The call now has one receiver, %s, where it had %s.", name, describeReceivers(*many)),
        &good, many};
}

std::optional<Cause> refusalCause(const Contrast& contrast) {
    std::vector<Symbol> tried = {Symbol()};
    for (const Sighting& each : contrast.good.front()) {
        const Symbol target = contrast.sides.symbol(each.runIndex, each.site().callee);
        if (each.inlined() && std::ranges::count(tried, target) == 0) {
            if (std::optional<Cause> cause = refusalCauseOf(contrast, target)) {
                return cause;
            }
            tried.push_back(target);
        }
    }
    return std::nullopt;
}

} // namespace jitlens::compare
