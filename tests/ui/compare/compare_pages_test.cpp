#include "ui/support/window_test.h"

#include <jitlens/ui/chart_pane.h>

#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QTabWidget>
#include <QTest>

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class AcrossRuns : public WindowTest {
protected:
    void group(std::size_t first, std::size_t count, RunGroup side) {
        std::vector<const jitlens::Run*> runs;
        for (const LabelledRun& each : std::span(workspace().runs()).subspan(first, count)) {
            runs.push_back(each.run.get());
        }
        workspace().setGroup(runs, side);
        settle();
    }
    void openOrders() {
        for (const char* name : {"base-1", "base-2", "changed-1", "changed-2", "changed-3"}) {
            openSample("hotspot/compare/compare-" + std::string(name) + "-jdk25.log.zst");
        }
    }
};

TEST_F(AcrossRuns, OneRunOffersNeitherPage) {
    openSample("hotspot/osr-jdk8.log.zst");
    EXPECT_FALSE(offeredPages().contains("compare"));
    EXPECT_FALSE(offeredPages().contains("trends"));
}

TEST_F(AcrossRuns, CompareGuessesTheSidesUntilRunsAreGrouped) {
    openOrders();
    showPage("compare");
    EXPECT_THAT(labelText(), AllOf(HasSubstr("2 changes are worse"), HasSubstr("a guess")));
    group(0, 2, RunGroup::New);
    EXPECT_THAT(labelText(), HasSubstr("at least one base run"));
    group(2, 3, RunGroup::Base);
    EXPECT_THAT(labelText(), AllOf(HasSubstr("Nothing is worse; 2 better"), Not(HasSubstr("a guess"))));
}

TEST_F(AcrossRuns, AChangeShowsItsCauseAndBothTrees) {
    openOrders();
    showPage("compare");
    clickRow("changes", "grew from");
    EXPECT_THAT(labelText(), HasSubstr("New: refused: hot method too big"));
    EXPECT_THAT(shownRows("merged-inlining"), Contains(HasSubstr("10 → 419 bytes|inlined|refused")));
    EXPECT_THAT(find<ChartPane>("compared-histories").chart().panels.at(0).values.categories,
                testing::IsSupersetOf({"base-1", "base-2", "changed-3"}));

    workspace().setFilter({.methodText = "checkout"});
    settle();
    EXPECT_THAT(shownRows("changes"), AllOf(Contains(HasSubstr("megamorphic")), Not(Contains(HasSubstr("price")))));
}

TEST_F(AcrossRuns, TheVerdictsOfAChangeStayWithItsList) {
    openOrders();
    showPage("compare");
    EXPECT_TRUE(find<QLabel>("compared-verdicts").isVisible());
    find<QTabWidget>("compare-lists").setCurrentIndex(2);
    EXPECT_THAT(labelText(), Not(HasSubstr("New: virtual")));
}

TEST_F(AcrossRuns, CompareFollowsClosedRuns) {
    openOrders();
    showPage("compare");
    const std::vector<LabelledRun>& runs = workspace().runs();
    workspace().closeRuns(std::vector{runs[2].run.get(), runs[3].run.get(), runs[4].run.get()});
    settle();
    EXPECT_THAT(labelText(), AllOf(HasSubstr("Nothing is worse"), HasSubstr("noise cannot be judged")));
}

TEST_F(AcrossRuns, TrendsFollowTheChosenFigureAndMethod) {
    openOrders();
    showPage("trends");
    const auto& pane = find<ChartPane>("trend-chart");
    EXPECT_EQ(pane.chart().title, "Compile time across runs");
    QTest::keyClicks(&find<QComboBox>("trend-figure"), "Inlined");
    settle();
    EXPECT_EQ(pane.chart().title, "Inlined calls across runs");
    EXPECT_EQ(shownRows("trend").size(), 5);

    workspace().select(Place::of(currentRun(), selectCompilations(currentRun(), {.filter = {"Orders.batch"}}).front()));
    settle();
    EXPECT_EQ(pane.chart().title, "Inlined calls across runs");
    EXPECT_EQ(pane.chart().subtitle, "Orders.batch(int)");
}

TEST_F(AcrossRuns, SavesAllRunsAsASnapshot) {
    EXPECT_FALSE(action("Save Snapshot").isEnabled());
    openOrders();
    group(0, 2, RunGroup::Base);
    const TempFolder folder;
    chooseFile(action("Save Snapshot"), folder / "saved");
    const std::vector<LabelledRun> saved = loadRuns(folder / "saved.jitlens");
    ASSERT_EQ(saved.size(), 5);
    EXPECT_EQ(saved[1].group, RunGroup::Base);
    EXPECT_EQ(saved[4].label, workspace().runs()[4].label);
}

} // namespace
} // namespace jitlens::test
