#include <jitlens/model/compare.h>
#include <jitlens/model/error.h>
#include <jitlens/model/sharing.h>
#include <jitlens/model/totals.h>
#include <jitlens/model/views.h>

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <future>

namespace jitlens {
namespace {

constexpr std::size_t mostRunsInDetail = 6;

/// A table with its first rows, or a chart.
struct ReportPart {
    std::string_view view;
    std::size_t rows = 0;                      ///< 0 for a chart
    std::array<std::string_view, 4> leftOut{}; ///< columns for which a page has no room
};

constexpr std::array runParts = {
    ReportPart{"findings", 10},
    ReportPart{"compile-time"},
    ReportPart{"methods", 15, {"invalidations", "failed", "top_tier", "bytecode_bytes"}},
    ReportPart{"timeline"},
    ReportPart{"node-growth"},
    ReportPart{"inlining"},
    ReportPart{"recompile-time"},
    ReportPart{"trap-sites", 10, {"first_ms", "last_ms"}},
    ReportPart{"failures", 10},
    ReportPart{"refinement"},
    ReportPart{"heavy-hitters"},
    ReportPart{"diagnostics", 20},
};

Table firstRows(Table table, std::size_t rows) {
    if (table.rowCount > rows) {
        table.note = absl::StrFormat("The first %d of %s. %s", rows,
                                     formatCount(static_cast<std::int64_t>(table.rowCount), "row"), table.note);
        table.rowCount = rows;
    }
    return table;
}

/// Leaves out what the run does not record: a GC log's report need not say that it has no inlining.
void addPart(ReportSection& section, std::variant<Table, Chart> part) {
    const Table* table = std::get_if<Table>(&part);
    if (table != nullptr ? table->rowCount > 0 || (!table->note.empty() && !table->notRecorded)
                         : !std::get<Chart>(part).panels.empty()) {
        section.parts.push_back(std::move(part));
    }
}

std::variant<Table, Chart> makePart(const ReportPart& part, const LabelledRun& run, const Query& query) {
    if (part.rows > 0) {
        Table table = tableView(part.view).make(*run.run, query);
        std::erase_if(table.columns,
                      [&part](const Column& column) { return std::ranges::count(part.leftOut, column.key) > 0; });
        return firstRows(std::move(table), part.rows);
    }
    return chartView(part.view).make({&run, 1}, query);
}

std::vector<std::string> linesAbout(const Run& run) {
    std::vector<std::string> lines;
    const auto add = [&lines](std::string_view title, const std::string& text) {
        if (!text.empty()) {
            lines.push_back(absl::StrFormat("%s: %s", title, text));
        }
    };
    add("JVM", describeVm(run));
    add("Program", std::string(run.strings[run.vm.mainClass]));
    add("Flags", absl::StrJoin(run.flags, " ",
                               [&run](std::string* out, const VmFlag& flag) { out->append(run.strings[flag.text]); }));
    return lines;
}

ReportSection runSection(const LabelledRun& run, const Query& query) {
    std::vector<std::future<std::variant<Table, Chart>>> parts;
    parts.reserve(runParts.size());
    for (const ReportPart& part : runParts) {
        parts.push_back(std::async(std::launch::async, [&] { return makePart(part, run, query); }));
    }
    const char* group = run.group == RunGroup::Base ? " (base)" : run.group == RunGroup::New ? " (new)" : "";
    ReportSection section{run.label + group, linesAbout(*run.run)};
    for (const Total& total : run.run->index<Totals>().all()) {
        if (total.value) {
            section.figures.push_back(
                {std::string(total.title), formatQuantity(*total.value, total.unit), std::string(total.help)});
        }
    }
    for (auto& part : parts) {
        addPart(section, part.get());
    }
    return section;
}

ReportSection comparisonSection(std::span<const LabelledRun> runs, const std::stop_token& stop) {
    const Comparison comparison = compareRuns(runs, stop);
    const auto labels = [](const std::vector<LabelledRun>& side) {
        return absl::StrJoin(side, ", ", [](std::string* out, const LabelledRun& each) { out->append(each.label); });
    };
    ReportSection section{
        "Comparison", {headline(comparison), "Base: " + labels(comparison.base), "New: " + labels(comparison.next)}};
    section.lines.insert(section.lines.end(), comparison.notes.begin(), comparison.notes.end());
    addPart(section,
            firstRows(changesTable(comparison), std::max<std::size_t>(25, comparison.count(Direction::Worse))));
    addPart(section, firstRows(totalsTable(comparison), 40));
    addPart(section, firstRows(unstableTable(comparison), 10));
    return section;
}

/// A row for each run, and a column for each total that any has.
Table runsTable(std::span<const LabelledRun> runs) {
    TableBuilder<LabelledRun> builder("Totals of each run", {runs.begin(), runs.end()});
    builder.column("run", "Run", &LabelledRun::label);
    for (const Total& total : runs.front().run->index<Totals>().all()) {
        const auto value = [key = total.key](const LabelledRun& each) {
            return each.run->index<Totals>().find(key)->value;
        };
        if (std::ranges::any_of(runs, [&value](const LabelledRun& each) { return static_cast<bool>(value(each)); })) {
            builder.column(std::string(total.key), std::string(total.title), value, total.unit)
                .help(std::string(total.help));
        }
    }
    return builder.build();
}

ReportSection allRunsSection(std::span<const LabelledRun> runs, const Query& query) {
    ReportSection section{"All runs"};
    if (runs.size() > mostRunsInDetail) {
        section.lines.push_back(absl::StrFormat("The first %d runs and the last %d follow in detail.",
                                                mostRunsInDetail / 2, mostRunsInDetail / 2));
    }
    addPart(section, runsTable(runs));
    for (const std::string_view chart : {"compile-time", "recompile-time"}) {
        addPart(section, chartView(chart).make(runs, query));
    }
    return section;
}

std::string filterSentence(const Filter& filter) {
    std::vector<std::string> terms;
    if (!filter.methodText.empty()) {
        terms.push_back("methods whose name holds “" + filter.methodText + "”");
    }
    if (filter.tier) {
        terms.push_back(absl::StrFormat("tier %d", static_cast<int>(*filter.tier)));
    }
    if (filter.hideJdk) {
        terms.emplace_back("classes outside the JDK");
    }
    if (filter.time) {
        const auto moment = [](Millis at) {
            return at == Millis::max() ? "the end" : formatQuantity(at.count(), Unit::Milliseconds);
        };
        terms.push_back("the time from " + moment(filter.time->from) + " to " + moment(filter.time->to));
    }
    return "Tables and charts show only " + absl::StrJoin(terms, "; ") +
           ". Totals and the comparison cover everything.";
}

} // namespace

Report makeReport(std::span<const LabelledRun> runs, const Filter& filter, const std::stop_token& stop) {
    Report report{runs.size() == 1 ? runs.front().label : formatCount(std::ssize(runs), "run")};
    if (filter != Filter()) {
        report.lines.push_back(filterSentence(filter));
    }
    const auto hasGroup = [runs](RunGroup group) { return std::ranges::count(runs, group, &LabelledRun::group) > 0; };
    if (hasGroup(RunGroup::Base) && hasGroup(RunGroup::New)) {
        report.sections.push_back(comparisonSection(runs, stop));
    }
    const Query query{filter};
    if (runs.size() > 1) {
        report.sections.push_back(allRunsSection(runs, query));
    }
    for (std::size_t index = 0; index < runs.size(); ++index) {
        if (stop.stop_requested()) {
            throw Cancelled();
        }
        if (std::min(index, runs.size() - 1 - index) < mostRunsInDetail / 2) {
            report.sections.push_back(runSection(runs[index], query));
        }
    }
    return report;
}

} // namespace jitlens
