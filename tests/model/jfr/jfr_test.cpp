#include "readers/jfr/chunk.h"
#include "support/support.h"

#include <jitlens/model/method_names.h>
#include <jitlens/model/totals.h>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include <random>

namespace jitlens::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view tour17 = "jfr/tour-jdk17.jfr.zst";
constexpr std::string_view tour25 = "jfr/tour-jdk25.jfr.zst";

/// The calls below the first call of a method, as "depth bci callee verdict".
std::vector<std::string> callsBelow(const Run& run, std::int32_t compileId, std::string_view method) {
    const auto& names = run.index<MethodNames>();
    std::vector<std::string> lines;
    std::optional<int> top;
    for (const CallSiteId id : run.compilations[compilationOf(run, compileId)].callSites) {
        const CallSite& site = run.callSites[id];
        if (top && site.depth <= *top) {
            break;
        }
        if (top) {
            lines.push_back(
                absl::StrFormat("%d %d %s %s", site.depth, *site.bci, names.brief(site.callee), nameOf(site.verdict)));
        } else if (names.brief(site.callee) == method) {
            top = site.depth;
        }
    }
    return lines;
}

TEST(Jfr, CountsWhatTheJdkCounts) {
    EXPECT_EQ(totalOf(sampleRun(tour17), "compilations"), 103);
    EXPECT_EQ(totalOf(sampleRun(tour25), "compilations"), 69);
    EXPECT_EQ(totalOf(sampleRun(tour25), "traps"), 14);
    EXPECT_EQ(sampleRun(tour25).codeCache.size(), 4U);
    EXPECT_THAT(diagnosticsOf(sampleRun(tour25)), testing::IsEmpty());
}

TEST(Jfr, DoesNotCountWhatItCannotRecord) {
    for (const std::string_view total : {"nmethods", "stale", "invalidations"}) {
        EXPECT_FALSE(totalOf(sampleRun(tour17), total)) << total;
    }
    EXPECT_FALSE(sampleRun(tour17).records(Recorded::Samples));
}

TEST(Jfr, NamesTheProcess) {
    const jitlens::Run& run = sampleRun(tour17);
    EXPECT_EQ(run.vm.processId, 12503);
    EXPECT_EQ(run.strings[run.vm.version], "17.0.15+6-Debian-1deb12u1");
    EXPECT_EQ(run.strings[run.vm.architecture], "amd64");
}

TEST(Jfr, ReadsACompilationWithItsPhases) {
    const jitlens::Run& run = sampleRun(tour17);
    const Compilation& row = run.compilations[compilationOf(run, 1262)];
    EXPECT_EQ(run.index<MethodNames>().brief(row.method), "Tour.run");
    EXPECT_EQ(row.compiler, Compiler::C2);
    EXPECT_TRUE(row.osr);
    EXPECT_FALSE(row.osrBci);
    EXPECT_EQ(row.codeBytes, 6872);
    EXPECT_NEAR((*row.duration).count(), 319.530432, 1e-6);
    ASSERT_EQ(row.phases.size(), 38U);
    const Phase& first = run.phases[row.phases.first];
    EXPECT_EQ(run.strings[first.name], "Before StringOpts");
    EXPECT_NEAR((*first.duration).count(), 27.575672, 1e-6);
    EXPECT_FALSE(first.endLive);
}

TEST(Jfr, RebuildsTheDepthOfARecursion) {
    EXPECT_THAT(callsBelow(sampleRun(tour17), 1262, "Tour.fibonacci"),
                ElementsAre("2 12 Tour.fibonacci inlined", "3 12 Tour.fibonacci refused", "3 18 Tour.fibonacci refused",
                            "2 18 Tour.fibonacci inlined"));
}

TEST(Jfr, HangsEachLateBodyOnItsOwnCall) {
    const std::vector<std::string> calls = callsBelow(sampleRun(tour17), 1262, "Tour.boxing");
    for (const std::string bci : {"6", "24", "41"}) {
        const auto call = std::ranges::find(calls, "2 " + bci + " Integer.valueOf inlined");
        ASSERT_LT(call + 1, calls.end());
        EXPECT_EQ(call[1], "3 28 Integer.<init> inlined");
    }
}

