#include "analysis/common/chart_parts.h"
#include "analysis/common/not_recorded.h"
#include "analysis/common/selection.h"
#include "analysis/inlining/refusals.h"

#include <absl/strings/str_format.h>

#include <map>
#include <numeric>

namespace jitlens {
namespace {

constexpr std::array allVerdicts = {Verdict::Inlined, Verdict::Intrinsic, Verdict::Postponed, Verdict::Virtual,
                                    Verdict::Refused};
constexpr std::size_t mostReasonBars = 8;
constexpr std::size_t mostC1Bars = 4;
/// With more runs than this, bars side by side are too thin, so a reason shows their mean and range.
constexpr std::size_t mostRunsSideBySide = 6;

using VerdictCounts = std::array<double, allVerdicts.size()>;

struct ReasonCounts {
    std::string explanation;
    Verdict verdict = Verdict::Refused;
    bool byC1 = false;
    std::vector<double> perRun;

    double total() const { return std::reduce(perRun.begin(), perRun.end()); }
};

struct DecisionCounts {
    std::vector<const LabelledRun*> runs; ///< those that record decisions
    std::vector<VerdictCounts> perRun;
    std::map<Compiler, VerdictCounts> perCompiler;
    std::map<std::string, ReasonCounts> reasons;
    std::int64_t compilations = 0;
    std::int64_t calls = 0;

    void add(const LabelledRun& labelled, const Query& query) {
        const Run& run = *labelled.run;
        runs.push_back(&labelled);
        VerdictCounts& verdicts = perRun.emplace_back();
        ReasonNumbers numbers(run);
        std::vector<std::pair<Verdict, double>> refusals;
        for (const CompilationId id : compilationsWithCode(run, query)) {
            const Compilation& compilation = run.compilations[id];
            if (compilation.callSites.empty()) {
                continue;
            }
            ++compilations;
            calls += compilation.callSites.count;
            VerdictCounts& ofCompiler = perCompiler[compilation.compiler];
            for (const CallSiteId site : compilation.callSites) {
                const Verdict verdict = run.callSites[site].verdict;
                ++verdicts.at(static_cast<std::size_t>(verdict));
                ++ofCompiler.at(static_cast<std::size_t>(verdict));
                if (staysACall(verdict)) {
                    const std::uint32_t number = numbers.numberOf(site);
                    ++(number < refusals.size() ? refusals[number] : refusals.emplace_back(verdict, 0)).second;
                }
            }
        }
        for (std::size_t number = 0; number < refusals.size(); ++number) {
            addReason(run, numbers.reasons()[number], refusals[number].first, refusals[number].second);
        }
    }

