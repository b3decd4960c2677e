#pragma once

#include "core/parallel.h"
#include "readers/input/input.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace jitlens {

/// Takes an input through three steps, a block at a time. Each worker reads a block and prepares it, and whoever finds
/// the next block prepared commits it, so that no thread waits for its turn.
template <class Block>
class BlockWorkers {
public:
    struct Steps {
        std::function<bool(Block&)> read;    ///< one at a time; false past the end. The block may be a used one
        std::function<void(Block&)> prepare; ///< on several threads at once
        std::function<void(Block&)> commit;  ///< one at a time and in order, on any of those threads
    };

    /// Throws what a step threw, after committing the blocks before its own.
    static void run(const Input& input, Steps steps) {
        // More would only wait for the one that reads and the one that commits.
        constexpr unsigned mostThreads = 4;
        const unsigned asked = input.options().threads;
        const unsigned count = asked > 0 ? asked : std::clamp(std::thread::hardware_concurrency(), 1U, mostThreads);
        BlockWorkers workers(std::move(steps), input.head().size() < Input::headBytes ? 1 : count);
        parallelFor(workers.m_free.size(), count, [&workers](std::size_t worker) { workers.work(worker); });
        if (workers.m_failure) {
            std::rethrow_exception(workers.m_failure);
        }
    }

private:
    struct Slot {
        Block block;
        std::size_t worker = 0;
        bool filled = false;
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

    void work(std::size_t worker) {
        while (Slot* slot = readNext(worker)) {
            attempt(*slot, m_steps.prepare);
            commitReady(*slot);
        }
    }

    Slot* readNext(std::size_t worker) {
        const std::lock_guard reading(m_inputMutex);
        Slot* slot = m_ended ? nullptr : takeSlot(worker);
        if (slot != nullptr) {
            slot->filled = true;
            attempt(*slot, [&](Block& block) { slot->filled = m_steps.read(block); });
            m_ended = !slot->filled || slot->failure;
        }
        return slot;
    }

    /// The one that this worker used last, if it is free, as that is still in its core's cache.
    Slot* takeSlot(std::size_t worker) {
        std::unique_lock lock(m_stateMutex);
        m_slotFreed.wait(lock, [this] { return m_failure || m_underWay.size() <= 2 * m_free.size(); });
        if (m_failure) {
            return nullptr;
        }
        std::vector<Slot*>& free = m_free[worker];
        if (free.empty()) {
            free.push_back(&m_slots.emplace_back());
            free.back()->worker = worker;
        }
        m_underWay.push_back(free.back());
        free.pop_back();
        return m_underWay.back();
    }

    void commitReady(Slot& prepared) {
        std::unique_lock lock(m_stateMutex);
        prepared.prepared = true;
        if (std::exchange(m_committing, true)) {
            return;
        }
        while (!m_failure && !m_underWay.empty() && m_underWay.front()->prepared) {
            Slot& next = *m_underWay.front();
            lock.unlock();
            attempt(next, m_steps.commit);
            lock.lock();
            m_failure = next.failure;
            next.prepared = false;
            m_underWay.pop_front();
            m_free[next.worker].push_back(&next);
            m_slotFreed.notify_all();
        }
        m_committing = false;
    }

    Steps m_steps;
    std::mutex m_inputMutex;
    bool m_ended = false;

    std::mutex m_stateMutex;
    std::condition_variable m_slotFreed;
    std::deque<Slot> m_slots;
    std::deque<Slot*> m_underWay;           ///< in the input's order
    std::vector<std::vector<Slot*>> m_free; ///< for each worker
    bool m_committing = false;
    std::exception_ptr m_failure;
};

} // namespace jitlens
