#pragma once

#include <jitlens/ui/workspace.h>

#include <functional>
#include <stop_token>

namespace jitlens {

/// One line of background work, kept as a member of whatever shows its result. Each start supersedes the one before:
/// that is asked to stop, and its result is dropped. So is the last one when the job is destroyed.
class Job {
public:
    explicit Job(Workspace& workspace) : m_workspace(workspace) {}
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { cancel(); }

    /// Runs `work(std::stop_token)` on a worker, then `done(result)` on the window's thread. The runs that are open
    /// now stay alive until then. An exception from `work` is shown to the user, except Cancelled.
    template <class Work, class Done>
    void start(Work work, Done done) {
        cancel();
        m_stop = {};
        launch(m_workspace, m_stop.get_token(),
               [work = std::move(work), done = std::move(done)](const std::stop_token& stop) -> Delivery {
                   auto result = std::make_shared<decltype(work(stop))>(work(stop));
                   return [result, done] { done(std::move(*result)); };
               });
    }
    void cancel() { m_stop.request_stop(); }

    /// Work that nothing supersedes and that closing the window does not stop. The text that it returns is announced.
    static void runToEnd(Workspace& workspace, std::function<QString()> work);
    /// For a worker: waits while the window's thread does `task`, and throws what that throws.
    static void onWindowThread(Workspace& workspace, const std::function<void()>& task);

private:
    using Delivery = std::function<void()>;
    static void launch(Workspace& owner, const std::stop_token& stop,
                       std::function<Delivery(const std::stop_token&)> work);

    Workspace& m_workspace;
    std::stop_source m_stop;
};

} // namespace jitlens
