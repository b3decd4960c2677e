#include "readers/graal/parts.h"

#include "readers/graal/metric_facts.h"
#include "readers/graal/names.h"
#include "readers/input/text.h"
#include "readers/lines/run_limit.h"

#include <absl/strings/str_format.h>

#include <algorithm>

namespace jitlens::graal {
namespace {

/// "aggregated.csv" for "aggregated@2.csv"; empty if the name has no isolate number.
std::string withoutIsolate(std::string_view name) {
    const std::size_t at = name.rfind('@');
    std::string_view rest = name.substr(at + 1);
    if (at == std::string_view::npos || !takeInteger<std::int64_t>(rest)) {
        return {};
    }
    return std::string(name.substr(0, at)).append(rest);
}

bool holdsBlocks(const Part& part) {
    return part.format == &formats::metricsFile || part.format == &formats::methodMetricsCsv ||
           part.format == &formats::methodMetricsText;
}

void diagnoseMissingMetrics(Part& part) {
    const bool jdk9Methods = part.format == &formats::methodMetricsCsv || part.format == &formats::methodMetricsText;
    if (!part.run().metricValues.empty()) {
        return;
    }
    if (jdk9Methods) {
        part.diagnose("The method metrics hold no counters or timers", {},
                      "-Dgraal.Count= -Dgraal.Time= "
                      "-Dgraal.GlobalMetricsInterceptedByMethodMetrics=Timers,Counters,MemUseTrackers");
    } else if (part.format == &formats::debugValues) {
        part.diagnose("The DebugValues hold no counters or timers", {},
                      "-Dgraal.Count=* -Dgraal.Time=* -Dgraal.DebugValueSummary=Complete");
    } else if (holdsBlocks(part) || part.format->kind == formats::aggregatedCsv.kind) {
        part.diagnose("Graal's metrics hold no counters or timers", {}, metricFlags);
    }
}

} // namespace

CompilationId Part::add(const Compilation& compilation) {
    if (compilation.began()) {
        builder.setRecorded({Recorded::Compilations});
    }
    if (!compilation.compileId) {
        return run().compilations.add(compilation);
    }
    const CompilationId id = builder.compilation(*compilation.compileId);
    run().compilations[id] = compilation;
    return id;
}

void Part::addTotal(ScopeId scope, std::string_view metric, double value, Unit unit) {
    const MetricId id = builder.metric(metric, unit);
    auto& row = totals[{scope, id}];
    if (!row) {
        row = run().metricValues.add({.scope = scope, .metric = id});
    }
    run().metricValues[row].value += value;
}

ScopeId Part::scopeAt(std::string_view path) {
    ScopeId scope;
    for (std::size_t depth = 1; !path.empty(); ++depth) {
        checkDepth(depth);
        scope = builder.scope(scope, takeUntil(path, '.'));
    }
    return scope;
}

void Part::checkDepth(std::size_t depth) {
    if (depth > limits::nestingDepth) {
        throw Error(absl::StrFormat("%s: nested deeper than the limit of %d levels",
                                    run().strings[run().sources[source].name], limits::nestingDepth));
    }
}

Part& Parts::add(const Format& format, const SourceInfo& source, std::uint64_t offset) {
    requireRoomForRun(m_partsOfKind[format.kind]++, source);
    Part& part = m_parts.emplace_back();
    part.format = &format;
    part.offset = offset;
    part.readFrom(source);
    return part;
}

Part& Parts::addOrJoinIsolates(const Format& format, const SourceInfo& source, std::uint64_t offset) {
    const std::string name = withoutIsolate(source.name);
    if (name.empty()) {
        return add(format, source, offset);
    }
    Part*& part = m_isolates[{&format, name}];
    if (part == nullptr) {
        part = &add(format, source, offset);
    }
    part->readFrom(source);
    return *part;
}

Part& Parts::without(MaybeInt compileId, const Format& format, const SourceInfo& source, std::string_view process) {
    Series& series = m_series[{&format, std::string(process)}];
    const std::size_t index = compileId ? series.timesSeen[*compileId]++ : 0;
    if (index == series.parts.size()) {
        series.parts.push_back(&add(format, source));
    }
    Part& part = *series.parts[index];
    part.readFrom(source);
    if (index > 0) {
        part.diagnose(
            "A compile id occurs again, so the folder holds several processes; which file is whose is a guess");
    }
    return part;
}

std::vector<RunPart> Parts::finish() {
    std::vector<const Run*> timed;
    for (Part& part : m_parts) {
        diagnoseMissingMetrics(part);
        if (holdsBlocks(part)) {
            deriveFromMetrics(part.builder);
        }
        if (part.format == &formats::metricsFile || part.format == &formats::methodMetricsCsv) {
            timed.push_back(&part.run());
        }
    }
    for (Part& part : m_parts) {
        // With the metrics of several processes at hand, nothing says which of them the graphs belong to.
        if (part.format == &formats::graphs && timed.size() == 1) {
            addPhaseTimes(part.run(), *timed.front());
        }
    }
    std::vector<RunPart> result;
    result.reserve(m_parts.size());
    for (Part& part : m_parts) {
        result.push_back({.run = part.builder.take(),
                          .kind = std::string(part.format->kind),
                          .detail = part.format->detail,
                          .offset = part.offset,
                          .joinsParentFolder = part.format->manyFiles});
    }
    *this = {};
    return result;
}

} // namespace jitlens::graal
