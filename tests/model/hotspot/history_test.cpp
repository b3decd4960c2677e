#include "log_text.h"

#include <jitlens/model/method_names.h>
#include <jitlens/model/vm_flags.h>

#include <QRegularExpression>

namespace jitlens::test {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::array totalKeys = {"compilations", "nmethods",   "traps",      "invalidations", "failed",
                                  "stale",        "compile_ms", "recompiles", "recompile_ms",  "inlined_calls"};

const std::vector<std::pair<std::string, std::array<double, totalKeys.size()>>> knownTotals = {
    {"asm-hex-jdk17", {4, 5, 3, 3, 0, 0, 432, 1, 168, 0}},
    {"asm-hex-jdk25", {5, 8, 3, 3, 0, 1, 244, 1, 134, 0}},
    {"asm-hsdis-jdk11", {5, 5, 3, 3, 0, 0, 382, 1, 64, 0}},
    {"asm-hsdis-jdk8", {4, 4, 3, 3, 0, 0, 238, 1, 72, 0}},
    {"bailout-jdk21", {105, 100, 7, 36, 7, 0, 455, 8, 50, 285}},
    {"deopt-jdk17", {59, 61, 30, 42, 0, 0, 968, 33, 889, 117}},
    {"deopt-jdk25", {61, 65, 30, 42, 0, 0, 912, 33, 836, 119}},
    {"deopt-jdk8", {72, 73, 27, 46, 0, 0, 852, 36, 765, 138}},
    {"escape-jdk21", {29, 30, 1, 10, 0, 0, 53, 0, 0, 107}},
    {"escape-jdk8", {35, 36, 1, 10, 0, 0, 26, 0, 0, 138}},
    {"excerpt-late-retry-jdk21", {6, 5, 0, 0, 1, 0, 6451, 0, 0, 764}},
    {"lambdas-jdk11", {192, 217, 1, 31, 0, 0, 691, 1, 1, 436}},
    {"lambdas-jdk25", {145, 177, 0, 27, 0, 0, 538, 0, 0, 512}},
    {"locale-de-jdk25", {14, 17, 3, 7, 0, 0, 93, 2, 43, 2}},
    {"locale-de-jdk8", {21, 22, 3, 8, 0, 0, 54, 2, 32, 8}},
    {"memstat-jdk25", {114, 119, 11, 49, 0, 0, 1426, 14, 391, 545}},
    {"memstat-quiet-jdk25", {13, 16, 3, 7, 0, 0, 118, 2, 54, 0}},
    {"memstat-summary-jdk25", {14, 17, 3, 7, 0, 0, 115, 2, 37, 2}},
    {"mixed-jdk17", {109, 111, 11, 50, 0, 0, 2305, 14, 853, 579}},
    {"names-jdk17", {78, 84, 0, 9, 0, 0, 84, 7, 1, 247}},
    {"names-jdk8", {86, 89, 0, 10, 0, 0, 87, 7, 0, 216}},
    {"osr-jdk21", {13, 14, 3, 7, 0, 0, 79, 2, 46, 1}},
    {"osr-jdk8", {20, 21, 3, 8, 0, 0, 118, 2, 98, 8}},
    {"tour-c1only-jdk21", {61, 63, 0, 0, 0, 1, 181, 0, 0, 167}},
    {"tour-jdk11", {141, 145, 7, 38, 0, 5, 4035, 5, 1189, 486}},
    {"tour-jdk17", {105, 106, 11, 48, 0, 1, 2509, 13, 816, 508}},
    {"tour-jdk21", {103, 104, 9, 42, 0, 0, 2257, 9, 693, 508}},
    {"tour-jdk25", {111, 115, 11, 48, 0, 0, 2983, 13, 941, 511}},
    {"tour-jdk8", {111, 111, 13, 50, 0, 2, 2350, 18, 800, 420}},
    {"tour-notiered-jdk8", {55, 56, 13, 10, 0, 0, 2890, 8, 888, 329}},
};

std::map<std::string, int> retirements(const jitlens::Run& run) {
    std::map<std::string, int> counts;
    for (const Invalidation& each : run.invalidations) {
        ++counts[std::string(nameOf(each.cause)) + " " +
                 std::string(run.strings[each.trap ? run.traps[each.trap].reason : each.detail])];
    }
    return counts;
}

} // namespace

TEST(HotSpotHistory, TotalsAreTheKnownOnes) {
    for (const auto& [name, totals] : knownTotals) {
        const jitlens::Run& run = sampleRun("hotspot/" + name + ".log.zst");
        for (std::size_t index = 0; index < totalKeys.size(); ++index) {
            EXPECT_EQ(totalOf(run, totalKeys.at(index)).valueOr(-1), totals.at(index))
                << name << ' ' << totalKeys.at(index);
        }
        EXPECT_THAT(diagnosticsOf(run), IsEmpty()) << name;
    }
}

