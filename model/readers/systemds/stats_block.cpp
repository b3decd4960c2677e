#include "readers/systemds/stats_block.h"

#include <jitlens/model/heavy_hitters.h>

#include <algorithm>

namespace jitlens::systemds {
namespace {

constexpr std::string_view statsFormat = "SystemDS statistics";

void addSection(const Section& section, ScopeId scope, RunBuilder& builder) {
    const auto add = [&](ScopeId in, std::string_view name, Unit unit, Maybe<double> value,
                         std::string_view text = {}) {
        builder.run().metricValues.push_back(
            {.scope = in, .metric = builder.metric(name, unit), .text = builder.string(text), .value = value});
    };
    // The workers repeat the script's labels. Under names of their own they stay out of its totals.
    const std::string prefix = scope ? "Workers: " : "";
    for (const Figure& figure : section.figures) {
        add(scope, prefix + figure.name, figure.unit, figure.value, figure.text);
    }
    // These two lines are left out when the count is 0.
    if (section.has("HOP DAGs") && section.has("Total JIT") && !section.has("Functions recompile")) {
        add(scope, prefix + "Functions recompiled", Unit::Count, 0.0);
        add(scope, prefix + "Functions recompile time", Unit::Seconds, 0.0);
    }
    if (!section.hitters) {
        return;
    }
    for (const HitterTable::Row& row : section.hitters->rows()) {
        const ScopeId instruction = builder.scope(builder.scope(scope, heavy_hitter_names::scope), row.name);
        add(instruction, prefix + std::string(heavy_hitter_names::time), Unit::Seconds, row.seconds);
        add(instruction, prefix + std::string(heavy_hitter_names::count), Unit::Count, static_cast<double>(row.count));
    }
}

} // namespace

bool Section::has(std::string_view labelStart) const {
    return std::ranges::any_of(labels, [&](const std::string& label) { return label.starts_with(labelStart); });
}

bool StatsBlock::isSystemDs() const {
    return hasHeading || script.has("HOP DAGs") || script.has("Cache hits (Mem") ||
           (script.hitters && !script.hitters->rows().empty());
}

RunPart makeRunPart(const StatsBlock& block, const SourceInfo& file) {
    RunBuilder builder;
    const SourceId source = builder.source(file, statsFormat);
    builder.run().vm.processId = block.processId;
    addSection(block.script, {}, builder);
    if (block.workers) {
        addSection(*block.workers, builder.scope({}, "Federated workers"), builder);
    }
    for (const auto& [message, line] : block.problems) {
        builder.diagnose(source, message, line);
    }
    if (!block.script.has("HOP DAGs")) {
        builder.diagnose(source, "No recompilation statistics: SystemDS prints them when it is run with this option",
                         {}, systemDsFlags);
    } else if (block.hasHeading && !block.script.hitters) {
        builder.diagnose(source, "The statistics end before the heavy hitters");
    }
    return {.run = builder.take(), .kind = std::string(statsFormat), .offset = block.offset};
}

} // namespace jitlens::systemds
