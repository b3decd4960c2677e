#pragma once

#include <jitlens/model/gc_rows.h>
#include <jitlens/model/jit_rows.h>
#include <jitlens/model/metric_rows.h>
#include <jitlens/model/run_cache.h>
#include <jitlens/model/string_pool.h>

#include <filesystem>

namespace jitlens {

/// What a run's sources would have shown had it happened. It tells "none" from "not recorded".
/// Snapshots store these values: add new ones at the end.
enum class Recorded : std::uint8_t {
    Compilations,
    Nmethods,
    Failures,
    StaleTasks,
    Traps,
    Invalidations,
    Inlining,
    Annotations,
    Pauses,
    Samples,
};

/// The process. It holds nothing private: see `tuningFlags`.
struct Vm {
    StringId name;
    StringId version;
    StringId mainClass;
    StringId architecture; ///< "amd64", "aarch64"
    MaybeLong processId;
    MaybeLong startUnixMs; ///< the wall clock at moment 0
    MaybeMillis uptime;    ///< the last moment in the logs
    std::uint32_t recorded = 0;
};

struct VmFlag {
    StringId text; ///< as given: "-XX:FreqInlineSize=200", "-XX:-TieredCompilation"
};

struct Source {
    StringId name; ///< without its folder
    StringId format;
};

/// Where a source can be read again. It names folders, so it stays out of every output.
struct SourceLocation {
    std::filesystem::path path; ///< empty for standard input and in a snapshot
    std::string archiveEntry;
    std::string firstBytes; ///< tell a file that has grown from one that was overwritten

    /// Equal for two locations of one file or archive entry.
    std::string identity() const { return path.string() + '\0' + archiveEntry; }
};

/// Why a run holds only part of what happened, and so looks cheaper than it was.
/// Snapshots store these values: add new ones at the end.
enum class Gap : std::uint8_t {
    None,
    LostPart,           ///< its logs are cut short, or have lost a stretch
    HiddenCompilations, ///< a threshold let only the slowest compilations through
    LostRun,            ///< a file beside its logs could not be used, and may have held more of it or another run
};

/// One kind of damage or gap in one source, however often it occurs.
struct Diagnostic {
    SourceId source;
    StringId message;
    StringId flags; ///< the JVM flags that would record what is missing
    MaybeLong firstLine;
    std::int64_t count = 1;
    Gap gap = Gap::None;
};

/// All that the logs of one process say. Immutable once loaded, and so safe to share between threads.
struct Run {
    std::filesystem::path origin; ///< the file or folder that it was opened as; like a location, it is in no output
    StringPool strings;
    Vm vm;
    Rows<VmFlag> flags;
    Rows<Source> sources;
    std::vector<SourceLocation> sourceLocations; ///< one for each source
    Rows<Diagnostic> diagnostics;

    Rows<Method> methods;           ///< callees too, so many were never compiled
    Rows<Compilation> compilations; ///< by compile id; those without one come last
    Rows<Phase> phases;
    Rows<CallSite> callSites;
    Rows<ReceiverProfile> profiles;
    Rows<Annotation> annotations;
    Rows<Trap> traps;
    Rows<TrapFrame> trapFrames;
    Rows<Invalidation> invalidations;
    Rows<BarredMethod> barredMethods;
    Rows<CodeCacheReading> codeCache;

    Rows<Scope> scopes;
    Rows<Metric> metrics;
    Rows<MetricValue> metricValues;
    Rows<ScopeMessage> scopeMessages;

    Rows<Refinement> refinements;
    Rows<Pause> pauses;

    RunCache cache;

    bool records(Recorded what) const { return (vm.recorded >> static_cast<unsigned>(what) & 1U) != 0; }
    /// The message of the first diagnostic about such a gap; empty if the run has none.
    std::string_view messageAbout(Gap gap) const;

    /// An `Index` constructed from this run on first use and kept with it. Any thread may ask.
    template <class Index>
    const Index& index() const {
        return cache.get<Index>(*this);
    }
};

using RunPtr = std::shared_ptr<const Run>;

enum class RunGroup : std::uint8_t { None, Base, New };

/// A run with what the user may change about it.
struct LabelledRun {
    RunPtr run;
    std::string label;
    RunGroup group = RunGroup::None;
    int colour = 0; ///< its place in the run palette, kept when runs are reordered
};

} // namespace jitlens
