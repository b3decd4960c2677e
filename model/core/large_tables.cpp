#include "core/large_tables.h"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace jitlens {

void adviseLargePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    constexpr std::size_t pageBytes = 2U << 20U;
    if (std::align(pageBytes, pageBytes, memory, bytes) != nullptr) {
        madvise(memory, bytes / pageBytes * pageBytes, MADV_HUGEPAGE);
    }
#endif
}

} // namespace jitlens
