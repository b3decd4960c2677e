#pragma once

#include "readers/graal/csv.h"

namespace jitlens::graal {

/// None of Graal's four CSV formats has a header, so each is known by the shape of its rows.
enum class CsvShape : std::uint8_t {
    None,
    MetricsFile,   ///< method;hash;number;identifier;metric;value;unit
    MethodMetrics, ///< method;hash;index;scope id;metric;value
    DebugValues,   ///< scope;metric;value;unit
    Aggregated,    ///< metric;value;unit
};

CsvShape shapeOf(const CsvRow& row);

struct CsvLayout {
    CsvShape shape = CsvShape::None;
    char separator = ';';
};

/// From the start of a file, which may have a title or a header above its rows. None if it is not Graal's.
std::optional<CsvLayout> detectCsvLayout(std::string_view head);

} // namespace jitlens::graal
