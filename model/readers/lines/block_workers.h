#pragma once

#include "readers/input/input.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace jitlens {

/// Takes an input through three steps, a block at a time. Each worker reads a block and prepares it. Only the calling
/// thread commits, so what that builds stays in one core's cache; it works on a block when none is ready.
template <class Block>
class BlockWorkers {
public:
    struct Steps {
        std::function<bool(Block&)> read;    ///< one at a time; false past the end. The block may be a used one
        std::function<void(Block&)> prepare; ///< on several threads at once
        std::function<void(Block&)> commit;  ///< in order
    };

    /// Throws what a step threw, after committing the blocks before its own.
    static void run(const Input& input, Steps steps) {
        // More would only wait for the one that reads and the one that commits.
        constexpr unsigned mostThreads = 4;
        const unsigned asked = input.options().threads;
        const unsigned count = asked > 0 ? asked : std::clamp(std::thread::hardware_concurrency(), 1U, mostThreads);
        BlockWorkers workers(std::move(steps), input.head().size() < Input::headBytes ? 1 : count);
        std::vector<std::jthread> others;
        for (std::size_t worker = 1; worker < workers.m_free.size(); ++worker) {
            others.emplace_back([&workers, worker](const std::stop_token& stop) { workers.help(worker, stop); });
        }
        workers.commitAll();
    }

private:
    struct Slot {
        Block block;
        std::size_t worker = 0;
        bool filled = true; ///< false past the end
        bool prepared = false;
        std::exception_ptr failure;
    };

    BlockWorkers(Steps steps, std::size_t workers) : m_steps(std::move(steps)), m_free(workers) {}

    template <class Step>
    static void attempt(Slot& slot, const Step& step) {
        try {
            if (slot.filled && !slot.failure) {
                step(slot.block);
            }
        } catch (...) {
            slot.failure = std::current_exception();
        }
    }

    using Lock = std::unique_lock<std::mutex>;

    bool mayRead() const { return !m_reading && !m_ended && m_underWay.size() <= 3 * m_free.size(); }
    bool nextIsPrepared() const { return !m_underWay.empty() && m_underWay.front()->prepared; }

    void help(std::size_t worker, const std::stop_token& stop) {
        Lock lock(m_mutex);
        while (m_changed.wait(lock, stop, [this] { return mayRead(); }) && !stop.stop_requested()) {
            readAndPrepare(worker, lock);
        }
    }

    void commitAll() {
        Lock lock(m_mutex);
        while (!m_ended || !m_underWay.empty()) {
            m_changed.wait(lock, [this] { return nextIsPrepared() || mayRead(); });
            if (!nextIsPrepared()) {
                readAndPrepare(0, lock);
                continue;
            }
            Slot& next = *m_underWay.front();
            lock.unlock();
            attempt(next, m_steps.commit);
            if (next.failure) {
                std::rethrow_exception(next.failure);
            }
            lock.lock();
            m_underWay.pop_front();
            m_free[next.worker].push_back(&next);
            m_changed.notify_all();
        }
    }

    void readAndPrepare(std::size_t worker, Lock& lock) {
        // The slot that this worker used last is still in its core's cache.
        std::vector<Slot*>& free = m_free[worker];
        if (free.empty()) {
            free.push_back(&m_slots.emplace_back());
        }
        Slot& slot = *m_underWay.emplace_back(free.back());
        free.pop_back();
        slot.worker = worker;
        slot.prepared = false;
        m_reading = true;
        lock.unlock();
        attempt(slot, [&](Block& block) { slot.filled = m_steps.read(block); });
        lock.lock();
        m_reading = false;
        m_ended = !slot.filled || slot.failure;
        m_changed.notify_all();
        lock.unlock();
        attempt(slot, m_steps.prepare);
        lock.lock();
        slot.prepared = true;
        m_changed.notify_all();
    }

    Steps m_steps;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::deque<Slot> m_slots;
    std::deque<Slot*> m_underWay;           ///< in the input's order
    std::vector<std::vector<Slot*>> m_free; ///< for each worker
    bool m_reading = false;
    bool m_ended = false;
};

} // namespace jitlens
