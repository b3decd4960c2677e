#pragma once

#include <jitlens/model/units.h>

#include <vector>

namespace jitlens::systemds {

/// "label: value"
struct LabelledLine {
    std::string_view label;
    std::string_view value;
};

std::optional<LabelledLine> splitLabel(std::string_view line);

/// Whether SystemDS is known to print the label. Only such a line can prove that a block goes on.
bool isKnownLabel(std::string_view label);

struct Figure {
    std::string name;
    Unit unit = Unit::Count;
    Maybe<double> value;
    std::string text; ///< in place of a value
};

/// A figure for each number: "Cache writes (WB, FS): 1/2." gives "Cache writes (WB)" and "Cache writes (FS)".
/// None if the value is not a list of numbers.
std::vector<Figure> parseFigures(const LabelledLine& line);

} // namespace jitlens::systemds
