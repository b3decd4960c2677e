#pragma once

#include <jitlens/model/chart.h>

#include <absl/container/flat_hash_map.h>

#include <map>

namespace jitlens {

/// The recompiles that followed each invalidation. The log does not link them: a recompile is laid to the last
/// invalidation before it of the same method and entry, promotions aside. Get it with `run.index<RecompileCosts>()`.
class RecompileCosts {
public:
    explicit RecompileCosts(const Run& run);

    /// None for no invalidation, and where the log has no compile times.
    MaybeMillis after(InvalidationId invalidation) const {
        return invalidation ? m_times[invalidation.index()] : std::nullopt;
    }

private:
    std::vector<MaybeMillis> m_times;
};

inline constexpr const char* recompileCostHelp =
    "Time spent compiling the invalidated method again; inferred from the order of events";

/// How often each check trapped. Get it with `run.index<FailedChecks>()`.
class FailedChecks {
public:
    explicit FailedChecks(const Run& run);

    /// The traps that fired at the annotation's bytecode, for its reason.
    std::int32_t at(const Annotation& check) const;

private:
    absl::flat_hash_map<std::tuple<MethodId, std::int32_t, StringId>, std::int32_t> m_counts;
};

/// The traps that threw their code away. Where the log has no invalidations, a trap's action tells that. Get it with
/// `run.index<InvalidatingTraps>()`.
class InvalidatingTraps {
public:
    explicit InvalidatingTraps(const Run& run);

    bool includes(TrapId trap) const { return m_traps[trap.index()]; }

private:
    std::vector<bool> m_traps;
};

/// The traps that fired at one bytecode for one reason, with one action.
struct TrapSite {
    std::vector<TrapId> traps; ///< in order of time
    std::vector<TrapId> invalidating;
    MaybeMillis recompileTime;

    std::int32_t invalidated() const { return static_cast<std::int32_t>(invalidating.size()); }
    /// The trap that stands for the site.
    TrapId leading() const { return invalidating.empty() ? traps.back() : invalidating.back(); }
};

/// The costliest first.
std::vector<TrapSite> trapSites(const Run& run, const Query& query);

/// Names an axis's rows, the most frequent reason first, and gives the row of each reason. The rarest share the last.
std::map<StringId, double> rowsOfReasons(const Run& run, std::span<const TrapId> traps, std::size_t mostRows,
                                         Axis& axis);

Table trapSitesTable(const Run& run, const Query& query);
Table invalidationsTable(const Run& run, const Query& query);
Table failuresTable(const Run& run, const Query& query);
Table hotThrowsTable(const Run& run, const Query& query);
Chart trapsChart(std::span<const LabelledRun> runs, const Query& query);

/// Why a compilation fails, by the JVM's words for it.
enum class FailureKind : std::uint8_t {
    Other,
    Transient, ///< the world changed under it, and the JVM tries again
    CodeCache,
    TooLarge,
    Excluded,
    TooManyRecompiles,
};
FailureKind failureKind(std::string_view reason);

/// Whether code of the method, at that entry and of at least that tier's rank, was installed after the moment.
bool compiledAfter(const Run& run, MethodId method, bool osr, Tier tier, MaybeMillis moment);

} // namespace jitlens