TEST(HotSpotHistory, Jdk7IsRead) {
    const jitlens::Run& run = sampleRun("hotspot/deopt-jdk7.log.zst");
    EXPECT_EQ(jdkFeatureVersion(run), 7);
    for (const auto& [key, total] :
         {std::pair("compilations", 30), {"nmethods", 28}, {"traps", 26}, {"invalidations", 19}, {"compile_ms", 55}}) {
        EXPECT_EQ(totalOf(run, key).valueOr(-1), total) << key;
    }
    EXPECT_THAT(diagnosticsOf(run), IsEmpty());
}

TEST(HotSpotHistory, AMissingLevelIsTheRunsHighestTier) {
    const auto installedAs = [](std::string_view name) {
        auto rows = tableRows("compilations", sampleRun(name), {}, {"outcome", "compiler", "tier"});
        std::erase_if(rows, [](const std::string& row) { return !row.starts_with("installed"); });
        return rows;
    };
    EXPECT_THAT(installedAs("hotspot/tour-c1only-jdk21.log.zst"),
                testing::AllOf(testing::SizeIs(61), Each("installed|C1|1")));
    EXPECT_THAT(installedAs("hotspot/tour-notiered-jdk8.log.zst"),
                testing::AllOf(testing::SizeIs(55), Each("installed|C2|4")));
}

TEST(HotSpotHistory, TheTierCanChangeInTheQueue) {
    const RunPtr run =
        runOf(logWith("<task_queued compile_id='1' method='A root ()V' level='3' stamp='0.750'/>\n"
                      "<nmethod compile_id='1' compiler='c1' level='2' method='A root ()V' stamp='1.019'/>\n",
                      taskWith("")));
    EXPECT_THAT(
        tableRows("compilations", *run, 1, {"method", "tier", "start_ms", "queue_ms", "compile_ms", "code_bytes"}),
        ElementsAre("A.root()|2|1000|250|20|64"));
}

TEST(HotSpotHistory, FailuresAndFragmentsHaveTheirOutcome) {
    EXPECT_THAT(tableRows("compilations", sampleRun("hotspot/bailout-jdk21.log.zst"), {}, {"outcome", "failure"}),
                Contains("failed|out of nodes parsing method"));
    EXPECT_FALSE(sampleRun("hotspot/bailout-jdk21.log.zst").barredMethods.empty());
    EXPECT_THAT(
        tableRows("compilations", sampleRun("hotspot/tour-jdk17.log.zst"), 108, {"method", "outcome", "compile_ms"}),
        ElementsAre("Tour.run(int, int)|unfinished|-"));
}

TEST(HotSpotHistory, InferredCausesAreThoseThatJdk25States) {
    const jitlens::Run& inferred = sampleRun("hotspot/deopt-jdk17.log.zst");
    EXPECT_EQ(retirements(inferred), retirements(sampleRun("hotspot/deopt-jdk25.log.zst")));
    EXPECT_EQ(retirements(inferred)["class loading DeoptStorm$Late"], 3);
    EXPECT_TRUE(std::ranges::all_of(inferred.invalidations, &Invalidation::inferred));
}

TEST(HotSpotHistory, ATrapNamesItsInnermostFrame) {
    EXPECT_EQ(tableRows("deopts", sampleRun("hotspot/asm-hex-jdk17.log.zst"), {},
                        {"compile_id", "at_ms", "reason", "action", "method", "bci"})
                  .at(0),
              "2|1076|unstable_if|reinterpret|Osr.sieve(int)|34");
}

TEST(HotSpotHistory, CodeCacheReadingsAreInOrderOfTime) {
    const jitlens::Run& run = sampleRun("hotspot/deopt-jdk17.log.zst");
    EXPECT_EQ(run.codeCache.size(), occurrences(sampleText("hotspot/deopt-jdk17.log.zst"), "<code_cache "));
    EXPECT_TRUE(std::ranges::is_sorted(run.codeCache, {}, &CodeCacheReading::at));
}

