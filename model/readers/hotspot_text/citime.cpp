#include "readers/hotspot_text/citime.h"

#include "readers/input/text.h"
#include "readers/limits.h"

namespace jitlens {
namespace {

constexpr std::string_view timeMetric = "Compiler time";
constexpr int foreignLinesInTimes = 20;

/// "0.018 s", "3757 bytes", "61 methods". None for other units, such as those of speeds.
std::optional<std::pair<double, Unit>> takeFigure(std::string_view& text) {
    text = trimmedFront(text);
    const Maybe<double> value = takeReal(text);
    std::string_view unit = takeWord(text);
    unit = unit.substr(0, unit.find_first_of(",)}"));
    constexpr double largest = 1e18;
    if (!value || std::abs(*value) > largest) {
        return std::nullopt;
    }
    if (unit == "s") {
        return std::pair(std::round(*value * 1e6) / 1e3, Unit::Milliseconds);
    }
    if (unit == "bytes" || unit == "methods" || unit == "nodes") {
        return std::pair(*value, unit == "bytes" ? Unit::Bytes : unit == "nodes" ? Unit::Nodes : Unit::Count);
    }
    return std::nullopt;
}

void addRunMetric(const std::string& name, const std::pair<double, Unit>& figure, RunBuilder& builder) {
    const MetricId metric = builder.metric(name, figure.second);
    builder.run().metricValues.add({.metric = metric, .value = figure.first});
}

// "C1 {speed: 224076.660 bytes/s; standard:  0.018 s, 3757 bytes, 61 methods; osr: ...; nmethods_size: 92600 bytes}"
void readCompilerLine(std::string_view text, RunBuilder& builder) {
    const std::string compiler(trimmed(takeUntil(text, '{')));
    while (!text.empty()) {
        std::string_view figures = takeUntil(text, ';');
        const std::string name = compiler + ' ' + std::string(trimmed(takeUntil(figures, ':')));
        const bool several = contains(figures, "methods");
        while (const auto figure = takeFigure(figures)) {
            const Unit unit = figure->second;
            const char* const kind = unit == Unit::Bytes ? " bytecodes" : unit == Unit::Count ? " methods" : " time";
            addRunMetric(several ? name + kind : name, *figure, builder);
        }
    }
}

} // namespace

bool CiTimeParser::isHeading(std::string_view line) {
    return contains(line, "Individual compiler times") || contains(line, "Accumulated compiler times");
}

bool CiTimeParser::read(std::string_view line, RunBuilder& builder) {
    if (isHeading(line)) {
        m_inside = true;
        m_foreignLines = 0;
        m_margin = std::min(line.find("Individual compiler"), line.find("Accumulated compiler"));
        return true;
    }
    line.remove_prefix(std::min(m_margin, line.size()));
    const std::string_view text = trimmed(line);
    if (!m_inside || text.empty()) {
        return false;
    }
    bool known = true;
    if (contains(text, " {speed: ")) {
        readCompilerLine(text, builder);
    } else if (text == "Detailed C1 Timings") { // JDK 8 gives no sum
        m_inTree = true;
        addTime("C1", {}, line.find('D'), builder);
    } else if (!text.starts_with("---") && !text.starts_with("Individual ")) {
        known = readFigure(line, builder);
    }
    m_foreignLines = known ? 0 : m_foreignLines + 1;
    m_done = text.starts_with("nmethod total size") || m_foreignLines > foreignLinesInTimes;
    m_inside = !m_done;
    return known;
}

bool CiTimeParser::readFigure(std::string_view line, RunBuilder& builder) {
    std::string_view text = trimmedFront(line);
    // A time in brackets is also counted in other lines.
    const bool overlaps = takePrefix(text, "(");
    const std::size_t indent = line.size() - text.size();
    std::string_view label = trimmed(takeUntil(text, ':'));
    const auto figure = takeFigure(text);
    if (!figure || label.empty() || (indent == 0 && !label.starts_with("Total "))) {
        return false;
    }
    constexpr std::string_view rootSuffix = " Compile Time";
    if (label.starts_with("Total ") || label.starts_with("nmethod ")) {
        m_inTree = false;
        // SystemDS prints the same label for its script, and may do so in the same output.
        m_heading = label == "Total compilation time" ? "Total JIT compilation time" : label;
        addRunMetric(m_heading, *figure, builder);
    } else if (label.ends_with(rootSuffix)) {
        m_inTree = true;
        m_levels.clear();
        // Its phases can add up to more, so the scope's total need not be this figure.
        addRunMetric(std::string(label), *figure, builder);
        addTime(label.substr(0, label.size() - rootSuffix.size()), Millis(figure->first), indent, builder);
    } else if (!m_inTree) {
        addRunMetric(m_heading + ": " + std::string(label), *figure, builder);
    } else if (overlaps || figure->second != Unit::Milliseconds) {
        const MetricValue value{.scope =
                                    m_levels.size() > 1 && overlaps ? m_levels[m_levels.size() - 2].scope : ScopeId(),
                                .metric = builder.metric(label, figure->second),
                                .value = figure->first};
        builder.run().metricValues.add(value);
    } else {
        addTime(label, Millis(figure->first), indent, builder);
    }
    return true;
}

void CiTimeParser::addTime(std::string_view label, MaybeMillis time, std::size_t indent, RunBuilder& builder) {
    while (!m_levels.empty() && (m_levels.back().indent >= indent || m_levels.size() >= limits::nestingDepth)) {
        m_levels.pop_back();
    }
    // "Other" is the parent's own share, which is what remains of its time in any case.
    if (label == "Other") {
        return;
    }
    Rows<MetricValue>& values = builder.run().metricValues;
    Level level{indent, builder.scope(m_levels.empty() ? ScopeId() : m_levels.back().scope, label)};
    if (time) {
        level.value = values.add(
            {.scope = level.scope, .metric = builder.metric(timeMetric, Unit::Milliseconds), .value = (*time).count()});
        // Some timers also run outside the phase that they are listed under, and then took an outer one's time.
        double left = (*time).count();
        for (auto outer = m_levels.rbegin(); outer != m_levels.rend() && outer->value; ++outer) {
            Maybe<double>& own = values[outer->value].value;
            const double taken = std::min(*own, left);
            own = *own - taken;
            left -= taken;
        }
    }
    m_levels.push_back(level);
}

} // namespace jitlens