    void addReason(const Run& run, const RefusalReason& reason, Verdict verdict, double count) {
        const std::string compiler(reason.compiler == Compiler::Unknown ? "" : nameOf(reason.compiler));
        ReasonCounts& counts = reasons[(compiler.empty() ? "" : compiler + ": ").append(reason.reason.text)];
        counts.explanation = runs.size() == 1 ? explainReason(run, reason.reason) : std::string(reason.reason.meaning);
        counts.verdict = verdict;
        counts.byC1 = reason.compiler == Compiler::C1;
        counts.perRun.resize(runs.size());
        counts.perRun.back() = count;
    }
};

Panel verdictPanel(std::vector<std::string> names, const std::vector<VerdictCounts>& rows) {
    Panel panel{.title = "Calls by verdict",
                .domain = {.categories = std::move(names)},
                .values = {"Calls", Unit::Count},
                .horizontal = true,
                .weight = static_cast<double>(rows.size()) + 2};
    std::vector<double> stacked(rows.size());
    for (const Verdict verdict : allVerdicts) {
        Series series{std::string(nameOf(verdict)), Shape::Bars, Colour::of(verdict)};
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (const double count = rows[row].at(static_cast<std::size_t>(verdict)); count > 0) {
                series.marks.push_back({static_cast<double>(row), stacked[row] + count, stacked[row]});
                stacked[row] += count;
            }
        }
        if (!series.marks.empty()) {
            panel.series.push_back(std::move(series));
        }
    }
    return panel;
}

Panel verdictPanel(const DecisionCounts& counts, bool byRun) {
    std::vector<std::string> names;
    if (byRun) {
        std::ranges::transform(counts.runs, std::back_inserter(names), &LabelledRun::label);
        return verdictPanel(std::move(names), counts.perRun);
    }
    std::vector<VerdictCounts> rows;
    for (const auto& [compiler, verdicts] : counts.perCompiler) {
        names.emplace_back(compiler == Compiler::Unknown ? "Unknown compiler" : nameOf(compiler));
        rows.push_back(verdicts);
    }
    return verdictPanel(std::move(names), rows);
}

using NamedReasons = std::vector<std::pair<std::string, ReasonCounts>>;

std::vector<Series> reasonSeries(const NamedReasons& reasons, const std::vector<const LabelledRun*>& runs) {
    std::vector<Series> all;
    const auto add = [&](Series series, auto markOf) {
        std::vector<std::string> labels;
        for (std::size_t row = 0; row < reasons.size(); ++row) {
            if (const std::optional<Mark> mark = markOf(row, reasons[row].second)) {
                series.marks.push_back(*mark);
                const std::string& explanation = reasons[row].second.explanation;
                labels.push_back(reasons[row].first + (explanation.empty() ? "" : "\n") + explanation);
            }
        }
        series.label = [labels = std::move(labels)](std::size_t mark) { return labels[mark]; };
        if (!series.marks.empty()) {
            all.push_back(std::move(series));
        }
    };
    if (runs.size() > 1 && runs.size() <= mostRunsSideBySide) {
        for (std::size_t run = 0; run < runs.size(); ++run) {
            add({runs[run]->label, Shape::Bars, Colour::of(*runs[run])},
                [&](std::size_t row, const ReasonCounts& each) {
                    return barInGroup(row, run, runs.size(), each.perRun[run]);
                });
        }
        return all;
    }
    for (const Verdict verdict : {Verdict::Virtual, Verdict::Refused}) {
        add({std::string(nameOf(verdict)), Shape::Bars, Colour::of(verdict)},
            [&](std::size_t row, const ReasonCounts& each) {
                const Mark mean{static_cast<double>(row), each.total() / static_cast<double>(runs.size())};
                return each.verdict == verdict ? std::optional(mean) : std::nullopt;
            });
    }
    if (runs.size() > 1) {
        add({"Range over the runs", Shape::Ranges, {Colour::Role::Muted}},
            [](std::size_t row, const ReasonCounts& each) {
                return Mark{static_cast<double>(row), std::ranges::max(each.perRun), std::ranges::min(each.perRun)};
            });
    }
    return all;
}

/// Keeps `most` bars, the last of them for all the rarer reasons.
void foldRareReasons(NamedReasons& reasons, std::size_t most) {
    if (reasons.size() <= most) {
        return;
    }
    ReasonCounts rest{.perRun = std::vector<double>(reasons.front().second.perRun.size())};
    for (const auto& each : std::span(reasons).subspan(most - 1)) {
        std::ranges::transform(rest.perRun, each.second.perRun, rest.perRun.begin(), std::plus());
    }
    const std::string name = absl::StrFormat("%d other reasons", reasons.size() - most + 1);
    reasons.resize(most - 1);
    reasons.emplace_back(name, std::move(rest));
}

/// C1 refuses far more calls, and its refusals matter far less, so they get a scale of their own and fewer bars.
void addReasonPanel(Chart& chart, const DecisionCounts& counts, bool ofC1) {
    NamedReasons reasons;
    for (const auto& each : counts.reasons) {
        if (each.second.byC1 == ofC1) {
            reasons.emplace_back(each).second.perRun.resize(counts.runs.size());
        }
    }
    if (reasons.empty()) {
        return;
    }
    std::ranges::stable_sort(reasons, std::greater(), [](const auto& each) { return each.second.total(); });
    foldRareReasons(reasons, ofC1 ? mostC1Bars : mostReasonBars);
    const bool averaged = counts.runs.size() > mostRunsSideBySide;
    const double rowHeight = counts.runs.size() > 2 && !averaged ? 1.5 : 1;
    Panel panel{.title = absl::StrFormat("%s by reason%s", ofC1 ? "C1's refusals" : "Refusals",
                                         averaged ? ", mean of the runs" : ""),
                .values = {"Calls", Unit::Count},
                .horizontal = true,
                .weight = static_cast<double>(reasons.size()) * rowHeight + 2,
                .series = reasonSeries(reasons, counts.runs)};
    std::ranges::transform(reasons, std::back_inserter(panel.domain.categories),
                           [](const auto& each) { return each.first; });
    chart.panels.push_back(std::move(panel));
}

std::string subjectOf(std::span<const LabelledRun> runs, const Query& query) {
    const Run& run = *runs.front().run;
    std::string subject = runs.size() == 1 ? runs.front().label : formatCount(std::ssize(runs), "run");
    const MethodId method = query.compilation ? run.compilations[query.compilation].method : query.method;
    if (method) {
        absl::StrAppendFormat(&subject, " · %s", run.index<MethodNames>().withoutPackage(method));
    } else if (!query.filter.methodText.empty()) {
        absl::StrAppendFormat(&subject, " · methods with \"%s\"", query.filter.methodText);
    }
    return query.compileId ? absl::StrFormat("%s · compilation %d", subject, *query.compileId) : subject;
}

} // namespace

Mark barInGroup(std::size_t category, std::size_t position, std::size_t count, double value) {
    constexpr double groupWidth = 0.8;
    const double width = groupWidth / static_cast<double>(count);
    const double from = static_cast<double>(category) - groupWidth / 2 + width * static_cast<double>(position);
    return {from, value, 0, from + width};
}

Chart inliningChart(std::span<const LabelledRun> runs, const Query& query) {
    Chart chart{.title = "Inlining", .subtitle = subjectOf(runs, query)};
    std::vector<QueriedRun> queried;
    DecisionCounts counts;
    for (const LabelledRun& each : runs) {
        queried.push_back({&each, queryForRun(*each.run, query, *runs.front().run)});
        if (each.run->records(Recorded::Inlining) && queried.back().query) {
            counts.add(each, *queried.back().query);
        }
        if (!chart.notRecorded) {
            chart.notRecorded = inliningMissing(*each.run);
            if (chart.notRecorded && runs.size() > 1) {
                chart.notRecorded->sentence = each.label + ": " + chart.notRecorded->sentence;
            }
        }
    }
    if (counts.calls > 0) {
        absl::StrAppendFormat(&chart.subtitle, " · %s in %s", formatCount(counts.calls, "call"),
                              formatCount(counts.compilations, "compilation"));
        chart.panels.push_back(verdictPanel(counts, runs.size() > 1));
    }
    addReasonPanel(chart, counts, false);
    addReasonPanel(chart, counts, true);
    addCounterPanels(chart, queried);
    if (chart.panels.empty() && !chart.notRecorded) {
        chart.note = "None of these compilations makes a call.";
    }
    return chart;
}

} // namespace jitlens
