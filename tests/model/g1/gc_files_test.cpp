#include "support/support.h"

#include <jitlens/model/gc_views.h>

#include <gmock/gmock.h>

#include <sstream>

namespace jitlens::test {
namespace {

using testing::ElementsAre;

std::vector<double> refinedCardsOf(const std::vector<LabelledRun>& runs) {
    std::vector<double> cards;
    cards.reserve(runs.size());
    for (const LabelledRun& run : runs) {
        cards.push_back(totalOf(*run.run, "refined_cards").valueOr(-1));
    }
    return cards;
}

std::vector<std::string> gcLinesOf(std::string_view sample) {
    std::istringstream text(sampleText(sample));
    std::vector<std::string> lines;
    for (std::string line; std::getline(text, line);) {
        lines.push_back(line + '\n');
    }
    return lines;
}

std::vector<std::string> gcRowsOf(const jitlens::Run& run) {
    std::vector<std::string> rows = rowsOf(refinementTable(run, {}));
    std::ranges::copy(rowsOf(pausesTable(run, {})), std::back_inserter(rows));
    return rows;
}

TEST(GcFiles, RestartedAndAppendedLogsAreRunsOldestFirst) {
    EXPECT_THAT(refinedCardsOf(loadRuns(samplePath("g1/restarted"))), ElementsAre(99231, 240054));
    EXPECT_THAT(refinedCardsOf(loadRuns(samplePath("g1/two-runs-appended.log.zst"))), ElementsAre(287701, 48530));
}

TEST(GcFiles, ALogWithNoHeaderIsSplitWhereItStartsAgain) {
    const std::string log = sampleText("g1/stats-only.log.zst");
    EXPECT_THAT(refinedCardsOf(loadText(log + log)), ElementsAre(354539, 354539));
}

TEST(GcFiles, ALogRotatedAtAnyLineGivesTheSameRows) {
    for (const char* sample : {"g1/dec-none.log.zst", "g1/dec-time.log.zst", "g1/jdk25-marking.log.zst"}) {
        const std::vector<std::string> lines = gcLinesOf(sample);
        for (std::size_t shift = 0; shift < 20; ++shift) {
            const std::array names{"gc.log.10", "gc.log.0", "gc.log.1", "gc.log"};
            std::array<std::string, 4> files;
            for (std::size_t i = 0; i < lines.size(); ++i) {
                files[std::min<std::size_t>(3, (i + shift) * 4 / lines.size())] += lines[i];
            }
            const TempFolder folder;
            for (std::size_t i = 0; i < files.size(); ++i) {
                folder.write(names[i], files[i]);
            }
            const auto runs = loadRuns(folder.path());
            ASSERT_EQ(runs.size(), 1) << sample << " " << shift;
            ASSERT_EQ(gcRowsOf(*runs[0].run), gcRowsOf(sampleRun(sample))) << sample << " " << shift;
            ASSERT_EQ(totalOf(*runs[0].run, "refinement_ms"), totalOf(sampleRun(sample), "refinement_ms")) << shift;
        }
    }
}

TEST(GcFiles, AMissingFileOfTheRingIsReported) {
    const TempFolder folder;
    for (const std::string name : {"gc.log.0", "gc.log"}) {
        folder.write(name, sampleText("g1/rotated/" + name + ".zst"));
    }
    const auto runs = loadRuns(folder.path());
    ASSERT_EQ(runs.size(), 1);
    EXPECT_THAT(diagnosticsOf(*runs[0].run), ElementsAre(testing::HasSubstr("Collections are missing")));
}

TEST(GcFiles, AFileOfTheRingWithNoFiguresIsStillPartOfTheRun) {
    const TempFolder folder;
    folder.write("gc.log.0", sampleText("g1/dec-uptime.log.zst"));
    folder.write("gc.log", "[99.000s]   class space    used 12K, committed 128K, reserved 1048576K\n");
    folder.write("classes.log", "[0.010s] java.lang.Object source: shared objects file\n");
    const auto runs = loadRuns(folder.path());
    ASSERT_EQ(runs.size(), 1);
    EXPECT_EQ(runs[0].run->sources.size(), 2);
}

TEST(GcFiles, TwoRotatedRunsInOneRingStayApart) {
    const TempFolder folder;
    int number = 0;
    for (const char* sample : {"g1/compare/refine-default.log.zst", "g1/compare/refine-on-mutator.log.zst"}) {
        const std::string text = sampleText(sample);
        const std::size_t middle = text.find('\n', text.find("GC(9) Mutator")) + 1;
        folder.write("gc.log." + std::to_string(number++), text.substr(0, middle));
        folder.write("gc.log." + std::to_string(number++), text.substr(middle));
    }
    EXPECT_THAT(refinedCardsOf(loadRuns(folder.path())), ElementsAre(616762, 637919));
}

TEST(GcFiles, FileTimesOrderTheRunsOfAWrappedRing) {
    const TempFolder folder;
    folder.write("gc.log.0", sampleText("g1/restarted/gc.log.zst"));
    const auto older = folder.write("gc.log.1", sampleText("g1/restarted/gc.log.0.zst"));
    std::filesystem::last_write_time(older, std::filesystem::last_write_time(older) - std::chrono::hours(1));
    EXPECT_THAT(refinedCardsOf(loadRuns(folder.path())), ElementsAre(99231, 240054));
}

TEST(GcFiles, TwoLogsOfOneProcessCountOnce) {
    const char* sample = "g1/jdk17-marking.log.zst";
    std::string statistics;
    std::string rest;
    for (const std::string& line : gcLinesOf(sample)) {
        (line.find("gc,refine,stats") != std::string::npos ? statistics : rest) += line;
    }
    const TempFolder folder;
    folder.write("gc.log", rest);
    folder.write("refine.log", statistics);
    folder.write("stdout.txt", sampleText(sample));
    const auto runs = loadRuns(folder.path());
    ASSERT_EQ(runs.size(), 1);
    EXPECT_EQ(gcRowsOf(*runs[0].run), gcRowsOf(sampleRun(sample)));
}

TEST(GcFiles, ALogWithOnlyAWallClockIsShiftedOntoTheCompilationLogsClock) {
    const std::string example = "../../resources/examples/g1-jdk21/";
    std::string wallOnly;
    for (const std::string& line : gcLinesOf(example + "gc.log.zst")) {
        wallOnly += line.substr(0, line.find(']') + 1) + line.substr(line.find("] ") + 1);
    }
    const TempFolder folder;
    folder.write("gc.log", wallOnly);
    folder.write("hotspot.log", sampleText(example + "compilation.xml.zst"));
    const auto runs = loadRuns(folder.path());
    ASSERT_EQ(runs.size(), 1);
    EXPECT_NEAR((*runs[0].run->refinements.at(0).at).count(), 458, 2);
}

TEST(GcFiles, TheExampleJoinsItsCompilationLog) {
    const auto runs = loadRuns(sourceFolder() / "resources/examples/g1-jdk21");
    ASSERT_THAT(refinedCardsOf(runs), ElementsAre(1264582));
    EXPECT_EQ(totalOf(*runs[0].run, "nmethods"), Maybe<double>(94));
}

} // namespace
} // namespace jitlens::test