TEST(Jfr, DoesNotCallAReplacedConcatenationInlined) {
    EXPECT_THAT(callsBelow(sampleRun(tour17), 1262, "Tour.concatenate"),
                Contains("2 16 StringBuilder.toString postponed"));
}

TEST(Jfr, SaysThatThresholdsHidCompilations) {
    const jitlens::Run& run = sampleRun("jfr/default-jdk21.jfr.zst");
    EXPECT_THAT(diagnosticsOf(run), ElementsAre(HasSubstr("threshold hid")));
    EXPECT_THAT(std::string(run.strings[run.diagnostics[0].flags]), HasSubstr("jitlens.jfc"));
    EXPECT_FALSE(totalOf(run, "compilations"));
    EXPECT_FALSE(totalOf(run, "inlined_calls"));
    EXPECT_GT(metricTotal(run, "Compilations since JVM start"), 100);
    EXPECT_TRUE(run.records(Recorded::Samples));
}

TEST(Jfr, ChunksOfOneProcessAreOneRunInAnyOrder) {
    const std::string whole = sampleText("jfr/chunks-jdk17.jfr.zst");
    const std::size_t second = jfr::ChunkHeader::parse(whole).size;
    ASSERT_LT(second, whole.size());
    const RunPtr run = runOf(whole);
    EXPECT_GT(run->compilations.size(), runOf(whole.substr(0, second))->compilations.size());

    const TempFolder folder;
    folder.write("a.jfr", whole.substr(second));
    folder.write("b.jfr", whole.substr(0, second));
    folder.write("c.jfr", whole);
    const std::vector<LabelledRun> runs = loadRuns(folder.path());
    ASSERT_EQ(runs.size(), 1U);
    EXPECT_EQ(runs[0].run->compilations.size(), run->compilations.size());
    EXPECT_EQ(runs[0].run->callSites.size(), run->callSites.size());
    EXPECT_EQ(runs[0].run->traps.size(), run->traps.size());
}

TEST(Jfr, TwoProcessesInOneFileAreTwoRuns) {
    const std::vector<LabelledRun> runs = loadText(sampleText(tour25) + sampleText(tour17));
    ASSERT_EQ(runs.size(), 2U);
    EXPECT_EQ(totalOf(*runs[0].run, "compilations").valueOr(0) + totalOf(*runs[1].run, "compilations").valueOr(0), 172);
}

TEST(Jfr, ARecordingThatIsCutOffGivesWhatCameBefore) {
    const std::string whole = sampleText(tour25);
    const RunPtr run = runOf(whole.substr(0, whole.size() * 9 / 10));
    EXPECT_THAT(diagnosticsOf(*run), Contains(HasSubstr("cut off")));
    EXPECT_GT(run->compilations.size(), 30U);
    EXPECT_LT(run->compilations.size(), 69U);
}

TEST(Jfr, NamesAFormatThatItCannotRead) {
    std::string oracle8 = sampleText(tour17);
    oracle8[5] = 0;
    oracle8[7] = 9;
    EXPECT_THAT(diagnosticsOf(*runOf(oracle8)), ElementsAre(HasSubstr("not supported")));
}

TEST(Jfr, SurvivesDamageAnywhere) {
    const std::string whole = sampleText(tour17);
    std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): the same damage each time
    int noticed = 0;
    for (int round = 0; round < 60; ++round) {
        std::string bytes = whole;
        for (int i = 0; i < 8; ++i) {
            bytes[4 + random() % (round % 4 == 0 ? 64 : bytes.size() - 4)] = static_cast<char>(random());
        }
        noticed += loadText(bytes).at(0).run->diagnostics.empty() ? 0 : 1;
    }
    EXPECT_GT(noticed, 20);
}

} // namespace
} // namespace jitlens::test
