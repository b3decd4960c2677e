#pragma once

#include "core/run_builder.h"

namespace jitlens {

/// Reads the report of -XX:+CITime. Its tree of times becomes scopes, each with its own share of the time; the other
/// figures become metrics of the run.
class CiTimeParser {
public:
    /// In the report's headings.
    static constexpr std::string_view marker = " compiler times";

    static bool isHeading(std::string_view line);
    bool insideBlock() const { return m_inside; }
    /// Whether a report has been read to its end.
    bool done() const { return m_done; }

    /// True if the line was part of the report.
    bool read(std::string_view line, RunBuilder& builder);

private:
    struct Level {
        std::size_t indent = 0;
        ScopeId scope;
        Id<MetricValue> value;
    };

    bool readFigure(std::string_view line, RunBuilder& builder);
    void addTime(std::string_view label, MaybeMillis time, std::size_t indent, RunBuilder& builder);

    bool m_inside = false;
    bool m_done = false;
    bool m_inTree = false;
    int m_foreignLines = 0;
    std::size_t m_margin = 0; ///< the width of what another program put before each line
    std::string m_heading;    ///< of the figures that are indented below it
    std::vector<Level> m_levels;
};

} // namespace jitlens
