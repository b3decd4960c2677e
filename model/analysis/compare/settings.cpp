#include "analysis/compare/settings.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>

namespace jitlens::compare {
namespace {

struct ParsedFlag {
    std::string_view name;
    std::string_view value;
};

ParsedFlag parseFlag(std::string_view text) {
    if (text.starts_with("-XX:+") || text.starts_with("-XX:-")) {
        return {text.substr(5), text[4] == '+' ? "true" : "false"};
    }
    for (const std::string_view sized : {"-Xmx", "-Xms", "-Xmn", "-Xss"}) {
        if (text.starts_with(sized)) {
            return {sized, text.substr(sized.size())};
        }
    }
    text.remove_prefix(text.starts_with("-XX:") ? 4 : text.starts_with("-D") ? 2 : 0);
    const std::size_t end = text.find_first_of("=:");
    return {text.substr(0, end), end < text.size() - 1 ? text.substr(end + 1) : "given"};
}

bool onlyObserves(const ParsedFlag& flag) {
    const std::string_view name = flag.name.substr(flag.name.rfind('.') + 1);
    const auto startsWithAny = [](std::string_view text, std::initializer_list<std::string_view> starts) {
        return std::ranges::any_of(starts, [text](std::string_view start) { return text.starts_with(start); });
    };
    if (name == "CompileCommand") {
        return startsWithAny(absl::AsciiStrToLower(std::string(flag.value)), {"print", "log", "quiet", "memstat"});
    }
    const bool namesFile = name.ends_with("File") || name.ends_with("Path") || name.ends_with("Dir");
    const bool isGraalMetric = name == "Count" || name == "Counters" || name == "Time" || name == "Timers" ||
                               name == "TrackMemUse" || name == "MemUseTrackers" || name == "MethodFilter";
    return namesFile || isGraalMetric || name.find("FlightRecord") != std::string_view::npos ||
           startsWithAny(name, {"Log", "Print", "Trace", "Dump", "Display", "Unlock", "CITime", "HeapDump", "-Xlog",
                                "-verbose", "OptimizationLog"});
}

bool allEqual(std::span<const std::string> values) {
    return std::ranges::adjacent_find(values, std::not_equal_to()) == values.end();
}

std::string orDefault(const std::string& value) {
    return value.empty() ? "default" : value;
}

/// Lists what is not the same in all runs.
void addSetting(const Sides& sides, const std::vector<std::string>& values, ChangeKind kind, std::string_view name,
                Comparison& comparison) {
    if (allEqual(values)) {
        return;
    }
    const bool steady = allEqual(sides.base(values)) && allEqual(sides.next(values));
    Change change{
        .kind = kind, .base = tally(sides.base(values), orDefault), .next = tally(sides.next(values), orDefault)};
    change.explanation =
        steady ? absl::StrFormat("%s went from %s to %s.", name, change.base, change.next)
               : absl::StrFormat("%s differs within a side. Base: %s. New: %s.", name, change.base, change.next);
    (steady ? comparison.changes : comparison.unstable).push_back(std::move(change));
}

} // namespace

Settings::Settings(const Sides& sides)
    : m_sides(sides),
      m_known(sides.count([](const Run& run) { return run.vm.name || !run.flags.empty(); }) == sides.runs().size()) {
    for (std::size_t i = 0; m_known && i < sides.runs().size(); ++i) {
        for (const VmFlag& given : sides.run(i).flags) {
            const ParsedFlag flag = parseFlag(sides.run(i).strings[given.text]);
            if (onlyObserves(flag)) {
                continue;
            }
            std::string& value = m_values.try_emplace(std::string(flag.name), sides.runs().size()).first->second[i];
            // Compile commands add up; of other flags, the last one counts.
            if (flag.name == "CompileCommand" && !value.empty()) {
                value.append(" ").append(flag.value);
            } else {
                value = flag.value;
            }
        }
    }
}

std::string Settings::difference(std::string_view flag) const {
    const auto found = m_values.find(flag);
    if (found == m_values.end()) {
        return {};
    }
    const std::vector<std::string>& values = found->second;
    if (allEqual(values) || !allEqual(m_sides.base(values)) || !allEqual(m_sides.next(values))) {
        return {};
    }
    return absl::StrFormat("%s went from %s to %s", flag, orDefault(values.front()), orDefault(values.back()));
}

void Settings::addChanges(Comparison& comparison) const {
    std::vector<std::string> vms;
    std::ranges::transform(m_sides.runs(), std::back_inserter(vms), [](const Run* run) { return describeVm(*run); });
    if (std::ranges::count(vms, std::string()) == 0) {
        addSetting(m_sides, vms, ChangeKind::Vm, "The JVM", comparison);
    }
    for (const auto& [name, values] : m_values) {
        addSetting(m_sides, values, ChangeKind::Flag, name, comparison);
    }
}

} // namespace jitlens::compare
