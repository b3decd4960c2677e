#include "support/live_log.h"

#include <jitlens/model/follow.h>
#include <jitlens/model/views.h>

#include <gtest/gtest.h>

#include <fstream>

namespace jitlens::test {

TEST(Follow, ReadsEachByteOnceAndEndsAsAFreshLoad) {
    LiveLog live("hotspot/deopt-jdk17.log.zst");
    live.growTo(0.2);
    const auto follower = RunFollower::of(loadRuns(live.path()).front().run);

    RunPtr latest;
    for (const double share : {0.31, 0.5, 0.77, 1.0}) {
        live.growTo(share);
        const RunPtr grown = follower->poll({}).run;
        ASSERT_NE(grown, nullptr);
        EXPECT_GT(totalOf(*grown, "compile_ms"), latest ? totalOf(*latest, "compile_ms") : 0);
        latest = grown;
    }
    EXPECT_EQ(follower->bytesRead(), live.finalSize());
    EXPECT_EQ(follower->poll({}).run, nullptr);
    const jitlens::Run& whole = sampleRun("hotspot/deopt-jdk17.log.zst");
    for (const char* name : {"compilations", "inlining", "deopts", "phases"}) {
        EXPECT_EQ(rowsOf(tableView(name).make(*latest, {})), rowsOf(tableView(name).make(whole, {}))) << name;
    }
    EXPECT_TRUE(readSourceText(*latest, latest->compilations[compilationOf(*latest, 1)].log)
                    .starts_with("<task compile_id='1' "));

    live.exit();
    EXPECT_EQ(dumpOf(*follower->poll({}).run), dumpOf(whole));
}

TEST(Follow, CatchesUpWithAJvmThatExitedWhileItsLogWasBeingOpened) {
    LiveLog live("hotspot/deopt-jdk17.log.zst");
    live.growTo(0.5);
    const RunPtr opened = loadRuns(live.path()).front().run;
    live.exit();
    const RunPtr latest = RunFollower::of(opened)->poll({}).run;
    ASSERT_NE(latest, nullptr);
    EXPECT_EQ(dumpOf(*latest), dumpOf(sampleRun("hotspot/deopt-jdk17.log.zst")));
}

TEST(Follow, DoesNotReadTheLogOfAJvmThatWasKilledLongAgo) {
    LiveLog live("hotspot/deopt-jdk17.log.zst");
    live.growTo(0.5);
    std::filesystem::last_write_time(live.path(),
                                     std::filesystem::last_write_time(live.path()) - std::chrono::hours(1));
    const auto follower = RunFollower::of(loadRuns(live.path()).front().run);
    EXPECT_EQ(follower->poll({}).run, nullptr);
    EXPECT_EQ(follower->bytesRead(), 0U);
}

TEST(Follow, AnOverwrittenLogStartsANewRun) {
    LiveLog live("hotspot/deopt-jdk17.log.zst");
    live.growTo(0.5);
    const auto follower = RunFollower::of(loadRuns(live.path()).front().run);
    std::ofstream(live.path()) << "";
    EXPECT_TRUE(follower->poll({}).successors.empty());
    std::ofstream(live.path()) << sampleText("hotspot/osr-jdk21.log.zst");
    const RunFollower::News news = follower->poll({});
    EXPECT_EQ(news.run, nullptr);
    ASSERT_EQ(news.successors.size(), 1U);
    EXPECT_EQ(totalOf(*news.successors.front().run, "compilations"), 13);
}

TEST(Follow, APackedLogIsNotFollowed) {
    EXPECT_EQ(RunFollower::of(loadRuns(samplePath("hotspot/osr-jdk21.log.zst")).front().run), nullptr);
}

} // namespace jitlens::test
