#include "support/support.h"

#include <jitlens/model/error.h>
#include <jitlens/model/method_names.h>
#include <jitlens/model/snapshot.h>
#include <jitlens/ui/job.h>

#include <fstream>
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <QSemaphore>
#include <QSignalSpy>
#include <QTest>

namespace jitlens {
namespace {

using namespace test;

class WorkspaceTest : public testing::Test {
protected:
    const jitlens::Run& open(std::string_view sample) {
        workspace.open({samplePath(sample)});
        workspace.settle();
        return *workspace.runs().back().run;
    }
    std::string_view selectedName() const {
        return workspace.selection().run->index<MethodNames>().brief(workspace.selection().method);
    }
    MaybeInt selectedId() const {
        return workspace.selection().run->compilations[workspace.selection().compilation].compileId;
    }

    Workspace workspace;
};

TEST_F(WorkspaceTest, ListsRunsInTheOrderAskedForWithDistinctLabelsAndColours) {
    workspace.open({samplePath("hotspot/deopt-jdk17.log.zst"), samplePath("hotspot/missing.log")});
    workspace.open({samplePath("hotspot/deopt-jdk17.log.zst")}, RunGroup::New);
    const QSignalSpy failures(&workspace, &Workspace::failed);
    workspace.settle();
    ASSERT_EQ(workspace.runs().size(), 2U);
    EXPECT_NE(workspace.runs()[0].label, workspace.runs()[1].label);
    EXPECT_NE(workspace.runs()[0].colour, workspace.runs()[1].colour);
    EXPECT_EQ(workspace.runs()[1].group, RunGroup::New);
    ASSERT_EQ(failures.size(), 1);
    EXPECT_TRUE(failures[0][0].toString().contains("missing.log"));
}

TEST_F(WorkspaceTest, ASnapshotOfBothSidesKeepsItsGroupsAndOpensOnTheComparison) {
    const RunPtr run = runOf(sampleText("hotspot/osr-jdk8.log.zst"));
    const TempFolder folder;
    const std::vector<LabelledRun> sides{{run, "before", RunGroup::Base}, {run, "after", RunGroup::New}};
    saveSnapshot(folder / "both.jitlens", sides);
    workspace.open({folder / "both.jitlens"});
    workspace.settle();
    ASSERT_EQ(workspace.runs().size(), 2U);
    EXPECT_EQ(workspace.runs()[1].group, RunGroup::New);
    EXPECT_EQ(workspace.page(), "compare");
}

TEST_F(WorkspaceTest, ACancelledLoadAddsNothingAndIsNoFailure) {
    const QSignalSpy failures(&workspace, &Workspace::failed);
    workspace.open({samplePath("hotspot/tour-jdk21.log.zst")});
    workspace.cancelLoading();
    workspace.settle();
    EXPECT_TRUE(workspace.runs().empty());
    EXPECT_TRUE(failures.isEmpty());
    open("hotspot/osr-jdk8.log.zst");
    EXPECT_EQ(workspace.runs().size(), 1U);
}

TEST_F(WorkspaceTest, ALoadFromAStalledPipeCanBeCancelled) {
    const TempFolder folder;
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), S_IRWXU), 0);
    workspace.open({folder / "pipe"});
    // Opening returns once the load has the other end.
    const std::ofstream writer(folder / "pipe");
    workspace.cancelLoading();
    EXPECT_TRUE(QTest::qWaitFor([this] { return !workspace.isBusy(); }, 30'000));
}

TEST_F(WorkspaceTest, KeepsTheMethodFromRunToRunAndForgetsPlacesInAClosedOne) {
    const auto& first = open("hotspot/deopt-jdk17.log.zst");
    const Place branches = Place::of(first, compilationOf(first, 18));
    workspace.goTo(branches);
    const auto& second = open("hotspot/deopt-jdk25.log.zst");
    EXPECT_EQ(workspace.selection().run, &second);
    EXPECT_EQ(selectedName(), "DeoptStorm.branches");
    workspace.closeRuns(std::array{&first});
    EXPECT_FALSE(workspace.canGoBack());
    workspace.goTo(branches);
    EXPECT_EQ(workspace.selection().run, &second);
}

TEST_F(WorkspaceTest, ALaterReadingKeepsTheSelectionAndTheWayBack) {
    const std::string log = sampleText("hotspot/deopt-jdk17.log.zst");
    const RunPtr early = runOf(log.substr(0, log.find("<task_queued compile_id='22'")));
    workspace.addRuns({{early, "live"}});
    workspace.goTo(Place::of(*early, compilationOf(*early, 12)));
    workspace.goTo(Place::of(*early, compilationOf(*early, 16)));
    const RunPtr later = runOf(log);
    workspace.replaceRun(early.get(), later);
    EXPECT_EQ(workspace.currentRun()->label, "live");
    EXPECT_EQ(workspace.selection().run, later.get());
    EXPECT_EQ(selectedId(), 16);
    workspace.goBack();
    EXPECT_EQ(workspace.selection().run, later.get());
    EXPECT_EQ(selectedId(), 12);
}

TEST_F(WorkspaceTest, ANewerJobStopsAndReplacesTheOneBefore) {
    Job job(workspace);
    QSemaphore started;
    std::vector<int> results;
    const auto keep = [&results](int result) { results.push_back(result); };
    job.start(
        [&started](const std::stop_token& stop) {
            started.release();
            while (!stop.stop_requested()) {
                std::this_thread::yield();
            }
            return 1;
        },
        keep);
    started.acquire();
    job.start([](const std::stop_token&) { return 2; }, keep);
    workspace.settle();
    EXPECT_THAT(results, testing::ElementsAre(2));
}

TEST_F(WorkspaceTest, AJobThatThrowsIsReported) {
    const QSignalSpy failures(&workspace, &Workspace::failed);
    Job job(workspace);
    job.start([](const std::stop_token&) -> int { throw Error("no room"); }, [](int) { FAIL(); });
    workspace.settle();
    ASSERT_EQ(failures.size(), 1);
    EXPECT_EQ(failures[0][0].toString(), "no room");
}

} // namespace
} // namespace jitlens
