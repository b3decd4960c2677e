#pragma once

#include "readers/hotspot/task_names.h"
#include "readers/reader.h"

#include <absl/container/flat_hash_set.h>

namespace jitlens::hotspot {

/// What the main log and the thread files of one process have said so far. They may come in any order: whatever needs
/// both is settled in `finish`.
struct ProcessLog {
    /// Which elements have told of a compilation.
    struct Seen {
        bool kind = false;
        bool task = false;
        bool nmethod = false;
        Tier queuedTier = Tier::Unknown;
    };

    /// What the log showed around an invalidation whose cause it does not state.
    struct Unexplained {
        InvalidationId invalidation;
        bool byCompilerThread = false;
    };

    RunBuilder builder;
    SourceId mainLog; ///< none while there are only thread files
    bool ended = false;
    bool hasTasks = false;
    std::vector<Seen> seen;
    /// JDK 7 numbers OSR compilations on their own, so two can share a compile id.
    absl::flat_hash_map<std::int32_t, CompilationId> secondOfId;
    ByFingerprint<MethodId> methodsOfEvents;
    std::vector<Phase> parseOnlyPhases;
    std::vector<Unexplained> unexplained;
    std::string graalOutput; ///< the lines of free text, where Graal may have printed them
    /// By thread id: the path that the log gives for the thread's file.
    std::map<std::int64_t, std::string> threadFiles;
    absl::flat_hash_set<std::int64_t> threadsRead;

    Run& run() { return builder.run(); }

    CompilationId compilation(std::int32_t compileId, bool osr);
    /// None if nothing has told of it yet.
    CompilationId findCompilation(std::int32_t compileId, bool osr) const;
    /// From "CLASS NAME DESCRIPTOR", still escaped.
    MethodId method(std::string_view text, MaybeInt bytecodeBytes);
    /// From an event's `method` and `bytes`.
    MethodId method(const TagScanner& tag);

    RunPart finish() &&;
};

/// The processes that the files of one folder tell of, in the order met.
using ProcessLogs = std::vector<std::unique_ptr<ProcessLog>>;

/// From a `compiler` attribute or a compiler thread's name.
Compiler compilerNamed(std::string_view name);

} // namespace jitlens::hotspot
