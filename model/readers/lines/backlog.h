#pragma once

#include <functional>
#include <mutex>
#include <utility>
#include <vector>

namespace jitlens {

/// Jobs that a reader leaves to the threads that prepare its lines. They run in order, one at a time.
class Backlog {
public:
    void add(std::function<void()> job) {
        const std::lock_guard lock(m_listMutex);
        m_jobs.push_back(std::move(job));
    }

    /// Runs the jobs so far, unless another thread is running some.
    void work() {
        const std::unique_lock working(m_workMutex, std::try_to_lock);
        if (working) {
            runJobs();
        }
    }

    void finish() {
        const std::lock_guard working(m_workMutex);
        runJobs();
    }

private:
    void runJobs() {
        std::unique_lock lock(m_listMutex);
        const auto jobs = std::exchange(m_jobs, {});
        lock.unlock();
        for (const auto& job : jobs) {
            job();
        }
    }

    std::mutex m_workMutex;
    std::mutex m_listMutex;
    std::vector<std::function<void()>> m_jobs;
};

} // namespace jitlens
