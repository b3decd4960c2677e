#pragma once

#include <jitlens/model/chart.h>
#include <jitlens/model/output.h>

#include <stop_token>

// Files for people who do not have jitlens.
namespace jitlens {

struct ReportFigure {
    std::string title;
    std::string value;
    std::string help;
};

/// What a report says about one run, or about all together.
struct ReportSection {
    std::string title;
    std::vector<std::string> lines; ///< beneath the title
    std::vector<ReportFigure> figures;
    std::vector<std::variant<Table, Chart>> parts;
};

/// A report's content. It points into its runs, which must outlive it.
struct Report {
    std::string title;
    std::vector<std::string> lines;
    std::vector<ReportSection> sections;
};

/// With a comparison if some runs are in the group Base and some in New. Any thread may ask; throws Cancelled.
Report makeReport(std::span<const LabelledRun> runs, const Filter& filter, const std::stop_token& stop = {});

/// One page that needs no other file, no script and no network. `drawSvg` gives a chart as an svg element.
void writeHtml(const Report& report, const std::function<std::string(const Chart&)>& drawSvg, const TextSink& sink);

/// Trace Event JSON, as Perfetto reads it, with a process for each run.
/// Throws Error if no event has a time and passes the filter.
void writeTrace(std::span<const LabelledRun> runs, const Filter& filter, const TextSink& sink);

} // namespace jitlens
