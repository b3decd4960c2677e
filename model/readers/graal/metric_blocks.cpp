#include "readers/graal/metric_blocks.h"

#include "readers/graal/names.h"
#include "readers/input/text.h"

#include <absl/strings/ascii.h>

namespace jitlens::graal {

MetricBlocks::MetricBlocks(Parts& parts, const Format& format, const SourceInfo& source, std::uint64_t offset)
    : m_parts(parts), m_source(source), m_part(&parts.addOrJoinIsolates(format, source, offset)) {}

void MetricBlocks::begin(const BlockHead& head, std::string_view firstMetric) {
    m_offset = head.offset;
    m_method = head.method;
    const Identifier identifier = Identifier::parse(head.identifier);
    const bool stub = !head.identifier.empty() && !identifier.compileId;
    const auto seen = m_seen.find(std::string(head.key));
    m_resumed = seen != m_seen.end() && seen->second.firstMetric != firstMetric;
    if (m_resumed) {
        m_current = seen->second.compilation;
        return;
    }
    if (const CompilationId earlier =
            identifier.compileId ? m_part->builder.findCompilation(*identifier.compileId) : CompilationId()) {
        if (isRetry(earlier, head)) {
            m_part->run().compilations[earlier].retries += 1;
            m_part->diagnose("Graal tried a compilation again; only the metrics of its first attempt are kept");
            m_current = {};
            return;
        }
        startProcess();
    }
    RunBuilder& builder = m_part->builder;
    m_current = m_part->add(stub ? stubCompilation(builder, head.method == "null" ? head.identifier : head.method)
                                 : methodCompilation(addMethod(builder, head.method), identifier));
    if (identifier.compileId) {
        m_numbers[*identifier.compileId] = head.number;
    }
    if (!head.key.empty()) {
        m_seen[std::string(head.key)] = {m_current, std::string(firstMetric)};
    }
}

bool MetricBlocks::isRetry(CompilationId earlier, const BlockHead& head) {
    const Compilation& first = m_part->run().compilations[earlier];
    const auto number = m_numbers.find(*first.compileId);
    // A retry follows at once, so few other compilations can have ended in between.
    constexpr std::size_t mostBetween = 4;
    return number != m_numbers.end() && head.number > number->second &&
           m_part->run().compilations.size() - earlier.index() <= mostBetween &&
           methodKey(m_part->run(), first.method) == SourceName::parse(head.method).key();
}

void MetricBlocks::startProcess() {
    m_part = &m_parts.add(*m_part->format, m_source, m_offset);
    m_part->diagnose("A compile id occurs again, so another process is taken to begin there");
    m_seen.clear();
    m_numbers.clear();
}

MetricId MetricBlocks::add(std::string_view metric, double value, Unit unit) {
    if (!m_current) {
        return {};
    }
    if (m_part->format != &formats::metricsFile && (metric == "CompilationId" || metric == "CompilationIdOSR")) {
        setCompileId(value, metric != "CompilationId");
        return {};
    }
    const MetricId id = m_part->builder.metric(metric, unit);
    add(id, value);
    return id;
}

void MetricBlocks::setCompileId(double value, bool osr) {
    if (value < 0 || value > std::numeric_limits<std::int32_t>::max() ||
        m_part->run().compilations[m_current].compileId) {
        return;
    }
    const auto compileId = static_cast<std::int32_t>(value);
    if (m_numbers.contains(compileId)) {
        moveBlockToNewProcess();
    }
    if (m_numbers.try_emplace(compileId).second) {
        Compilation& compilation = m_part->run().compilations[m_current];
        compilation.compileId = compileId;
        compilation.osr = osr;
    }
}

/// JDK 9 gives the compile id in the middle of a block, so only there does it turn out to be another process's.
void MetricBlocks::moveBlockToNewProcess() {
    Run& old = m_part->run();
    const CompilationId block = m_current;
    if (m_resumed) {
        return;
    }
    startProcess();
    begin({.method = std::string(m_method), .offset = m_offset});
    std::size_t first = old.metricValues.size();
    while (first > 0 && old.metricValues[first - 1].compilation == block) {
        --first;
    }
    for (const MetricValue& row : std::span(old.metricValues).subspan(first)) {
        add(m_part->builder.metric(old.strings[old.metrics[row.metric].name], old.metrics[row.metric].unit),
            *row.value);
    }
    old.metricValues.resize(first);
    old.compilations.pop_back();
}

Unit methodMetricUnit(std::string_view metric, const Format& format) {
    if (!isPaired(metric)) {
        return Unit::Count;
    }
    const bool mem = contains(absl::AsciiStrToLower(std::string(metric)), "mem");
    if (mem && !contains(metric, "PhaseTime_")) {
        return Unit::Bytes;
    }
    return &format == &formats::methodMetricsText && !mem ? Unit::Milliseconds : Unit::Nanoseconds;
}

} // namespace jitlens::graal
