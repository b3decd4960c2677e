#pragma once

#include <jitlens/model/ids.h>
#include <jitlens/model/units.h>

// The rows that describe a JIT's work. Snapshots store the values of these enums: add new ones at the end.
namespace jitlens {

/// A stretch of a source's text, after unpacking and decoding.
struct SourceSpan {
    SourceId source;
    std::uint32_t length = 0;
    std::uint64_t offset = 0;
};

struct Method {
    StringId holder; ///< dotted; a hidden class keeps its "/0x..." suffix
    StringId name;
    StringId descriptor; ///< "(ILjava/lang/Object;)V", where the log gives it
    StringId parameters; ///< "(int, Object)", where the log gives only that; with neither, sizes part overloads
    MaybeInt bytecodeBytes;
    MaybeInt samples; ///< execution samples with this method on top of the stack
};

enum class Compiler : std::uint8_t { Unknown, C1, C2, Graal };

/// HotSpot's levels, by number.
enum class Tier : std::uint8_t { Unknown, C1Plain, C1Counters, C1Profiled, Optimised };

enum class Outcome : std::uint8_t {
    Installed,
    Failed,
    Unfinished, ///< still running when the log ended
    Stale,      ///< dropped from the queue
    Queued,     ///< still waiting when the log ended
    Wrapper,    ///< code around a native method, which no compiler made
    Stub,       ///< a compiler's own stub or snippet; it has a name in `comment` and no method
};

/// Where a compilation's phases come from, poorest first.
enum class PhaseSource : std::uint8_t {
    None,
    Times,       ///< times without node counts
    ParseOnly,   ///< the graph's size after parsing and nothing later
    Checkpoints, ///< sizes at a few fixed points, not after each phase
    Nodes,       ///< sizes for each phase
};

struct Compilation {
    MaybeInt compileId; ///< the JVM's own number; it joins the files of one process
    MethodId method;
    Compiler compiler = Compiler::Unknown;
    Tier tier = Tier::Unknown;
    Outcome outcome = Outcome::Installed;
    PhaseSource phaseSource = PhaseSource::None;
    bool osr = false;
    bool blocking = false;
    bool treeOwnerGuessed = false; ///< the log does not say that the inlining tree is this compilation's
    MaybeInt osrBci;
    StringId thread;
    StringId comment; ///< why it was queued
    StringId failure; ///< why it failed, or why it had to start again
    MaybeMillis queued;
    MaybeMillis start;
    MaybeMillis duration;
    MaybeMillis installed;
    MaybeInt retries;
    MaybeInt invocations; ///< the profile's counters when the compilation began
    MaybeInt backedges;
    MaybeInt codeBytes; ///< code, stubs and constants
    MaybeInt blobBytes; ///< what it takes in the code cache
    MaybeInt inlinedBytes;
    MaybeLong address;
    MaybeLong memoryBytes; ///< what the compiler allocated
    SourceSpan log;
    SourceSpan assembly; ///< may hold other threads' text and events too

    // Derived when the run is finished.
    bool recompile = false;
    InvalidationId invalidation;
    MaybeInt peakNodes; ///< most live nodes after any phase
    IdRange<Phase> phases;
    IdRange<CallSite> callSites;
    IdRange<Annotation> annotations;
    IdRange<struct MetricValue> metrics;

