#include "readers/load/group_parts.h"

#include "core/join_runs.h"

#include <jitlens/model/vm_flags.h>

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <numeric>

namespace jitlens {
namespace {

enum class Kinship { Contradicts, Unknown, Confirms };

Kinship kinshipOfClocks(const Vm& left, const Vm& right) {
    if (!left.startUnixMs || !right.startUnixMs || !left.uptime || !right.uptime) {
        return Kinship::Unknown;
    }
    const double later = static_cast<double>(*right.startUnixMs) - static_cast<double>(*left.startUnixMs);
    constexpr double sameStartMs = 50;
    if (std::abs(later) <= sameStartMs) {
        return Kinship::Confirms;
    }
    return later > (*left.uptime).count() || -later > (*right.uptime).count() ? Kinship::Contradicts : Kinship::Unknown;
}

bool hasCompileIds(const Run& run) {
    return !run.compilations.empty() && run.compilations.front().compileId;
}

/// A whole compilation log is the last thing that its JVM writes.
bool outlasts(const RunPart& part, const RunPart& log) {
    constexpr Millis slack(1000);
    return log.detail == detail::compilationLog && log.run.diagnostics.empty() &&
           part.run.vm.uptime - log.run.vm.uptime > MaybeMillis(slack);
}

/// As Graal's totals and its values for each compilation do.
bool shareAMetric(const Run& left, const Run& right) {
    absl::flat_hash_set<std::string_view> names;
    for (const Metric& metric : right.metrics.empty() ? right.metrics : left.metrics) {
        names.insert(left.strings[metric.name]);
    }
    return std::ranges::any_of(right.metrics,
                               [&](const Metric& metric) { return names.contains(right.strings[metric.name]); });
}

Kinship kinshipOf(const RunPart& left, const RunPart& right) {
    if (left.savedLabel || right.savedLabel || left.kind == right.kind) {
        return Kinship::Contradicts;
    }
    const Vm& leftVm = left.run.vm;
    const Vm& rightVm = right.run.vm;
    const bool haveIds = leftVm.processId && rightVm.processId;
    const Kinship clocks = kinshipOfClocks(leftVm, rightVm);
    if ((haveIds && leftVm.processId != rightVm.processId) || clocks == Kinship::Contradicts) {
        return Kinship::Contradicts;
    }
    const MaybeInt leftJdk = jdkFeatureVersion(left.run);
    const MaybeInt rightJdk = jdkFeatureVersion(right.run);
    if (leftJdk && rightJdk && leftJdk != rightJdk) {
        return Kinship::Contradicts;
    }
    if (outlasts(left, right) || outlasts(right, left)) {
        return Kinship::Contradicts;
    }
    // Another run of the same program shares its first ids; a torn line can spoil a few of the same run's.
    const IdAgreement ids = compareCompileIds(left.run, right.run);
    if (ids.otherMethod * 20 > ids.sameMethod) {
        return Kinship::Contradicts;
    }
    // A compilation log lists every id of its process.
    const bool listsAll = std::max(left.detail, right.detail) == detail::compilationLog;
    if (listsAll && !haveIds && ids.sameMethod == 0 && hasCompileIds(left.run) && hasCompileIds(right.run)) {
        return Kinship::Contradicts;
    }
    return haveIds || ids.sameMethod > 0 || shareAMetric(left.run, right.run) ? Kinship::Confirms : clocks;
}

/// Parts, by their index, that belong together.
using PartGroup = std::vector<std::size_t>;

class Grouping {
public:
    explicit Grouping(const std::vector<FoundPart>& parts) : m_parts(parts) {}

