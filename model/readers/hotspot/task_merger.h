#pragma once

#include "readers/hotspot/block.h"
#include "readers/hotspot/process_log.h"

namespace jitlens::hotspot {

/// Moves parsed tasks into their process's run. It gives out the run's ids as the tasks come, in the log's order, so
/// they do not depend on which worker parsed what.
class TaskMerger {
public:
    /// Learns the names that the block's worker met in it. Called for every block, before its tasks are merged.
    void beginBlock(const Block& block);

    /// The compiler thread that a task ran on.
    struct Thread {
        StringId name;
        Compiler compiler = Compiler::Unknown;
    };

    /// False if the process's log has another method under the task's compile id.
    bool merge(const ParsedTask& task, ProcessLog& log, const Thread& thread, const SourceSpan& span);

private:
    struct KnownMethod {
        MethodId id;
        bool sized = false; ///< the run has its size, which spares a look there for each of its calls
    };

    struct WorkerNames {
        std::vector<std::string_view> strings;
        std::vector<MethodText> methods;
        std::vector<StringId> stringIds;
        std::vector<KnownMethod> methodIds;
    };

    StringId inRun(StringId id);
    MethodId inRun(MethodId id);
    MethodId addMethod(MethodId id);
    void mergeRows(const ParsedTask& task, CompilationId id);

    std::vector<WorkerNames> m_workers;
    WorkerNames* m_names = nullptr;
    const Block* m_block = nullptr;
    ProcessLog* m_log = nullptr;
};

} // namespace jitlens::hotspot
