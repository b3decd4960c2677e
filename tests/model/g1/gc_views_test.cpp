#include "support/support.h"

#include <jitlens/model/gc_views.h>

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::ElementsAre;

constexpr std::string_view twoCollections =
    "[1.000s] GC(0) Mutator refinement: 0.00ms, refined: 0, precleaned: 0, dirtied: 50\n"
    "[1.000s] GC(0) Concurrent refinement: 2.00ms, refined: 40, precleaned: 4, dirtied: 0\n"
    "[1.010s] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 9M->3M(64M) 10.000ms\n"
    "[3.000s] GC(1) Mutator refinement: 1.00ms, refined: 10, precleaned: 1, dirtied: 90\n"
    "[3.000s] GC(1) Concurrent refinement: 7.00ms, refined: 70, precleaned: 0, dirtied: 0\n"
    "[3.030s] GC(1) Pause Young (Normal) (G1 Evacuation Pause) 9M->3M(64M) 30.000ms\n";

std::vector<std::pair<double, double>> pointsOf(const Series& series) {
    std::vector<std::pair<double, double>> points;
    points.reserve(series.marks.size());
    for (const Mark& mark : series.marks) {
        points.emplace_back(mark.at, mark.value);
    }
    return points;
}

TEST(RefinementStats, AddsAndSubtractsWithAFloorOfZero) {
    const RefinementStats a{Millis(3), 10, 1, 7};
    const RefinementStats b{Millis(1), 25, 1, 2};
    EXPECT_EQ(a + b, (RefinementStats{Millis(4), 35, 2, 9}));
    EXPECT_EQ(a - b, (RefinementStats{Millis(2), 0, 0, 5}));
    EXPECT_EQ(b - a, (RefinementStats{Millis(0), 15, 0, 0}));
    EXPECT_EQ((a + b) - b, a);
}

TEST(RefinementStats, HasNoRateWhereNoTimeWasSpent) {
    EXPECT_EQ((RefinementStats{Millis(4), 10}).cardsPerMs(), Maybe<double>(2.5));
    EXPECT_FALSE((RefinementStats{Millis(0), 10}).cardsPerMs());
}

TEST(GcViews, TheTableHasARowForEachKindOfThread) {
    const RunPtr run = runOf(twoCollections);
    EXPECT_THAT(rowsOf(refinementTable(*run, {})),
                ElementsAre("0|1000|mutator|0|0|0|50|-", "0|1000|concurrent|2|40|4|0|20", "1|3000|mutator|1|10|1|90|10",
                            "1|3000|concurrent|7|70|0|0|10"));
}

TEST(GcViews, ATimeRangeGivesItsOwnTotals) {
    const RunPtr run = runOf(twoCollections);
    const TimeRange range{Millis(2000), Millis(3005)};
    const GcTotals totals = gcTotals(*run, range);
    EXPECT_EQ(totals.refinement(), (RefinementStats{Millis(8), 80, 1, 90}));
    EXPECT_EQ(totals.pauseTime, MaybeMillis(Millis(30)));
    EXPECT_EQ(refinementTable(*run, {.filter = {.time = range}}).rowCount, 2);

    const GcTotals quiet = gcTotals(*run, TimeRange{Millis(1500), Millis(2500)});
    EXPECT_EQ(quiet.refinement(), RefinementStats());
    EXPECT_EQ(quiet.pauses, MaybeLong(0));
}

TEST(GcViews, WhatWasNotLoggedIsNotZero) {
    EXPECT_FALSE(gcTotals(sampleRun("g1/stats-only.log.zst"), std::nullopt).pauses);
    EXPECT_TRUE(pausesTable(sampleRun("g1/stats-only.log.zst"), {}).notRecorded);
    const auto runs = loadRuns(samplePath("g1/jdk11-debug.log.zst"));
    const Chart chart = refinementChart(runs, {});
    EXPECT_EQ(chart.notRecorded.value().flags, refinementFlags);
    ASSERT_EQ(chart.panels.size(), 1);
    EXPECT_EQ(chart.panels[0].values.title, "Pause length");
}

TEST(GcViews, TheChartShowsCardsTimeAndRateWithThePausesMarked) {
    using Point = std::pair<double, double>;
    const auto runs = loadText(twoCollections);
    const Chart chart = refinementChart(runs, {});
    ASSERT_EQ(chart.panels.size(), 4);
    EXPECT_THAT(pointsOf(chart.panels[0].series[0]), ElementsAre(Point(1000, 40), Point(3000, 70)));
    EXPECT_THAT(pointsOf(chart.panels[1].series[1]), ElementsAre(Point(1000, 0), Point(3000, 1)));
    EXPECT_THAT(pointsOf(chart.panels[2].series[1]), ElementsAre(Point(3000, 10)));
    EXPECT_EQ(chart.panels[2].series[1].label(0), "GC(1)");
    EXPECT_EQ(chart.panels[0].markers.at(0).marks.at(1).until, Maybe<double>(3030));
}

TEST(GcViews, TheChartKeepsToTheTimeRange) {
    const auto runs = loadText(twoCollections);
    const Chart chart = refinementChart(runs, {.filter = {.time = TimeRange{Millis(2000), Millis(4000)}}});
    EXPECT_THAT(pointsOf(chart.panels.at(0).series[0]), ElementsAre(std::pair(3000.0, 70.0)));
    EXPECT_THAT(pointsOf(chart.panels.back().series[0]), ElementsAre(std::pair(3000.0, 30.0)));
    EXPECT_THAT(chart.subtitle, testing::HasSubstr("80 cards"));
    EXPECT_EQ(refinementChart(runs, {.filter = {.time = TimeRange{}}}).note, "No pause lies in this time range.");
}

TEST(GcViews, WithoutAClockTheChartGoesByPause) {
    const auto runs = loadRuns(samplePath("g1/dec-none.log.zst"));
    const Panel cards = refinementChart(runs, {}).panels.at(0);
    EXPECT_FALSE(cards.domain.isTime);
    EXPECT_EQ(cards.series[0].marks.at(3).at, 3);
}

TEST(GcViews, SeveralRunsKeepTheirColours) {
    const auto runs = loadRuns(samplePath("g1/compare"));
    const Panel rate = refinementChart(runs, {}).panels.at(2);
    ASSERT_EQ(rate.series.size(), 2);
    EXPECT_EQ(rate.series[1].name, runs[1].label);
    EXPECT_EQ(rate.series[1].colour, Colour::of(runs[1]));
}

} // namespace
} // namespace jitlens::test