TEST(HotSpotPhases, OnJdk8TheRowsAreTheLogsElements) {
    const std::string text = sampleText("hotspot/tour-jdk8.log.zst");
    const jitlens::Run& run = sampleRun("hotspot/tour-jdk8.log.zst");
    const QRegularExpression element("<phase name='([^']*)'(?: nodes='(\\d+)' live='(\\d+)')?");
    for (const Compilation& compilation : run.compilations) {
        std::vector<std::string> expected;
        for (const auto& match :
             element.globalMatch(QString::fromStdString(text.substr(compilation.log.offset, compilation.log.length)))) {
            expected.push_back((match.captured(1) +
                                (match.hasCaptured(2) ? '|' + match.captured(2) + '|' + match.captured(3) : "|-|-"))
                                   .toStdString());
        }
        EXPECT_EQ(tableRows("phases", run, compilation.compileId, {"phase", "start_nodes", "start_live"}), expected);
    }
    EXPECT_THAT(tableRows("phases", run, 77, {"depth", "phase", "end_nodes", "end_live", "live_added"}),
                ElementsAre("0|parse|98|45|42", "0|optimizer|110|43|-2", "1|idealLoop|106|45|0", "1|ccp|106|45|0",
                            "0|matcher|40|40|-3", "0|regalloc|55|53|1", "0|output|62|57|4"));
}

TEST(HotSpotPhases, Jdk17HasOnlyC1sTimes) {
    const jitlens::Run& run = sampleRun("hotspot/tour-jdk17.log.zst");
    EXPECT_THAT(tableRows("phases", run, {}, {"start_nodes", "end_nodes", "start_live", "end_live"}), Each("-|-|-|-"));
    EXPECT_EQ(tableRows("phases", run, 1, {"depth", "phase", "ms"}).at(2), "1|parse_hir|0");
    EXPECT_TRUE(tableView("phases").make(run, {.compileId = 82}).notRecorded);
}

TEST(HotSpotPhases, Jdk25HasMemStatOrElseTheParsedGraph) {
    EXPECT_THAT(
        tableRows("phases", sampleRun("hotspot/memstat-jdk25.log.zst"), 94, {"phase", "start_live", "end_live"}),
        testing::IsSupersetOf({"iterGVN|304|258", "ccp|234|218", "macroExpand|225|262"}));
    EXPECT_THAT(tableRows("phases", sampleRun("hotspot/asm-hex-jdk25.log.zst"), {}, {"phase"}),
                testing::AllOf(testing::SizeIs(5), Each("parse")));
}

TEST(HotSpotNames, EverySpellingGivesOneName) {
    for (const char* name : {"hotspot/names-jdk8.log.zst", "hotspot/names-jdk17.log.zst"}) {
        EXPECT_THAT(tableRows("methods", sampleRun(name), {}, {"method", "compilations"}),
                    testing::IsSupersetOf({"Names$Größe.länge(int)|1", "Names.𝒳axis(int)|1", "Names$𝒴Box.open(int)|1",
                                           "Odd.a::b (3 bytes)(int)|2", "Odd.it's \"a\" & b(int)|2",
                                           "Odd.line\nbreak(int)|2"}));
    }
}

TEST(HotSpotNames, AHiddenClassesAddressIsNoPackage) {
    const jitlens::Run& run = sampleRun("hotspot/lambdas-jdk25.log.zst");
    const auto& names = run.index<MethodNames>();
    const IdRange<Method> methods = run.methods.ids();
    const auto lambda = std::ranges::find_if(
        methods, [&](MethodId id) { return names.full(id) == "Lambdas$$Lambda/0x000000002f040210.<init>(int)"; });
    ASSERT_TRUE(lambda != methods.end());
    EXPECT_EQ(names.package(*lambda), "");
    EXPECT_EQ(compileCommandPattern(run, *lambda), "Lambdas$$Lambda*.<init>(I)V");
}

TEST(HotSpotHeader, WordsOfAPropertysValueAreNoFlags) {
    const RunPtr run = runOf(replaced(logWith("", ""), "<tty>",
                                      "<args>\n-Xmx1g -Dchild=a -XX:+Secret -Xss1m -XX:-UseOSR </args>\n"
                                      "<properties>\nchild=a -XX:+Secret -Xss1m\n</properties>\n<tty>"));
    ASSERT_EQ(run->flags.size(), 2U);
    EXPECT_EQ(run->strings[run->flags[1].text], "-XX:-UseOSR");
}

TEST(HotSpotHeader, NamesTheVmAndItsJdk) {
    const jitlens::Run& run = sampleRun("hotspot/tour-c1only-jdk21.log.zst");
    EXPECT_EQ(run.strings[run.vm.mainClass], "Tour");
    EXPECT_EQ(run.strings[run.vm.architecture], "amd64");
    EXPECT_EQ(flagValue(run, "TieredStopAtLevel"), "1");
    EXPECT_EQ(jdkFeatureVersion(run), 21);
    EXPECT_EQ(jdkFeatureVersion(sampleRun("hotspot/tour-jdk8.log.zst")), 8);
    EXPECT_EQ(jdkFeatureVersion(sampleRun("hotspot/tour-jdk25.log.zst")), 25);
}

} // namespace jitlens::test
