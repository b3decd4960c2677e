#include "ui/support/window_test.h"

#include <jitlens/ui/chart_pane.h>

#include <QCheckBox>
#include <QPushButton>
#include <QTabWidget>
#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::HasSubstr;
using GcPageTest = WindowTest;

TEST_F(GcPageTest, IsOfferedOnlyForARunWithCollections) {
    openSample("systemds/basic.txt.zst");
    EXPECT_FALSE(offeredPages().contains("gc"));
    openSample("g1/stats-only.log.zst");
    EXPECT_TRUE(offeredPages().contains("gc"));
}

TEST_F(GcPageTest, ATimeRangeGivesItsTotalsUntilItIsCleared) {
    openSample("g1/stats-only.log.zst");
    showPage("gc");
    EXPECT_THAT(labelText(), HasSubstr("354,539"));

    workspace().setTimeRange(TimeRange{Millis(0), Millis(100)});
    settle();
    EXPECT_THAT(labelText(), testing::AllOf(HasSubstr("to 100 ms"), HasSubstr("3,072"), HasSubstr("4,799")));
    find<QTabWidget>("gcTabs").setCurrentIndex(1);
    EXPECT_EQ(shownRows("refinementTable").size(), 2);

    click(find<QPushButton>("gcWholeRun"));
    EXPECT_THAT(labelText(), HasSubstr("354,539"));
}

TEST_F(GcPageTest, ChartsAllOpenRunsWhenAsked) {
    openSample("g1/compare");
    showPage("gc");
    const auto seriesNames = [this] {
        std::vector<std::string> names;
        for (const Series& series : find<ChartPane>().chart().panels.at(0).series) {
            names.push_back(series.name);
        }
        return names;
    };
    const std::string second = workspace().runs().at(1).label;
    EXPECT_THAT(seriesNames(), testing::Not(testing::Contains(second)));
    click(find<QCheckBox>("gcAllRuns"));
    EXPECT_THAT(seriesNames(), testing::Contains(second));
}

TEST_F(GcPageTest, WithoutStatisticsItShowsThePausesAndTheFlags) {
    openSample("g1/no-refine-lines.log.zst");
    showPage("gc");
    EXPECT_TRUE(find<ChartPane>().chart().notRecorded);
    auto& tabs = find<QTabWidget>("gcTabs");
    EXPECT_FALSE(tabs.isTabVisible(1));
    tabs.setCurrentIndex(2);
    EXPECT_EQ(shownRows("pausesTable").size(), currentRun().pauses.size());
}

} // namespace
} // namespace jitlens::test
