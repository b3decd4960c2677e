#pragma once

#include <jitlens/model/ids.h>
#include <jitlens/model/units.h>

namespace jitlens {

/// A node of the scope tree. A parent comes before its children.
struct Scope {
    ScopeId parent;
    StringId name;
};

/// One name in one unit: values keep the unit that their log gave them.
struct Metric {
    StringId name;
    Unit unit = Unit::Count;
};

/// The values of one compilation are neighbours. Without a compilation, a value covers the whole run; in a scope it is
/// that scope's own share.
struct MetricValue {
    CompilationId compilation;
    ScopeId scope;
    MetricId metric;
    StringId text; ///< in place of a number, for a line that holds none
    Maybe<double> value;
};

/// What a compiler logged inside a scope, in the log's order.
struct ScopeMessage {
    ScopeId scope;
    CompilationId compilation;
    StringId text;
};

/// The metrics that totals and charts are built from.
namespace metric_names {
inline constexpr std::string_view inliningConsidered = "InliningConsidered";
inline constexpr std::string_view inliningRuns = "InliningRuns";
inline constexpr std::string_view inliningPerformed = "InliningPerformed";
inline constexpr std::string_view recompiledPredicates = "HOP DAGs recompiled (PRED)";
inline constexpr std::string_view recompiledBlocks = "HOP DAGs recompiled (SB)";
inline constexpr std::string_view dagRecompileTime = "HOP DAGs recompile time";
inline constexpr std::string_view scriptExecutionTime = "Total execution time";
} // namespace metric_names

} // namespace jitlens
