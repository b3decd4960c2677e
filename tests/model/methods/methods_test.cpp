#include "support/support.h"

#include <jitlens/model/method_history.h>
#include <jitlens/model/method_names.h>
#include <jitlens/model/method_search.h>
#include <jitlens/model/views.h>

#include <gmock/gmock.h>

namespace jitlens {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;

const Run& deoptStorm() {
    return sampleRun("hotspot/deopt-jdk17.log.zst");
}

std::string_view bestNameFor(const Run& run, const std::string& text) {
    return run.index<MethodNames>().full(bestMethodFor(run, {.methodText = text}));
}

TEST(MethodHistory, FollowsEachCompilationWithItsTrapsAndItsRetirement) {
    const auto& run = deoptStorm();
    const std::vector<HistoryEvent> history = historyOf(run, run.compilations[compilationOf(run, 18)].method);
    std::vector<std::string> titles;
    std::ranges::transform(history, std::back_inserter(titles), &HistoryEvent::title);
    titles.resize(6);
    EXPECT_THAT(titles, ElementsAre("C1 tier 3", "Retired", "C2 tier 4", "1 trap", "Retired", "C1 tier 3"));
    EXPECT_EQ(history[1].summary, "replaced (inferred)");
    EXPECT_THAT(history[3].summary, testing::StartsWith("unstable_if @"));
    EXPECT_EQ(history[3].place.compilation, compilationOf(run, 18));
    EXPECT_THAT(history[4].detail, HasSubstr("after a trap: unstable_if"));
}

TEST(MethodHistory, AccountsForEveryTrap) {
    const auto& run = deoptStorm();
    int traps = 0;
    for (const std::string& event : rowsOf(tableView("method-history").make(run, {}), {"event"})) {
        traps += event.find(" trap") == std::string::npos ? 0 : std::stoi(event);
    }
    EXPECT_GT(traps, 0);
    EXPECT_EQ(traps, std::ssize(run.traps));
}

TEST(MethodHistory, NamesAFailureAndThatTheJvmGaveUp) {
    const auto rows =
        rowsOf(tableView("method-history").make(sampleRun("hotspot/bailout-jdk21.log.zst"), {}), {"event", "detail"});
    EXPECT_THAT(rows, testing::Contains(HasSubstr("failed: ")));
    EXPECT_THAT(rows, testing::Contains(testing::StartsWith("Not compilable|the JVM will not try again")));
}

TEST(MethodTree, AddsUpToTheTotalsAtEveryLevel) {
    const auto& run = sampleRun("hotspot/tour-jdk21.log.zst");
    const Table tree = tableView("method-tree").make(run, {});
    const auto cell = [&tree](std::string_view key, std::size_t row) {
        return std::ranges::find(tree.columns, key, &Column::key)->cell(row).number().value_or(0);
    };
    std::array<double, 4> times{};
    std::array<double, 4> counts{};
    for (std::size_t row = 0; row < tree.rowCount; ++row) {
        times.at(tree.depth(row)) += cell("compile_ms", row);
        counts.at(tree.depth(row)) += cell("compilations", row);
    }
    EXPECT_THAT(times, testing::Each(testing::DoubleNear(*totalOf(run, "compile_ms"), 1e-6)));
    EXPECT_THAT(counts, testing::Each(*totalOf(run, "compilations")));
}

TEST(MethodTree, HoldsOnlyWhatPassesTheFilter) {
    const Table tree =
        tableView("method-tree").make(deoptStorm(), {.filter = {.methodText = "lookup", .tier = Tier::Optimised}});
    EXPECT_THAT(rowsOf(tree, {"depth", "name"}), ElementsAre("0|(no package)", "1|DeoptStorm", "2|lookup(int[], int)",
                                                             "3|#16 C2 tier 4", "3|#34 C2 tier 4", "3|#47 C2 tier 4"));
    EXPECT_FALSE(tree.place(1));
    EXPECT_EQ(tree.place(3).compilation, compilationOf(deoptStorm(), 16));
}

TEST(MethodSearch, PrefersAnExactNameToACostlierPart) {
    EXPECT_EQ(bestNameFor(deoptStorm(), "Add::APPLY"), "DeoptStorm$Add.apply(int)");
    EXPECT_EQ(bestNameFor(deoptStorm(), "no such method"), "");
    const auto& tour = sampleRun("hotspot/tour-jdk21.log.zst");
    EXPECT_EQ(bestNameFor(tour, "HashMap.put"), "java.util.HashMap.put(Object, Object)");
}

} // namespace
} // namespace jitlens
