#include "analysis/common/not_recorded.h"

#include <jitlens/model/inlining_reasons.h>
#include <jitlens/model/vm_flags.h>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace jitlens {
namespace {

enum class FlagOwner : std::uint8_t { HotSpot, DebugBuild, Graal };

struct KnownLimit {
    std::string_view flag;
    double byDefault; ///< in the newest JDK
    std::string_view unit;
    FlagOwner owner = FlagOwner::HotSpot;
};

constexpr auto knownLimits = std::to_array<KnownLimit>({
    {"FreqInlineSize", 325, "bytes"},
    {"MaxInlineSize", 35, "bytes"},
    {"InlineSmallCode", 2500, "bytes"},
    {"MaxInlineLevel", 15, "levels"},
    {"MaxRecursiveInlineLevel", 1, ""},
    {"MinInliningThreshold", 250, "calls"},
    {"MinInlineFrequencyRatio", 0.0085, ""},
    {"TypeProfileMajorReceiverPercent", 90, ""},
    {"LiveNodeCountInliningCutoff", 40000, "nodes"},
    {"MaxNodeLimit", 80000, "nodes"},
    {"ReservedCodeCacheSize", 240 << 20, ""},
    {"C1MaxInlineSize", 35, "bytes"},
    {"C1InlineStackLimit", 5, "slots"},
    {"C1MaxInlineLevel", 9, "levels"},
    {"C1MaxRecursiveInlineLevel", 1, ""},
    {"DesiredMethodLimit", 8000, "bytes", FlagOwner::DebugBuild},
    {"NodeCountInliningCutoff", 18000, "nodes", FlagOwner::DebugBuild},
    {"MaxForceInlineLevel", 100, "levels", FlagOwner::DebugBuild},
    {"MaximumInliningSize", 300, "nodes", FlagOwner::Graal},
    {"TrivialInliningSize", 10, "nodes", FlagOwner::Graal},
    {"LimitInlinedInvokes", 5, "calls", FlagOwner::Graal},
    {"SmallCompiledLowLevelGraphSize", 330, "nodes", FlagOwner::Graal},
    {"MaximumDesiredSize", 20000, "nodes", FlagOwner::Graal},
    {"MaximumRecursiveInlining", 5, "levels", FlagOwner::Graal},
});

/// C1 shared C2's flags before this JDK.
constexpr int firstJdkWithC1Flags = 15;

/// None where the default depends on a JDK version that the log does not give.
Maybe<double> defaultOf(const Run& run, const KnownLimit& limit, MaybeInt jdk) {
    const auto since = [&](int version, double before) -> Maybe<double> {
        return jdk ? Maybe<double>(*jdk >= version ? limit.byDefault : before) : std::nullopt;
    };
    const bool tiered = flagValue(run, "TieredCompilation") != "false";
    if (limit.flag == "InlineSmallCode") {
        return tiered ? since(15, 2000) : 1000;
    }
    if (limit.flag == "ReservedCodeCacheSize") {
        return tiered && flagValue(run, "TieredStopAtLevel") != "1" ? since(8, 48 << 20) : 48 << 20;
    }
    if (limit.flag == "MaxInlineLevel") {
        return jdk == MaybeInt(11) ? limit.byDefault : since(14, 9); // JDK 11 was given the change in an update.
    }
    if (limit.flag == "MaxNodeLimit") {
        return since(9, 75000);
    }
    if (limit.flag == "SmallCompiledLowLevelGraphSize") {
        return since(17, 300);
    }
    return limit.byDefault;
}

/// The JVM takes a k, m or g behind any number.
Maybe<double> flagNumber(std::string_view text) {
    const std::size_t power =
        text.empty() ? std::string_view::npos
                     : std::string_view("kmg").find(absl::ascii_tolower(static_cast<unsigned char>(text.back())));
    const bool scaled = power != std::string_view::npos;
    double value = 0;
    if (!absl::SimpleAtod(std::string(text.substr(0, text.size() - (scaled ? 1 : 0))), &value) ||
        !std::isfinite(value)) {
        return std::nullopt;
    }
    return scaled ? value * std::pow(1024.0, static_cast<double>(power + 1)) : value;
}

/// A size of a megabyte or more reads as it does in a flag.
std::string limitNumber(double value) {
    constexpr double kilo = 1024;
    if (value >= kilo * kilo && std::fmod(value, kilo) == 0) {
        return std::fmod(value, kilo * kilo) == 0 ? absl::StrFormat("%.0fm", value / kilo / kilo)
                                                  : absl::StrFormat("%.0fk", value / kilo);
    }
    return value == std::floor(value) ? formatQuantity(value, Unit::Count) : absl::StrFormat("%g", value);
}

} // namespace

VmLimit vmLimit(const Run& run, std::string_view flag) {
    const MaybeInt jdk = jdkFeatureVersion(run);
    if (flag.starts_with("C1Max") && jdk && *jdk < firstJdkWithC1Flags) {
        flag.remove_prefix(2);
    }
    VmLimit limit{.flag = flag};
    if (const auto known = std::ranges::find(knownLimits, flag, &KnownLimit::flag); known != knownLimits.end()) {
        limit.byDefault = defaultOf(run, *known, jdk);
        limit.unit = known->unit;
        limit.settable = known->owner != FlagOwner::DebugBuild;
        limit.graal = known->owner == FlagOwner::Graal;
    }
    limit.value = limit.byDefault;
    for (const std::string_view prefix : {"", "graal.", "jdk.graal."}) {
        if (const auto text = flagValue(run, std::string(prefix).append(flag))) {
            limit.value = flagNumber(*text);
            limit.given = true;
        }
    }
    limit.commandLineKnown = !run.flags.empty() || run.vm.mainClass;
    return limit;
}

std::string VmLimit::text() const {
    if (!value) {
        return std::string(flag);
    }
    std::string origin = "default";
    if (given) {
        origin = byDefault ? "set; the default is " + limitNumber(*byDefault) : "set";
    } else if (!settable) {
        origin = "fixed";
    } else if (!commandLineKnown) {
        origin = "default; flags not logged";
    }
    return absl::StrFormat("%s = %s%s%s (%s)", flag, limitNumber(*value), unit.empty() ? "" : " ", unit, origin);
}

std::string VmLimit::option(const Run& run, std::int64_t newValue) const {
    const std::string setting = absl::StrFormat("%s=%d", flag, newValue);
    return graal ? graalFlags(run, {setting}) : "-XX:" + setting;
}

} // namespace jitlens
