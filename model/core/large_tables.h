#pragma once

#include <cstddef>
#include <vector>

namespace jitlens {

/// Asks for large pages where the system has them: filling a table page by page costs more than parsing its rows.
void adviseLargePages(void* memory, std::size_t bytes);

/// Room for a table that is about to be filled. Growing it step by step would copy it and, for a moment, hold it twice;
/// what is reserved and never written costs nothing.
template <class Row>
void reserveLargeTable(std::vector<Row>& rows, std::size_t count) {
    rows.reserve(count);
    // The count is an estimate from above, and a large page costs its whole size however little of it is used.
    adviseLargePages(rows.data(), rows.capacity() * sizeof(Row) / 3 * 2);
}

} // namespace jitlens
