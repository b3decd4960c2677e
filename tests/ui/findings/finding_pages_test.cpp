#include "ui/support/window_test.h"

#include <jitlens/model/method_names.h>
#include <jitlens/ui/chart_pane.h>

#include <QTest>

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::HasSubstr;
using testing::Not;

class FindingPagesTest : public WindowTest {
protected:
    std::string_view selectedMethod() {
        return currentRun().index<MethodNames>().brief(workspace().selection().method);
    }
};

TEST_F(FindingPagesTest, AFindingLeadsToItsBytecode) {
    openSample("hotspot/compare/compare-changed-1-jdk25.log.zst");
    clickRow("findings", "Orders.tax is too big");
    EXPECT_EQ(workspace().page(), "code");
    EXPECT_EQ(selectedMethod(), "Orders.price");
    EXPECT_EQ(workspace().selection().bci, MaybeInt(2));
}

TEST_F(FindingPagesTest, ARefusalIsExplainedWithItsCallers) {
    openSample("hotspot/compare/compare-changed-1-jdk25.log.zst");
    showPage("inlining");
    EXPECT_THAT(labelText(), AllOf(HasSubstr("Where Orders.tax(int) was"), HasSubstr("FreqInlineSize = 325 bytes")));
    EXPECT_EQ(shownRows("calleeCallers").size(), 5);
    clickRow("refusals", "virtual call");
    EXPECT_THAT(labelText(), HasSubstr("Where Orders$Discount.apply(int) was"));
    clickRow("calleeCallers", "Orders.checkout");
    EXPECT_EQ(workspace().selection().bci, MaybeInt(3));
}

TEST_F(FindingPagesTest, EachInliningTabHasItsRows) {
    openSample("hotspot/tour-jdk25.log.zst");
    showPage("inlining");
    showPage("verdicts");
    EXPECT_EQ(find<ChartPane>("inliningChart").chart().panels.size(), 3);
    showPage("callees");
    EXPECT_THAT(shownRows("calleeCallers"), Not(testing::IsEmpty()));
    showPage("receivers");
    EXPECT_THAT(shownRows("receivers"), Contains(HasSubstr("|megamorphic|")));
    showPage("intrinsics");
    EXPECT_THAT(shownRows("intrinsics"), Contains(HasSubstr("_max")));
    openSample("hotspot/escape-jdk21.log.zst");
    showPage("inlining");
    showPage("eliminations");
    EXPECT_THAT(shownRows("eliminations"), Contains(HasSubstr("Escape$Point")));
}

TEST_F(FindingPagesTest, ARunWithOnlyGraalsCountersOpensOnTheChart) {
    openSample("graal/jdk9/scopes-csv");
    showPage("inlining");
    EXPECT_EQ(find<ChartPane>("inliningChart").chart().panels.at(0).title, "Graal's counters");
}

TEST_F(FindingPagesTest, ATabIsOfferedOnlyIfTheRunHasSomethingForIt) {
    openSample("graal/jdk9/scopes-csv");
    EXPECT_TRUE(window().offers("inlining"));
    EXPECT_TRUE(window().offers("verdicts"));
    EXPECT_FALSE(window().offers("receivers"));
    EXPECT_FALSE(window().offers("methods"));
}

TEST_F(FindingPagesTest, ATrapSiteShowsItsTrapsAndFollowsTheFilter) {
    openSample("hotspot/deopt-jdk17.log.zst");
    showPage("deoptimisations");
    EXPECT_THAT(labelText(), HasSubstr("unstable_if at bci 59"));
    clickRow("trap-sites", "null_check");
    EXPECT_THAT(shownRows("siteTraps"), AllOf(testing::SizeIs(3), Each(HasSubstr("DeoptStorm.lookup"))));

    workspace().setTimeRange(TimeRange{Millis(530), Millis(538)});
    settle();
    EXPECT_THAT(shownRows("trap-sites"), testing::ElementsAre(HasSubstr("class_check")));
    EXPECT_EQ(shownRows("siteTraps").size(), 4);
    workspace().setTimeRange(TimeRange{Millis(0), Millis(1)});
    settle();
    EXPECT_THAT(labelText(), AllOf(HasSubstr("None passes the filter"), Not(HasSubstr("class_check"))));
}

TEST_F(FindingPagesTest, InvalidationsWithoutCausesSaySo) {
    openSample("text/printinlining-jdk17.txt.zst");
    showPage("deoptimisations");
    EXPECT_THAT(labelText(), HasSubstr("The log gives no causes"));
    EXPECT_THAT(shownRows("invalidations"), Each(Not(HasSubstr("|no"))));
    showPage("failures");
    EXPECT_THAT(labelText(), HasSubstr("barred methods: there are none."));
}

TEST_F(FindingPagesTest, TheOtherDeoptimisationTabsFollowTheCurrentRun) {
    openSample("hotspot/deopt-jdk17.log.zst");
    showPage("deoptimisations");
    showPage("invalidations");
    EXPECT_THAT(shownRows("invalidations"), Contains(HasSubstr("DeoptStorm$Late")));
    showPage("hot-throws");
    EXPECT_EQ(shownRows("hot-throws").size(), 2);

    const auto* first = &currentRun();
    openSample("hotspot/bailout-jdk21.log.zst");
    workspace().closeRuns({&first, 1});
    showPage("deoptimisations");
    showPage("failures");
    clickRow("failures", "Tour.boxing");
    EXPECT_EQ(selectedMethod(), "Tour.boxing");
}

} // namespace
} // namespace jitlens::test
