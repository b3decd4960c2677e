#include "core/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace jitlens {

void parallelFor(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work) {
    std::vector<std::exception_ptr> errors(count);
    std::atomic<std::size_t> next = 0;
    const auto takeWork = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                work(index);
            } catch (...) {
                errors[index] = std::current_exception();
                next = count;
            }
        }
    };
    {
        const std::size_t wanted =
            std::min<std::size_t>(count, threads > 0 ? threads : std::thread::hardware_concurrency());
        std::vector<std::jthread> others;
        while (others.size() + 1 < wanted) {
            others.emplace_back(takeWork);
        }
        takeWork();
    }
    for (const std::exception_ptr& error : errors) {
        if (error) {
            std::rethrow_exception(error);
        }
    }
}

} // namespace jitlens
