#include "readers/hotspot/block_pipeline.h"

#include "readers/hotspot/task_parser.h"
#include "readers/limits.h"

#include <absl/strings/str_format.h>

#include <QThread>

#include <condition_variable>
#include <deque>
#include <thread>

namespace jitlens::hotspot {
namespace {

class Pipeline {
public:
    Pipeline(Input& input, const std::function<void(const Block&)>& commit) : m_input(input), m_commit(commit) {}

    void run() {
        // More would only wait for the one that reads and the one that commits.
        constexpr unsigned mostThreads = 8;
        const unsigned asked = m_input.options().threads;
        const std::size_t count =
            asked > 0 ? asked : std::min(static_cast<unsigned>(QThread::idealThreadCount()), mostThreads);
        m_parsers.resize(count);
        {
            std::vector<std::jthread> threads;
            for (std::size_t worker = 1; worker < count && m_input.head().size() == Input::headBytes; ++worker) {
                threads.emplace_back([this, worker] { work(worker); });
            }
            work(0);
        }
        if (m_failure) {
            std::rethrow_exception(m_failure);
        }
    }

private:
    struct Slot {
        Block block;
        bool parsed = false;
    };

    void work(std::size_t worker) {
        try {
            while (Slot* slot = readNext(worker)) {
                try {
                    m_parsers[worker].parse(slot->block);
                } catch (const PastLimit& limit) {
                    m_input.refuse(limit.what());
                }
                commitReady(*slot);
            }
        } catch (...) {
            const std::lock_guard lock(m_stateMutex);
            m_failure = m_failure ? m_failure : std::current_exception();
            m_slotFreed.notify_all();
        }
    }

    Slot* readNext(std::size_t worker) {
        const std::lock_guard reading(m_inputMutex);
        Slot* slot = m_ended ? nullptr : takeSlot(worker);
        if (slot != nullptr) {
            fill(slot->block.text);
        }
        return slot;
    }

    /// The one that this worker used last, if it is free, as that is still in its core's cache.
    Slot* takeSlot(std::size_t worker) {
        std::unique_lock lock(m_stateMutex);
        m_slotFreed.wait(lock, [this] { return m_failure || m_underWay.size() < 2 * m_parsers.size() + 1; });
        if (m_failure) {
            return nullptr;
        }
        if (m_free.empty()) {
            m_free.push_back(&m_slots.emplace_back());
        }
        const auto own = std::find_if(m_free.rbegin(), m_free.rend() - 1,
                                      [worker](const Slot* each) { return each->block.worker == worker; });
        m_underWay.push_back(*own);
        m_free.erase(own.base() - 1);
        m_underWay.back()->block.worker = worker;
        return m_underWay.back();
    }

    void fill(BlockText& block) {
        block.truncate(0);
        std::size_t wanted = std::max<std::size_t>(m_input.options().blockBytes, 1);
        std::ranges::copy(m_rest, block.extend(m_rest.size()).begin());
        for (;; wanted = std::max(wanted, block.text().size() / 2)) {
            const std::size_t before = block.text().size();
            const std::size_t count = m_input.read(block.extend(wanted));
            block.truncate(before + count);
            m_ended = count < wanted;
            const std::size_t cut = m_ended ? before + count : safeCut(block.text());
            if (cut > 0 || m_ended) {
                m_rest = block.text().substr(cut);
                block.truncate(cut);
                return;
            }
            requireWithinLimits(block.text());
        }
    }

    void requireWithinLimits(std::string_view uncut) const {
        if (uncut.size() > limits::lineBytes && !contains(uncut.substr(uncut.size() - limits::lineBytes), "\n")) {
            m_input.refuse(
                absl::StrFormat("a line is longer than %d MiB, which is the limit", limits::lineBytes >> 20U));
        }
        if (uncut.size() > limits::recordBytes) {
            m_input.refuse(absl::StrFormat("one compilation is longer than %d MiB, which is the limit",
                                           limits::recordBytes >> 20U));
        }
    }

    /// Whoever finds the next block parsed commits it, so that no thread waits for its turn.
    void commitReady(Slot& parsed) {
        std::unique_lock lock(m_stateMutex);
        parsed.parsed = true;
        if (std::exchange(m_committing, true)) {
            return;
        }
        while (!m_underWay.empty() && m_underWay.front()->parsed) {
            Slot* next = m_underWay.front();
            lock.unlock();
            m_commit(next->block);
            lock.lock();
            next->parsed = false;
            m_underWay.pop_front();
            m_free.push_back(next);
            m_slotFreed.notify_all();
        }
        m_committing = false;
    }

    Input& m_input;
    const std::function<void(const Block&)>& m_commit;
    std::deque<TaskParser> m_parsers;
    std::deque<Slot> m_slots;

    std::mutex m_inputMutex;
    std::string m_rest;
    bool m_ended = false;

    std::mutex m_stateMutex;
    std::condition_variable m_slotFreed;
    std::deque<Slot*> m_underWay; ///< in the log's order
    std::vector<Slot*> m_free;    ///< the last used last
    bool m_committing = false;
    std::exception_ptr m_failure;
};

} // namespace

void parseBlocks(Input& input, const std::function<void(const Block&)>& commit) {
    Pipeline(input, commit).run();
}

} // namespace jitlens::hotspot
