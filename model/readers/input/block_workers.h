#pragma once

#include "readers/input/input.h"

#include <QThread>

#include <algorithm>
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
    /// More would only wait for the one that reads and the one that commits.
    static constexpr unsigned mostWorkers = 8;

    struct Steps {
        std::function<bool(Block&)> read; ///< one at a time; false past the end. The block may be a used one
        std::function<void(Block&, std::size_t worker)> prepare; ///< on several threads at once
        std::function<void(Block&)> commit;                      ///< in order
    };

    /// Throws what a step threw, after committing the blocks before its own.
    static void run(const Input& input, Steps steps) {
        const unsigned asked = input.options().threads;
        const unsigned count =
            std::min(asked > 0 ? asked : static_cast<unsigned>(QThread::idealThreadCount()), mostWorkers);
        BlockWorkers workers(std::move(steps), input.head().size() < Input::headBytes ? 1 : count);
        std::vector<std::jthread> others;
        for (std::size_t worker = 1; worker < workers.m_workers; ++worker) {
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

    BlockWorkers(Steps steps, std::size_t workers) : m_steps(std::move(steps)), m_workers(workers) {}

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

    bool mayRead() const { return !m_reading && !m_ended && m_underWay.size() <= 2 * m_workers; }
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
            m_free.push_back(&next);
            m_changed.notify_all();
        }
    }

    /// The one that this worker used last, if it is free, as that is still in its core's cache.
    Slot* takeSlot(std::size_t worker) {
        if (m_free.empty()) {
            return &m_slots.emplace_back();
        }
        const auto own = std::find_if(m_free.rbegin(), m_free.rend() - 1,
                                      [worker](const Slot* each) { return each->worker == worker; });
        Slot* slot = *own;
        m_free.erase(own.base() - 1);
        return slot;
    }

    void readAndPrepare(std::size_t worker, Lock& lock) {
        Slot& slot = *m_underWay.emplace_back(takeSlot(worker));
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
        attempt(slot, [&](Block& block) { m_steps.prepare(block, worker); });
        lock.lock();
        slot.prepared = true;
        m_changed.notify_all();
    }

    Steps m_steps;
    std::size_t m_workers;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::deque<Slot> m_slots;
    std::deque<Slot*> m_underWay; ///< in the input's order
    std::vector<Slot*> m_free;
    bool m_reading = false;
    bool m_ended = false;
};

} // namespace jitlens
