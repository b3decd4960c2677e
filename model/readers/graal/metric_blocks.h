#pragma once

#include "readers/graal/parts.h"

namespace jitlens::graal {

struct BlockHead {
    std::string_view method;
    std::string_view identifier; ///< empty in JDK 9, where the compile id is one of the values
    MaybeLong number;            ///< counts the compilations of one method
    std::string_view key;        ///< the same for all rows of one block; empty where they cannot lie apart
    std::uint64_t offset = 0;
};

/// Collects the metrics of one file that come as a block for each compilation. A compile id that occurs again starts
/// the part of another process.
class MetricBlocks {
public:
    MetricBlocks(Parts& parts, const Format& format, const SourceInfo& source, std::uint64_t offset);

    Part& part() { return *m_part; }

    /// `firstMetric` tells a block that goes on, as in a sorted sheet, from one that is written again.
    void begin(const BlockHead& head, std::string_view firstMetric = {});
    /// Gives the metric for the other `add`, or none if the value was not kept as one.
    MetricId add(std::string_view metric, double value, Unit unit);
    void add(MetricId metric, double value) {
        MetricValue& row = m_part->run().metricValues.emplace_back();
        row.compilation = m_current;
        row.metric = metric;
        row.value = value;
    }

private:
    struct Seen {
        CompilationId compilation;
        std::string firstMetric;
    };

    void startProcess();
    bool isRetry(CompilationId earlier, const BlockHead& head);
    void setCompileId(double value, bool osr);
    void moveBlockToNewProcess();

    Parts& m_parts;
    const SourceInfo& m_source;
    Part* m_part;
    CompilationId m_current;
    bool m_resumed = false; ///< the current block has rows further up
    std::string m_method;
    std::uint64_t m_offset = 0;
    absl::flat_hash_map<std::string, Seen> m_seen;
    absl::flat_hash_map<std::int32_t, MaybeLong> m_numbers; ///< by compile id
};

/// JDK 9 prints no units, so they follow from the name. Its text form has timers in ms, unless "mem" is in the name.
Unit methodMetricUnit(std::string_view metric, const Format& format);

} // namespace jitlens::graal
