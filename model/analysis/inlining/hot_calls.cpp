#include <jitlens/model/inlining_reasons.h>

namespace jitlens {
namespace {

/// Whether Graal's reason holds a "probability=" of 1 or more.
bool runsOnEveryEntry(std::string_view reason) {
    constexpr std::string_view key = " probability=";
    const std::size_t at = reason.find(key);
    const std::string_view digit = at == std::string_view::npos ? "" : reason.substr(at + key.size(), 1);
    return digit >= "1" && digit <= "9";
}

} // namespace

bool isOptimising(const Compilation& compilation) {
    return compilation.compiler == Compiler::C2 || compilation.compiler == Compiler::Graal ||
           compilation.tier == Tier::Optimised;
}

MaybeInt callCount(const Run& run, const CallSite& site) {
    const MaybeInt count = site.count || !site.profile ? site.count : run.profiles[site.profile].count;
    return count.valueOr(-1) < 0 ? MaybeInt() : count; // The JVM writes -1 for a call without a profile.
}

bool isHot(const Run& run, const CallSite& site) {
    if (const MaybeInt count = callCount(run, site)) {
        return *count >= hotCallCount;
    }
    const std::string_view reason = run.strings[site.reason];
    return reason.ends_with("hot method too big") || runsOnEveryEntry(reason);
}

bool isMegamorphic(const ReceiverProfile& profile) {
    if (!profile.count || !profile.firstCount || !profile.secondCount) {
        return false;
    }
    return static_cast<double>(*profile.firstCount) + *profile.secondCount < megamorphicShare * *profile.count;
}

bool isMegamorphic(const Run& run, const CallSite& site) {
    return site.verdict == Verdict::Virtual && site.profile && isMegamorphic(run.profiles[site.profile]);
}

} // namespace jitlens
