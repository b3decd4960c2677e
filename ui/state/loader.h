#pragma once

#include <jitlens/ui/job.h>

#include <deque>

namespace jitlens {

/// Loads one batch of inputs after another, so that runs are listed in the order in which they were asked for.
class Workspace::Loader {
public:
    struct Batch {
        std::vector<std::filesystem::path> inputs;
        RunGroup group = RunGroup::None;
    };

    explicit Loader(Workspace& workspace) : m_workspace(workspace), m_job(workspace) {}

    void add(Batch batch);
    void cancel();

private:
    struct Result {
        std::vector<LabelledRun> runs;
        std::vector<std::filesystem::path> opened;
        std::vector<std::string> errors;
    };

    void startNext();
    Result load(const Batch& batch, const std::stop_token& stop);
    void finish(Result result);

    Workspace& m_workspace;
    std::deque<Batch> m_batches; ///< the first is being loaded
    Job m_job;
};

} // namespace jitlens
