#include "support/live_log.h"
#include "ui/support/window_test.h"

#include <QTest>

#include <fstream>

namespace jitlens::test {

using FollowWindow = WindowTest;

TEST_F(FollowWindow, KeepsTheSelectionWhileTheLogGrowsAndAddsItsSuccessor) {
    LiveLog live("hotspot/deopt-jdk17.log.zst");
    live.growTo(0.4);
    open(live.path());
    workspace().goTo(Place::of(currentRun(), compilationOf(currentRun(), 5)));
    const auto selectedId = [this] { return currentRun().compilations[workspace().selection().compilation].compileId; };
    constexpr int patienceMs = 30'000;

    live.growTo(1);
    ASSERT_TRUE(QTest::qWaitFor([this] { return totalOf(currentRun(), "compile_ms") == 968; }, patienceMs));
    EXPECT_EQ(selectedId(), 5);

    live.exit();
    ASSERT_TRUE(QTest::qWaitFor([this] { return currentRun().diagnostics.empty(); }, patienceMs));
    EXPECT_EQ(selectedId(), 5);
    EXPECT_EQ(workspace().runs().size(), 1U);

    std::ofstream(live.path()) << sampleText("hotspot/osr-jdk21.log.zst");
    ASSERT_TRUE(QTest::qWaitFor([this] { return workspace().runs().size() == 2; }, patienceMs));
    EXPECT_EQ(totalOf(currentRun(), "compilations"), 13);
}

} // namespace jitlens::test
