#include "support/support.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::HasSubstr;

std::string ordersLog(const std::string& name) {
    return samplePath("hotspot/compare/compare-" + name + "-jdk25.log.zst").string();
}

ProcessResult compareOrders(const std::string& next, const std::vector<std::string>& options) {
    std::vector<std::string> arguments = {"compare", "--base", ordersLog("base-1"), ordersLog("base-2"), "--new", next};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return runJitlens(arguments);
}

TEST(CompareCommand, ExitsWithThreeOnlyWhenAGateFails) {
    EXPECT_EQ(compareOrders(ordersLog("changed-1"), {}).status, 0);
    EXPECT_EQ(compareOrders(ordersLog("base-3"), {"--fail-on-regression"}).status, 0);
    EXPECT_EQ(compareOrders(ordersLog("changed-1"), {"--limit", "compilations=+500%"}).status, 0);
    EXPECT_EQ(compareOrders(ordersLog("changed-1"), {"--limit", "compilations=+1%"}).status, 3);
    const ProcessResult failed = compareOrders(ordersLog("changed-1"), {"--fail-on-regression"});
    EXPECT_EQ(failed.status, 3);
    EXPECT_THAT(failed.out, HasSubstr("Orders.tax grew from 10 to 419 bytes"));
    EXPECT_THAT(failed.out, HasSubstr("noise cannot be judged"));
}

TEST(CompareCommand, AGateThatCannotJudgeIsAnError) {
    const TempFolder folder;
    const std::string log = sampleText("hotspot/compare/compare-base-3-jdk25.log.zst");
    const std::string empty = folder.write("empty.log", log.substr(0, log.find("<task_queued"))).string();
    const std::string gc = folder
                               .write("gc.log", "[0.004s][info][gc] Using G1\n[0.100s][info][gc] GC(0) Pause Young "
                                                "(Normal) (G1 Evacuation Pause) 24M->3M(256M) 2.345ms\n")
                               .string();
    folder.write("night/a.log", log);
    folder.write("night/b.jitlens", readFile(samplePath("snapshots/version-1-gaps.jitlens")).substr(0, 500));
    for (const auto& [result, cause] : std::vector<std::pair<ProcessResult, std::string>>{
             {compareOrders((folder / "night").string(), {"--fail-on-regression"}), "a run may be lost"},
             {compareOrders(empty, {"--fail-on-regression"}), "no compilations"},
             {compareOrders(empty, {"--limit", "compilations=+5%"}), "no compilations"},
             {compareOrders(gc, {}), "nothing in common"},
             {compareOrders(ordersLog("base-3"), {"--limit", "refinement_ms=+5%"}), "does not record refinement_ms"}}) {
        EXPECT_EQ(result.status, 1);
        EXPECT_THAT(result.err, HasSubstr(cause));
        EXPECT_EQ(result.out, "");
    }
    EXPECT_EQ(compareOrders(empty, {"--limit", "typo=+5%"}).status, 2);
    EXPECT_EQ(runJitlens({"compare", "--base", empty}).status, 2);
}

TEST(CompareCommand, JsonHasEveryKey) {
    const QJsonObject top =
        QJsonDocument::fromJson(compareOrders(ordersLog("changed-1"), {"--format", "json"}).out.c_str()).object();
    EXPECT_EQ(top["totals"][0]["total"], "compilations");
    EXPECT_EQ(top["changes"][0]["direction"], "worse");
    EXPECT_TRUE(top["changes"][0]["bci"].isDouble());
    for (const QJsonValue& change : {top["changes"][0], top["unstable"][0]}) {
        for (const char* key : {"kind", "direction", "method", "bci", "callee", "base", "new", "explanation"}) {
            EXPECT_TRUE(change.toObject().contains(key)) << key;
        }
    }
}

TEST(CompareCommand, ASnapshotWithGroupsComparesLikeItsLogs) {
    const TempFolder folder;
    const std::string file = (folder / "both.jitlens").string();
    ASSERT_EQ(runJitlens({"snapshot", "--base", ordersLog("base-1"), ordersLog("base-2"), "--new",
                          ordersLog("changed-1"), "-o", file})
                  .status,
              0);
    const std::string fromLogs = compareOrders(ordersLog("changed-1"), {"--format", "markdown", "--all"}).out;
    EXPECT_THAT(fromLogs, HasSubstr("### Worse (2)"));
    EXPECT_EQ(runJitlens({"compare", file, "--format", "markdown", "--all"}).out, fromLogs);
    EXPECT_EQ(runJitlens({"compare", "-", "--format", "markdown", "--all"}, readFile(file)).out, fromLogs);
}

TEST(SnapshotCommand, ADamagedFileExitsWithOne) {
    const TempFolder folder;
    const std::string file = readFile(samplePath("snapshots/version-1.jitlens"));
    const ProcessResult result = runJitlens({"summary", folder.write("cut.jitlens", file.substr(0, 999)).string()});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("cut.jitlens: the snapshot is damaged"));
}

} // namespace
} // namespace jitlens::test
