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

constexpr std::string_view taskStart = "<task compile_id=";

/// Searches forwards, which is vectorised, through ever larger stretches at the end.
std::size_t findLastTask(std::string_view text) {
    std::size_t last = std::string_view::npos;
    for (std::size_t end = text.size(), length = 4096; end > 0 && last == std::string_view::npos; length *= 2) {
        const std::size_t begin = end - std::min(end, length);
        const std::string_view stretch = text.substr(0, end + taskStart.size() - 1);
        for (std::size_t at = stretch.find(taskStart, begin); at != std::string_view::npos;
             at = stretch.find(taskStart, at + 1)) {
            last = at;
        }
        end = begin;
    }
    return last;
}

class Pipeline {
public:
    Pipeline(Input& input, const std::function<void(const Block&)>& commit) : m_input(input), m_commit(commit) {}

    void run() {
        // More would only wait for the one that reads and the one that commits.
        constexpr unsigned mostThreads = 8;
        const unsigned asked = m_input.options().threads;
        const std::size_t count =
            asked > 0 ? asked : std::min(static_cast<unsigned>(QThread::idealThreadCount()), mostThreads);
        m_slots.resize(2 * count);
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
            while (Slot* slot = readNext()) {
                slot->block.worker = worker;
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

    Slot* readNext() {
        const std::lock_guard reading(m_inputMutex);
        {
            std::unique_lock lock(m_stateMutex);
            m_slotFreed.wait(lock, [this] { return m_failure || m_ended || m_read < m_committed + m_slots.size(); });
            if (m_failure || m_ended) {
                return nullptr;
            }
        }
        Slot& slot = m_slots[m_read++ % m_slots.size()];
        fill(slot.block.text);
        return &slot;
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
        for (Slot* next = nullptr; (next = &m_slots[m_committed % m_slots.size()])->parsed;) {
            lock.unlock();
            m_commit(next->block);
            lock.lock();
            next->parsed = false;
            ++m_committed;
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
    std::size_t m_read = 0;
    bool m_ended = false;

    std::mutex m_stateMutex;
    std::condition_variable m_slotFreed;
    std::size_t m_committed = 0;
    bool m_committing = false;
    std::exception_ptr m_failure;
};

} // namespace

std::size_t safeCut(std::string_view text) {
    const std::size_t task = findLastTask(text);
    const std::size_t lineEnd = text.rfind('\n') + 1;
    if (task == std::string_view::npos) {
        return lineEnd;
    }
    return contains(text.substr(0, lineEnd).substr(std::min(task, lineEnd)), "</task>") ? lineEnd : task;
}

void parseBlocks(Input& input, const std::function<void(const Block&)>& commit) {
    Pipeline(input, commit).run();
}

} // namespace jitlens::hotspot