    std::vector<PartGroup> groups() {
        groupWithinFiles();
        const bool mixed = std::ranges::any_of(
            m_parts, [this](const FoundPart& each) { return each.part.kind != m_parts.front().part.kind; });
        for (const Kinship needed : {Kinship::Confirms, Kinship::Unknown}) {
            for (std::size_t index = 0; mixed && index < m_groups.size(); ++index) {
                joinUnrivalled(index, needed);
            }
        }
        std::erase(m_groups, PartGroup());
        for (PartGroup& group : m_groups) {
            std::ranges::sort(group);
        }
        std::ranges::sort(m_groups);
        return std::move(m_groups);
    }

private:
    Kinship kinship(const PartGroup& left, const PartGroup& right) const {
        Kinship best = left.empty() || right.empty() ? Kinship::Contradicts : Kinship::Unknown;
        for (const std::size_t inLeft : left) {
            for (const std::size_t inRight : right) {
                const Kinship pair = kinshipOf(m_parts[inLeft].part, m_parts[inRight].part);
                if (pair == Kinship::Contradicts) {
                    return pair;
                }
                best = std::max(best, pair);
            }
        }
        return best;
    }

    /// In a captured output, a run lasts until something contradicts it.
    void groupWithinFiles() {
        std::vector<std::tuple<std::string, std::uint64_t, std::size_t>> positions;
        for (std::size_t index = 0; index < m_parts.size(); ++index) {
            const RunPart& part = m_parts[index].part;
            const SourceLocation first =
                part.run.sourceLocations.empty() ? SourceLocation() : part.run.sourceLocations.front();
            positions.emplace_back(first.identity(), part.offset, index);
        }
        std::ranges::sort(positions);
        for (std::size_t index = 0; index < positions.size(); ++index) {
            const std::size_t part = std::get<2>(positions[index]);
            const bool sameFile = index > 0 && std::get<0>(positions[index - 1]) == std::get<0>(positions[index]);
            if (!sameFile || kinship(m_groups.back(), {part}) == Kinship::Contradicts) {
                m_groups.emplace_back();
            }
            m_groups.back().push_back(part);
        }
    }

    std::vector<std::size_t> candidates(std::size_t group, Kinship needed) const {
        std::vector<std::size_t> found;
        for (std::size_t other = 0; other < m_groups.size(); ++other) {
            if (other != group && kinship(m_groups[group], m_groups[other]) >= needed) {
                found.push_back(other);
            }
        }
        return found;
    }

    /// Whether `partner` has a candidate besides `group` that cannot stand beside it.
    bool hasRival(std::size_t group, std::size_t partner, Kinship needed) const {
        return std::ranges::any_of(candidates(partner, needed), [&](std::size_t rival) {
            return rival != group && kinship(m_groups[group], m_groups[rival]) == Kinship::Contradicts;
        });
    }

    /// A file that would suit two processes equally stays a run of its own: a guess would give wrong figures.
    void joinUnrivalled(std::size_t group, Kinship needed) {
        for (const std::size_t other : candidates(group, needed)) {
            if (kinship(m_groups[group], m_groups[other]) >= needed && !hasRival(group, other, needed) &&
                !hasRival(other, group, needed)) {
                m_groups[group].insert(m_groups[group].end(), m_groups[other].begin(), m_groups[other].end());
                m_groups[other].clear();
            }
        }
    }

    const std::vector<FoundPart>& m_parts;
    std::vector<PartGroup> m_groups;
};

} // namespace

std::vector<FoundPart> groupParts(std::vector<FoundPart> parts) {
    std::vector<FoundPart> runs;
    for (PartGroup& group : Grouping(parts).groups()) {
        // A sub-folder's parts come after the folder's own.
        const std::filesystem::path place = parts[group.front()].place;
        std::ranges::stable_sort(group, std::greater(),
                                 [&parts](std::size_t index) { return parts[index].part.detail; });
        FoundPart& joined = runs.emplace_back(std::move(parts[group.front()]));
        joined.place = place;
        for (const std::size_t index : std::span(group).subspan(1)) {
            joinRuns(joined.part.run, std::move(parts[index].part.run));
        }
    }
    const auto start = [](const FoundPart& each) { return each.part.run.vm.startUnixMs; };
    if (std::ranges::all_of(runs, [&](const FoundPart& each) { return start(each) && !each.part.savedLabel; })) {
        std::ranges::stable_sort(runs, {}, start);
    }
    return runs;
}

} // namespace jitlens
