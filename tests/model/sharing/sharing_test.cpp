#include "support/charts.h"

#include <jitlens/model/error.h>
#include <jitlens/model/sharing.h>

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string htmlOf(std::span<const LabelledRun> runs, const Filter& filter = {}) {
    std::string html;
    writeHtml(
        makeReport(runs, filter), [](const Chart& chart) { return "[" + chart.title + "]"; },
        [&html](std::string_view text) { html += text; });
    return html;
}

std::vector<QJsonObject> traceOf(const LabelledRun& run, const Filter& filter = {}) {
    std::string json;
    writeTrace({&run, 1}, filter, [&json](std::string_view text) { json += text; });
    std::vector<QJsonObject> events;
    for (const auto& event : QJsonDocument::fromJson(QByteArray::fromStdString(json))["traceEvents"].toArray()) {
        events.push_back(event.toObject());
    }
    return events;
}

std::ptrdiff_t countOf(const std::vector<QJsonObject>& events, const char* key, const char* value) {
    return std::ranges::count_if(events, [&](const QJsonObject& event) { return event[key] == value; });
}

} // namespace

TEST(Report, HasTheTotalsFindingsChartsAndTables) {
    const LabelledRun run = labelledSample("hotspot/deopt-jdk17.log.zst");
    const std::string html = htmlOf({&run, 1});
    for (const char* part :
         {"<dd>889 ms</dd>", "-Xbatch", "<h3>Findings", "[Timeline]", "[Recompile time by method]", "DeoptStorm."}) {
        EXPECT_THAT(html, HasSubstr(part));
    }
    EXPECT_THAT(html, Not(HasSubstr("Comparison")));
}

TEST(Report, KeepsMarkupInNamesAsText) {
    const std::string log = sampleText("hotspot/deopt-jdk17.log.zst");
    const LabelledRun run{runOf(replaced(log, "DeoptStorm", "&lt;b&gt;Storm")), "<i>\"label\""};
    const std::string html = htmlOf({&run, 1}, {.methodText = "<b>"});
    EXPECT_THAT(html, HasSubstr("&lt;b&gt;Storm."));
    EXPECT_THAT(html, HasSubstr("&lt;i&gt;&quot;label&quot;"));
    EXPECT_THAT(html, HasSubstr("only methods whose name holds “&lt;b&gt;”"));
    EXPECT_THAT(html, Not(testing::AnyOf(HasSubstr("<b>Storm"), HasSubstr("<i>"))));
}

TEST(Report, LeadsWithTheComparisonOfTwoGroups) {
    std::vector<LabelledRun> runs;
    for (const std::string name : {"base-1", "base-2", "base-3", "changed-1", "changed-2", "changed-3"}) {
        runs.push_back(labelledSample("hotspot/compare/compare-" + name + "-jdk25.log.zst"));
        runs.back().group = name.starts_with("base") ? RunGroup::Base : RunGroup::New;
    }
    const std::string html = htmlOf(runs);
    EXPECT_THAT(html.substr(0, html.find("<h2>All runs")),
                testing::AllOf(HasSubstr("<h2>Comparison"), HasSubstr("419 bytes")));
}

TEST(Report, OfManyRunsDetailsTheFirstAndTheLast) {
    std::vector<LabelledRun> runs(9, labelledSample("hotspot/osr-jdk8.log.zst"));
    for (std::size_t index = 0; index < runs.size(); ++index) {
        runs[index].label = std::to_string(index);
    }
    std::vector<std::string> titles;
    for (const ReportSection& section : makeReport(runs, {}).sections) {
        titles.push_back(section.title);
    }
    EXPECT_THAT(titles, testing::ElementsAre("All runs", "0", "1", "2", "6", "7", "8"));
}

TEST(Trace, HasEveryCompilationTrapAndInvalidation) {
    const std::vector<QJsonObject> events = traceOf(labelledSample("hotspot/tour-jdk8.log.zst"));
    EXPECT_EQ(countOf(events, "cat", "compilation"), 111);
    EXPECT_EQ(countOf(events, "cat", "trap"), 13);
    EXPECT_EQ(countOf(events, "cat", "invalidation"), 50);
    EXPECT_EQ(countOf(events, "name", "Code cache free (bytes)"), 110);
    const auto largest = std::ranges::find_if(events, [](const QJsonObject& event) {
        return event["cat"] == "compilation" && event["args"]["compile_id"] == 109;
    });
    ASSERT_NE(largest, events.end());
    EXPECT_EQ((*largest)["name"], "Tour.run");
    EXPECT_EQ((*largest)["ts"], 2'656'000);
    EXPECT_EQ(largest[1]["name"], "parse");
    EXPECT_EQ(largest[1]["dur"], 43'000);
}

TEST(Trace, KeepsInvalidationsToTheTier) {
    const LabelledRun run = labelledSample("hotspot/tour-jdk8.log.zst");
    const auto retired = std::ranges::count_if(run.run->compilations, [](const Compilation& each) {
        return each.tier == Tier::Optimised && each.invalidation;
    });
    ASSERT_GT(retired, 0);
    EXPECT_EQ(countOf(traceOf(run, {.tier = Tier::Optimised}), "cat", "invalidation"), retired);
}

TEST(Trace, SlicesOfATrackNestAndNeverOverlap) {
    auto run = std::make_shared<jitlens::Run>(sampleRun("hotspot/tour-jdk8.log.zst"));
    for (Compilation& each : run->compilations) {
        each.thread = {};
        each.compiler = Compiler::Unknown;
    }
    std::map<int, std::vector<qint64>> openEnds;
    for (const QJsonObject& event : traceOf({run, "one lane"})) {
        if (event["ph"] == "X") {
            std::vector<qint64>& ends = openEnds[event["tid"].toInt()];
            std::erase_if(ends, [&event](qint64 end) { return end <= event["ts"].toInteger(); });
            const qint64 end = event["ts"].toInteger() + event["dur"].toInteger();
            EXPECT_EQ(ends.empty(), event["cat"] == "compilation");
            EXPECT_TRUE(ends.empty() || end <= ends.back());
            ends.push_back(end);
        }
    }
    EXPECT_GT(openEnds.size(), 1U);
}

TEST(Trace, OfARunWithoutTimesIsAnError) {
    EXPECT_THROW(traceOf({std::make_shared<jitlens::Run>(), "empty"}), Error);
}

} // namespace jitlens::test
