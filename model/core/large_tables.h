#pragma once

#include <cstddef>
#include <vector>

namespace jitlens {

/// Asks for large pages where the system has them: filling a table page by page costs more than parsing its rows.
void adviseLargePages(void* memory, std::size_t bytes);

/// Room for a table that is about to be filled. Growing it step by step would copy it and, for a moment, hold it twice;
/// what is reserved and never written costs nothing. A large page costs its whole size however little of it is used, so
/// only the `likely` rows get those.
template <class Row>
void reserveLargeTable(std::vector<Row>& rows, std::size_t most, std::size_t likely) {
    rows.reserve(most);
    adviseLargePages(rows.data(), likely * sizeof(Row));
}

} // namespace jitlens
