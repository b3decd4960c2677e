#pragma once

#include "support/support.h"

#include <jitlens/model/views.h>

// For tests of charts.
namespace jitlens::test {

/// A sample that stays loaded, labelled with its name.
inline LabelledRun labelledSample(std::string_view name) {
    return {RunPtr(RunPtr(), &sampleRun(name)), std::string(name)};
}

inline Chart sampleChart(std::string_view chart, std::string_view sample, const Query& query = {}) {
    const LabelledRun run = labelledSample(sample);
    return chartView(chart).make({&run, 1}, query);
}

/// Throws if there is none.
inline const Panel& panelTitled(const Chart& chart, std::string_view title) {
    return chart.panels.at(std::ranges::find(chart.panels, title, &Panel::title) - chart.panels.begin());
}

inline std::size_t markCount(const Panel& panel) {
    std::size_t count = 0;
    for (const Series& series : panel.series) {
        count += series.marks.size();
    }
    return count;
}

/// The length of all bars together.
inline double barSum(const Panel& panel) {
    double sum = 0;
    for (const Series& series : panel.series) {
        for (const Mark& mark : series.marks) {
            sum += series.shape == Shape::Bars ? mark.value - mark.base : 0;
        }
    }
    return sum;
}

} // namespace jitlens::test
