#include "readers/systemds/figure_line.h"

#include "readers/lines/quick_text.h"

#include <jitlens/model/metric_rows.h>

#include <algorithm>
#include <array>

namespace jitlens::systemds {
namespace {

bool isLetter(char c) {
    return static_cast<unsigned char>((c | ' ') - 'a') < 26;
}

bool takeLastWord(std::string_view& text, std::string_view suffix) {
    const bool found = takeSuffix(text, suffix);
    text = trimmed(text);
    return found;
}

/// Spells out the short forms: "ACQr/m" is ACQr and ACQm, "dense mult/conv" is dense mult and dense conv.
std::vector<std::string> fieldNames(std::string_view list) {
    std::vector<std::string> names;
    while (!list.empty()) {
        std::string_view group = trimmed(takeUntil(list, ','));
        const std::string_view first = takeUntil(group, '/');
        names.emplace_back(first);
        while (!group.empty()) {
            const std::string_view name = trimmed(takeUntil(group, '/'));
            const bool replacesLastLetter = name.size() == 1 && name[0] >= 'a' && first.size() > 1;
            const std::size_t shared = replacesLastLetter ? first.size() - 1 : first.rfind(' ') + 1;
            names.push_back(std::string(first.substr(0, shared)).append(name));
        }
    }
    return names;
}

std::vector<std::string> figureNames(std::string_view label, std::size_t count) {
    if (count == 1) {
        return {std::string(label == "Total HOP DAG recompile time" ? metric_names::dagRecompileTime : label)};
    }
    std::vector<std::string> names;
    if (const std::size_t open = label.find('('); open != std::string_view::npos && label.ends_with(')')) {
        names = fieldNames(label.substr(open + 1, label.size() - open - 2));
        label = names.size() == count ? trimmed(label.substr(0, open)) : label;
    } else if (label.ends_with("cache hits")) {
        names = {"hits", "total"};
    }
    const bool named = names.size() == count;
    names.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        names[i] = std::string(label) + " (" + (named ? names[i] : std::to_string(i + 1)) + ")";
    }
    return names;
}

Unit takeUnit(std::string_view label, std::string_view& value) {
    takeLastWord(value, ".");
    if (takeLastWord(value, "sec") || takeLastWord(value, "secs")) {
        return Unit::Seconds;
    }
    if (takeLastWord(value, "Bytes")) {
        return Unit::Bytes;
    }
    if (label.ends_with('%')) {
        return Unit::Percent;
    }
    const bool hasFraction = value.find_first_of(".,") != std::string_view::npos;
    return hasFraction && (contains(label, "time") || contains(label, "Time")) ? Unit::Seconds : Unit::Count;
}

} // namespace

std::optional<LabelledLine> splitLabel(std::string_view line) {
    constexpr std::size_t longestLine = 300;
    line = trimmed(line);
    const std::size_t colon = line.find(':');
    if (line.size() > longestLine || colon == std::string_view::npos || !isLetter(line.front())) {
        return std::nullopt;
    }
    const LabelledLine result{trimmed(line.substr(0, colon)), trimmed(line.substr(colon + 1))};
    // Leaves out "host:8001" and "10:26:58".
    const bool apart = result.value.empty() || isBlank(line[colon + 1]) || result.label.ends_with(')');
    return apart || isKnownLabel(result.label) ? std::optional(result) : std::nullopt;
}

bool isKnownLabel(std::string_view label) {
    constexpr auto starts = std::to_array<std::string_view>({"Total elapsed time",
                                                             "Total compilation time",
                                                             "Total execution time",
                                                             "Total HOP DAG",
                                                             "Total JIT compile",
                                                             "Total JVM GC",
                                                             "Number of compiled",
                                                             "Number of executed",
                                                             "Cache hits",
                                                             "Cache writes",
                                                             "Cache times",
                                                             "HOP DAGs",
                                                             "Functions recompile",
                                                             "CUDA/CuLibraries",
                                                             "LinCache",
                                                             "Codegen ",
                                                             "Spark ctx",
                                                             "Spark trans",
                                                             "ParFor ",
                                                             "Paramserv ",
                                                             "Federated I/O",
                                                             "Federated Execute",
                                                             "Fed Put",
                                                             "TransformEncode "});
    return std::ranges::any_of(starts, [&](std::string_view start) { return label.starts_with(start); });
}

std::vector<Figure> parseFigures(const LabelledLine& line) {
    std::string_view list = line.value;
    const Unit unit = takeUnit(line.label, list);
    std::vector<Figure> figures;
    for (bool more = !list.empty(); more;) {
        more = contains(list, "/");
        const Maybe<double> value = parseReal(trimmed(takeUntil(list, '/')));
        if (!value || *value < 0 || *value > 1e18) {
            return {};
        }
        figures.push_back({.unit = unit, .value = value});
    }
    std::vector<std::string> names = figureNames(line.label, figures.size());
    for (std::size_t i = 0; i < figures.size(); ++i) {
        figures[i].name = std::move(names[i]);
    }
    return figures;
}

} // namespace jitlens::systemds
