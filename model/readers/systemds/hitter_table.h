#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace jitlens::systemds {

/// Reads the lines under "Heavy hitter instructions".
class HitterTable {
public:
    struct Row {
        std::string name;
        double seconds = 0;
        std::int64_t count = 0;
    };

    enum class Outcome : std::uint8_t { Taken, Damaged, Foreign };

    /// `cut`: the line may have lost its end.
    Outcome read(std::string_view line, bool cut);
    const std::vector<Row>& rows() const { return m_rows; }

private:
    Outcome readRow(std::string_view line, std::string_view fields, bool cut);
    bool readRestOfName(std::string_view line);

    std::vector<Row> m_rows;
    std::int64_t m_rank = 0;
    std::size_t m_nameColumn = 0;
    std::size_t m_countEnd = 0;    ///< the column at which the counts are aligned
    std::size_t m_pieceLength = 0; ///< of the name on the line before; 0 if no more of it can follow
};

} // namespace jitlens::systemds