    /// Whether a compiler began work on a method: only these count as compilations.
    bool began() const { return outcome <= Outcome::Unfinished; }
    bool finished() const { return outcome <= Outcome::Failed; }
    MaybeMillis end() const { return start && duration ? MaybeMillis(*start + *duration) : std::nullopt; }
    MaybeMillis queueWait() const { return start - queued; }
};

/// The phases of one compilation are neighbours, in order of their start, each before those nested in it.
struct Phase {
    CompilationId compilation;
    StringId name;
    MaybeMillis start;
    MaybeMillis duration;
    MaybeInt startNodes; ///< node ids handed out, dead nodes included
    MaybeInt endNodes;
    MaybeInt startLive;
    MaybeInt endLive;
    std::uint16_t depth = 0; ///< 0 at the top
};

enum class Verdict : std::uint8_t {
    Inlined, ///< the body was parsed
    Refused,
    Intrinsic,
    Virtual,
    Postponed, ///< accepted for later, and never parsed
};

/// The call sites of one compilation are neighbours, in tree order. A site with two targets has two rows.
struct CallSite {
    CompilationId compilation;
    CallSiteId parent; ///< none for a call in the compiled method, or an unplaced one
    MethodId caller;   ///< none if the log does not place the call
    MethodId callee;
    MethodId declared; ///< the method that the bytecode names
    StringId reason;   ///< in the log's words; an intrinsic's name
    MaybeInt bci;
    MaybeInt count; ///< the profile's count at compile time
    MaybeInt calleeBytes;
    MaybeInt nodesAdded; ///< by the callee and all that it inlined
    ProfileId profile;
    std::uint16_t depth = 1;
    Verdict verdict = Verdict::Refused;
    bool late = false;
};

/// The two most frequent receiver classes of a call.
struct ReceiverProfile {
    MaybeInt count; ///< all calls at the site
    StringId first;
    MaybeInt firstCount;
    StringId second;
    MaybeInt secondCount;
};

enum class AnnotationKind : std::uint8_t {
    Branch,               ///< `taken` and `notTaken`
    PlantedTrap,          ///< text: reason; detail: action
    HotThrow,             ///< text: reason; detail: "preallocated" or none
    EliminatedAllocation, ///< text: class
    EliminatedLock,       ///< text: why; detail: "lock" or "unlock"
};

/// A decision at a bytecode other than a call. Those of one compilation are neighbours.
struct Annotation {
    CompilationId compilation;
    CallSiteId frame; ///< the inlined body that holds the bytecode; none for the compiled method, or if unknown
    MethodId method;  ///< none if the log does not place it
    MaybeInt bci;
    StringId text;
    StringId detail;
    MaybeInt taken;
    MaybeInt notTaken;
    AnnotationKind kind = AnnotationKind::Branch;
};

struct TrapFrame {
    TrapId trap;
    MethodId method;
    MaybeInt bci;
};

/// An uncommon trap that fired. In order of time.
struct Trap {
    MaybeInt compileId;
    CompilationId compilation; ///< none if the log lacks it
    MaybeMillis at;
    StringId reason;
    StringId action;
    MethodId method; ///< the innermost frame
    MaybeInt bci;

    // Derived when the run is finished.
    IdRange<TrapFrame> frames; ///< innermost first
    InvalidationId invalidation;
};

enum class RetireCause : std::uint8_t {
    Unknown,
    Replaced, ///< by newer code of the same method: ordinary promotion
    Trap,
    ClassLoading, ///< detail: the class that broke an assumption
    Other,        ///< detail: the log's words
};

/// Code made not entrant. In order of time.
struct Invalidation {
    MaybeInt compileId;
    CompilationId compilation; ///< none if the log lacks it
    MaybeMillis at;
    TrapId trap;
    StringId detail;
    RetireCause cause = RetireCause::Unknown;
    bool inferred = false; ///< the log does not state the cause
};

/// A method that the JVM will not try to compile again.
struct BarredMethod {
    MethodId method;
    StringId reason;
    MaybeMillis at;
    Tier tier = Tier::Unknown; ///< unknown: at any tier
    bool osr = false;
};

/// In order of time.
struct CodeCacheReading {
    MaybeMillis at;
    MaybeLong freeBytes;
    MaybeInt nmethods;
    bool full = false;
};

std::string_view nameOf(Compiler compiler);
std::string_view nameOf(Outcome outcome);
std::string_view nameOf(Verdict verdict);
std::string_view nameOf(RetireCause cause);

} // namespace jitlens
