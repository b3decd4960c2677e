#pragma once

#include "readers/reader.h"
#include "readers/systemds/figure_line.h"
#include "readers/systemds/hitter_table.h"

namespace jitlens::systemds {

/// The figures of the script, or those that it gathered from its federated workers.
struct Section {
    std::vector<std::string> labels;
    std::vector<Figure> figures;
    std::optional<HitterTable> hitters;

    bool has(std::string_view labelStart) const;
};

/// What one run printed.
struct StatsBlock {
    std::uint64_t offset = 0;
    bool hasHeading = false;
    MaybeLong processId;
    Section script;
    std::optional<Section> workers;
    std::vector<std::pair<std::string_view, std::int64_t>> problems; ///< a literal and its line

    Section& lastSection() { return workers ? *workers : script; }
    /// Other programs print a "Total execution time" too.
    bool isSystemDs() const;
};

RunPart makeRunPart(const StatsBlock& block, const SourceInfo& file);

} // namespace jitlens::systemds
