#include "analysis/areas.h"
#include "analysis/common/not_recorded.h"
#include "analysis/common/places.h"
#include "analysis/findings/findings.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

void addSamples(const Run& run, Finding& finding) {
    if (!finding.method) {
        return;
    }
    // A virtual call's samples fall to its many targets, and not to the method that it names.
    const bool withCallee = finding.callee && finding.callee != finding.method && finding.kind != "megamorphic-call";
    const std::int64_t samples = std::int64_t{run.methods[finding.method].samples.valueOr(0)} +
                                 (withCallee ? run.methods[finding.callee].samples.valueOr(0) : 0);
    finding.samples = samples;
    absl::StrAppendFormat(&finding.evidence, " %s fell in %s.", formatCount(samples, "execution sample"),
                          withCallee ? "the caller and the callee" : run.index<MethodNames>().brief(finding.method));
}

std::vector<Finding> rankedFindings(const Run& run, const Query& query) {
    Inquiry inquiry(run, query);
    for (const auto find : {findRepeatedDeopts, findFullCodeCache, findFailures, findQueueWaits, findDagRecompilation,
                            findMutatorRefinement, findGraphBlowUps, findHotThrows, findHotCalls}) {
        find(inquiry);
    }
    if (run.records(Recorded::Samples)) {
        for (Finding& finding : inquiry.findings) {
            addSamples(run, finding);
        }
    }
    std::ranges::stable_sort(inquiry.findings, [](const Finding& a, const Finding& b) {
        return std::tie(a.gravity, b.samples, b.cost) < std::tie(b.gravity, a.samples, a.cost);
    });
    return std::move(inquiry.findings);
}

Table findingsTable(const Run& run, const Query& query) {
    const auto& names = run.index<MethodNames>();
    const auto name = [&names](MethodId Finding::*method) {
        return [&names, method](const Finding& finding) { return names.full(finding.*method); };
    };
    const auto compileId = [&run](const Finding& finding) { return compileIdOf(run, finding.place.compilation); };
    constexpr auto hidden = ColumnStyle::Hidden;
    Table table = TableBuilder<Finding>("Findings", rankedFindings(run, query))
                      .column("kind", "Kind", &Finding::kind, Unit::None, hidden)
                      .column("title", "Finding", &Finding::title, Unit::None, ColumnStyle::Prose)
                      .column("method", "Method", name(&Finding::method), Unit::None, hidden)
                      .column("bci", "bci", &Finding::bci, Unit::None, hidden)
                      .column("callee", "Callee", name(&Finding::callee), Unit::None, hidden)
                      .column("evidence", "Evidence", &Finding::evidence, Unit::None, ColumnStyle::Prose)
                      .column("advice", "Advice", &Finding::advice, Unit::None, ColumnStyle::Prose)
                      .column("compile_id", "Id", compileId, Unit::None, hidden)
                      .column("count", "Calls", &Finding::count, Unit::Count, hidden)
                      .column("recompile_ms", "Recompile time", &Finding::recompileTime, Unit::Milliseconds, hidden)
                      .column("samples", "Samples", &Finding::samples, Unit::Count, hidden)
                      .place(&Finding::place)
                      .build();
    table.columns.insert(table.columns.begin(), {"rank", "Rank", [](std::size_t row) { return Cell(row + 1); }});
    const bool compiles = !run.compilations.empty();
    if (compiles && !run.records(Recorded::Traps)) {
        table.notRecorded = logsLack("traps, so findings about them are missing");
    } else if (compiles) {
        table.notRecorded = inliningMissing(run);
    }
    if (table.rowCount == 0 && !table.notRecorded) {
        table.note = query.filter == Filter() ? "Nothing in this run stands out." : "No finding passes the filter.";
    }
    return table;
}

} // namespace

Inquiry::Inquiry(const Run& inquired, const Query& asked)
    : run(inquired), query(asked), names(inquired.index<MethodNames>()) {}

bool Inquiry::isPlatform(MethodId method) const {
    // "java Main.java" runs javac before the program starts.
    const std::string_view main = run.strings[run.vm.mainClass];
    const bool fromSource = main.ends_with(".java") || main.find("javac.launcher.") != std::string_view::npos;
    return names.isJdk(method) && (fromSource || !names.full(method).starts_with("com.sun.tools."));
}

std::string timeText(Millis time) {
    return formatQuantity(time.count(), Unit::Milliseconds);
}

std::string percentText(double share) {
    return share > 0 && share < 0.005 ? "under 1%" : absl::StrFormat("%.0f%%", 100 * share);
}

std::string compileCommand(const Run& run, std::string_view command, MethodId method) {
    std::string pattern = compileCommandPattern(run, method);
    pattern.resize(std::min(pattern.size(), pattern.find('(')));
    const bool isPlain = std::ranges::all_of(pattern, [](char c) {
        return absl::ascii_isalnum(static_cast<unsigned char>(c)) ||
               std::string_view("_/.$<>*").find(c) != std::string_view::npos;
    });
    if (!isPlain) {
        return absl::StrFormat("-XX:CompileCommand=%s", command);
    }
    const char* quote = pattern.find_first_of("$<*") == std::string::npos ? "" : "'";
    return absl::StrFormat("-XX:CompileCommand=%s%s,%s%s", quote, command, pattern, quote);
}

void addFindingsViews(Views& views) {
    views.tables.push_back(
        {"findings", "What is worth a look, with evidence and advice, gravest first", findingsTable});
}

} // namespace jitlens
