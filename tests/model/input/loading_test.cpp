#include "readers/limits.h"
#include "support/support.h"

#include <jitlens/model/error.h>

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <fstream>
#include <thread>

namespace jitlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> labelsOf(const std::vector<LabelledRun>& runs) {
    std::vector<std::string> labels;
    std::ranges::transform(runs, std::back_inserter(labels), &LabelledRun::label);
    return labels;
}

std::string statistics(const std::string& recompiled) {
    return "SystemDS Statistics:\nTotal execution time:\t\t1.000 sec.\nHOP DAGs recompiled (PRED, SB):\t1/" +
           recompiled + ".\n";
}

class Loading : public testing::Test {
protected:
    const std::string older = sampleText("hotspot/osr-jdk8.log.zst");
    const std::string newer = sampleText("hotspot/osr-jdk21.log.zst");
    TempFolder folder;
};

} // namespace

TEST_F(Loading, LogsOfOtherProcessesInAFolderAreRunsOldestFirst) {
    folder.write("a.log", newer);
    folder.write("b.log", older);
    EXPECT_THAT(labelsOf(loadRuns(folder.path())), ElementsAre("b.log", "a.log"));
}

TEST_F(Loading, LogsBelowATitleComeOneAtATime) {
    folder.write("a.log", "Nightly run\n\n" + older);
    folder.write("b.log", "Nightly run\n\n" + newer + std::string(200'000, '\n'));
    double read = 0;
    std::vector<double> readAtHandOver;
    forEachRun(std::array{folder.path()}, {.progress = [&read](double share) { read = share; }},
               [&](const LabelledRun& /*run*/) { readAtHandOver.push_back(read); });
    EXPECT_THAT(readAtHandOver, ElementsAre(testing::Lt(1.0), 1.0));
}

TEST_F(Loading, TheRunsBeforeARefusedFileAreHandedOver) {
    folder.write("a/run.log", older);
    folder.write("b/run.log", replaced(newer, "'", "\""));
    std::vector<LabelledRun> runs;
    EXPECT_THROW(
        forEachRun(std::array{folder.path()}, {}, [&runs](LabelledRun run) { runs.push_back(std::move(run)); }), Error);
    EXPECT_THAT(labelsOf(runs), ElementsAre("a"));
}

TEST_F(Loading, ASkippedFileIsNamedWithoutItsFolders) {
    folder.write("run.log", older);
    folder.write("customer/old.jitlens", readFile(samplePath("snapshots/version-1-gaps.jitlens")).substr(0, 500));
    EXPECT_THAT(diagnosticsOf(*loadRuns(folder.path()).at(0).run),
                ElementsAre(testing::StartsWith("skipped old.jitlens: ")));
}

TEST_F(Loading, SubFoldersAreRunsNamedAfterThem) {
    folder.write("monday/hotspot.log", newer);
    folder.write("tuesday/hotspot.log", older);
    EXPECT_THAT(labelsOf(loadRuns(folder.path())), ElementsAre("tuesday", "monday"));
}

TEST_F(Loading, ALabelHasFoldersOnlyToTellRunsApart) {
    const std::vector<std::filesystem::path> inputs = {folder.write("x/base/hotspot.log", older),
                                                       folder.write("x/new/hotspot.log", newer),
                                                       folder.write("x/other.log", newer), folder / "x/other.log"};
    EXPECT_THAT(labelsOf(loadRuns(inputs)),
                ElementsAre("base/hotspot.log", "new/hotspot.log", "other.log", "other.log #2"));
}

TEST_F(Loading, FilesThatAreNoLogAreSkippedAndListed) {
    folder.write("hotspot.log", newer);
    folder.write("notes.txt", "remember the milk\n");
    folder.write("empty", "");
    const std::vector<LabelledRun> runs = loadRuns(folder.path());
    ASSERT_EQ(runs.size(), 1U);
    EXPECT_THAT(diagnosticsOf(*runs[0].run), ElementsAre("skipped 2 files that gave no log: empty, notes.txt"));
}

TEST_F(Loading, ThePackagesOfAJarAreNoRuns) {
    const TempFolder classes;
    classes.write("1000089999/A.class", "\xCA\xFE\xBA\xBE");
    const std::string entry =
        runProcess("tar", {"cf", "-", "1000089999/A.class"}, {}, classes.path()).out.substr(0, 1024);
    ASSERT_EQ(entry.size(), 1024U);
    std::string archive;
    for (std::size_t package = 10'000; package <= 10'000 + limits::runsPerInput; ++package) {
        // The digits keep their sum, and so the entry keeps its checksum.
        archive += std::to_string(package) + std::to_string(99'999 - package) + entry.substr(10);
    }
    folder.write("app.jar", archive);
    folder.write("hotspot.log", newer);
    EXPECT_THAT(diagnosticsOf(*loadRuns(folder.path()).at(0).run), ElementsAre(HasSubstr("skipped 10,001 files")));
}

TEST_F(Loading, ARefusedFileIsNamedWithItsFolders) {
    folder.write("nights/monday/run.jitlens", readFile(samplePath("snapshots/version-1.jitlens")).substr(0, 500));
    runProcess("tar", {"cf", "all.tar", "nights"}, {}, folder.path());
    EXPECT_THAT([&] { loadRuns(folder / "nights"); },
                testing::ThrowsMessage<Error>(HasSubstr("/nights/monday/run.jitlens: ")));
    EXPECT_THAT([&] { loadRuns(folder / "all.tar"); },
                testing::ThrowsMessage<Error>(HasSubstr("/all.tar/nights/monday/run.jitlens: ")));
}

TEST_F(Loading, ADamagedSnapshotCostsNoOtherRunWhereverItLies) {
    const std::string snapshot = readFile(samplePath("snapshots/version-1.jitlens"));
    const std::size_t saved = loadText(snapshot).size();
    for (const std::string night : {"a", "c", "e"}) {
        const TempFolder all;
        all.write("nights/b/run.jitlens", snapshot);
        all.write("nights/d/hotspot.log", newer);
        all.write("nights/" + night + "/run.jitlens", snapshot.substr(0, 500));
        runProcess("tar", {"cf", "all.tar", "-C", "nights", "."}, {}, all.path());
        for (const char* input : {"nights", "all.tar"}) {
            const std::vector<LabelledRun> runs = loadRuns(all / input);
            EXPECT_EQ(runs.size(), saved + 1) << input << night;
            std::vector<std::string> said;
            for (const LabelledRun& each : runs) {
                std::ranges::copy(diagnosticsOf(*each.run), std::back_inserter(said));
            }
            EXPECT_THAT(
                said,
                testing::Contains(HasSubstr("skipped " + night + "/run.jitlens: the snapshot is damaged")).Times(1))
                << input;
        }
    }
}

TEST_F(Loading, AFileThatSuitsTwoProcessesJoinsNeither) {
    folder.write("a.log", newer);
    folder.write("stats.txt", statistics("2"));
    EXPECT_EQ(totalOf(*loadRuns(folder.path()).at(0).run, "hop_recompiled_sb"), 2);
    folder.write("b.log", older);
    EXPECT_THAT(labelsOf(loadRuns(folder.path())), testing::UnorderedElementsAre("a.log", "b.log", "stats.txt"));
}

TEST_F(Loading, LogsOfDifferentJdksDoNotJoin) {
    folder.write("hotspot.log", newer);
    folder.write("gc.log", sampleText("g1/jdk17-marking.log.zst"));
    EXPECT_EQ(loadRuns(folder.path()).size(), 2U);
}

TEST_F(Loading, AGcLogThatOutlastsTheJvmIsAnothers) {
    folder.write("hotspot.log", newer);
    const std::string pause = "][info][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 68M->51M(192M) 7.406ms\n";
    folder.write("gc.log", "[0.010s][info][gc] Using G1\n[0.050s" + pause);
    EXPECT_EQ(loadRuns(folder.path()).size(), 1U);
    folder.write("gc.log", "[0.010s][info][gc] Using G1\n[60.000s" + pause);
    EXPECT_EQ(loadRuns(folder.path()).size(), 2U);
}

TEST_F(Loading, GraalsTotalsStayWithTheirMetricsBesideAForeignLog) {
    folder.write("hotspot.log", newer);
    folder.write("metrics.csv", sampleText("graal/graalvm23/full/metrics.csv.zst"));
    folder.write("totals.csv", sampleText("graal/graalvm23/full/aggregated@2.csv.zst"));
    std::vector<std::size_t> sources;
    for (const LabelledRun& each : loadRuns(folder.path())) {
        sources.push_back(each.run->sources.size());
    }
    EXPECT_THAT(sources, ElementsAre(1U, 2U));
}

TEST_F(Loading, ADamagedGzipIsNeverSilentAndACopyIsNoRun) {
    runProcess("gzip", {"-k", folder.write("hotspot.log", newer)});
    EXPECT_EQ(loadRuns(folder.path()).size(), 1U);
    std::string packed = readFile(folder / "hotspot.log.gz");
    EXPECT_EQ(loadText(packed + packed).size(), 2U);
    packed[packed.size() - 6] ^= 1;
    EXPECT_THAT(diagnosticsOf(*runOf(packed)), ElementsAre(HasSubstr("incorrect data check")));
}

TEST_F(Loading, APackedLogOfAnEarlierRunIsNoCopy) {
    runProcess("gzip", {folder.write("hotspot.log", older)});
    folder.write("hotspot.log", newer);
    EXPECT_THAT(labelsOf(loadRuns(folder.path())), ElementsAre("hotspot.log.gz", "hotspot.log"));
}

TEST_F(Loading, InAnArchiveTooOnlyACopyIsNoRun) {
    runProcess("gzip", {"-k", folder.write("same.log", newer)});
    runProcess("gzip", {folder.write("rotated.log", older)});
    folder.write("rotated.log", newer);
    const auto runsIn = [&](const std::string& first, const std::string& second) {
        return loadText(runProcess("tar", {"cf", "-", first, second}, {}, folder.path()).out).size();
    };
    EXPECT_EQ(runsIn("same.log", "same.log.gz"), 1U);
    EXPECT_EQ(runsIn("same.log.gz", "same.log"), 1U);
    EXPECT_EQ(runsIn("rotated.log", "rotated.log.gz"), 2U);
}

TEST_F(Loading, TextBelowALogIsReadAsIfTheLogDidNotBeginTheFile) {
    const std::string metrics = sampleText("graal/graalvm23/full/metrics.csv.zst");
    const std::string cutMetrics = metrics.substr(0, metrics.find(";Phase", 3000));
    const std::string text = older + statistics("3") + newer + statistics("4") + cutMetrics;
    const auto describe = [&](const std::string& content, std::size_t blockBytes) {
        const std::vector<LabelledRun> loaded = loadRuns(folder.write("out.txt", content), {.blockBytes = blockBytes});
        std::vector<std::tuple<Maybe<double>, Maybe<double>, MaybeLong>> runs;
        runs.reserve(loaded.size());
        for (const LabelledRun& each : loaded) {
            MaybeLong lastLine;
            for (const Diagnostic& diagnostic : each.run->diagnostics) {
                lastLine = diagnostic.firstLine ? diagnostic.firstLine : lastLine;
            }
            runs.emplace_back(totalOf(*each.run, "hop_recompiled_sb"), totalOf(*each.run, "compilations"), lastLine);
        }
        return runs;
    };
    const auto behindTitle = describe("Nightly\n=======\n" + text, 1 << 20);
    ASSERT_EQ(behindTitle.size(), 2U);
    EXPECT_EQ(std::get<0>(behindTitle[0]), 3);
    EXPECT_EQ(std::get<0>(behindTitle[1]), 4);
    EXPECT_EQ(std::get<2>(behindTitle[1]), std::ranges::count(text, '\n') + 3);
    for (const std::size_t blockBytes : {1, 700, 1 << 20}) {
        EXPECT_EQ(describe("\n\n" + text, blockBytes), behindTitle) << blockBytes;
    }
}

TEST_F(Loading, AMetricsFileAmongOtherOutputIsReadWhole) {
    for (const std::string sample : {"graalvm23/full", "graalvm23/named", "graalvm23/trace", "jdk11/scoped"}) {
        const std::string csv = sampleText("graal/" + sample + "/metrics.csv.zst");
        const RunPtr alone = runOf(csv);
        const RunPtr among = runOf(replaced(std::string(20'000, '\n'), "\n", "Downloading\n") + csv + "Done; 1 run\n");
        EXPECT_EQ(among->compilations.size(), alone->compilations.size()) << sample;
        EXPECT_EQ(among->metricValues.size(), alone->metricValues.size()) << sample;
        EXPECT_EQ(totalOf(*among, "compile_ms"), totalOf(*alone, "compile_ms")) << sample;
        EXPECT_EQ(diagnosticsOf(*among), diagnosticsOf(*alone)) << sample;
    }
}

TEST_F(Loading, LogsAmongOtherOutputKeepWhatIsTheirs) {
    const std::vector<LabelledRun> runs = loadText(statistics("2") + older + statistics("3") + newer + statistics("4"));
    std::vector<std::pair<Maybe<double>, Maybe<double>>> totals;
    totals.reserve(runs.size());
    for (const LabelledRun& each : runs) {
        totals.emplace_back(totalOf(*each.run, "hop_recompiled_sb"), totalOf(*each.run, "compilations"));
    }
    EXPECT_THAT(totals, ElementsAre(testing::Pair(2, 20), testing::Pair(3, totalOf(*runOf(newer), "compilations")),
                                    testing::Pair(4, Maybe<double>())));
}

TEST_F(Loading, ALongLogBehindTextIsReadWhole) {
    const std::string sample = sampleText("hotspot/tour-jdk21.log.zst");
    const std::string log = replaced(sample, "<tty>\n", "<tty>\n" + std::string((4U << 20U) - sample.size() / 2, '\n'));
    const RunPtr run = runOf("Nightly run\n===========\n" + log);
    EXPECT_EQ(run->callSites.size(), runOf(sample)->callSites.size());
    EXPECT_THAT(diagnosticsOf(*run), testing::IsEmpty());
}

#ifndef _WIN32
TEST_F(Loading, AWaitForAPipeCanBeCancelled) {
    const auto pipe = folder / "pipe";
    ASSERT_EQ(runProcess("mkfifo", {pipe}).status, 0);
    std::stop_source stop;
    std::fstream writer(pipe);
    writer << "a line\n" << std::flush;
    std::jthread canceller([&stop] {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        stop.request_stop();
    });
    EXPECT_THROW(loadRuns(pipe, {.stop = stop.get_token()}), Cancelled);
    writer.close();
    EXPECT_THROW(loadRuns(pipe, {.stop = stop.get_token()}), Cancelled) << "with no writer";
}
#endif

TEST_F(Loading, DotsAfterALinkLeadWhereTheSystemSays) {
    folder.write("real/sub/other", "");
    folder.write("real/x.log", older);
    folder.write("x.log", newer);
    std::filesystem::create_directory_symlink(folder / "real/sub", folder / "link");
    EXPECT_EQ(totalOf(*loadRuns(folder / "link/../x.log").at(0).run, "compilations"), 20);
}

TEST_F(Loading, RawTextIsReadAgainUnlessTheFileWasOverwritten) {
    for (const auto& path :
         {folder.write("hotspot.log", newer), samplePath("hotspot/osr-jdk21.log.zst"),
          folder.write("zeros", std::string(100'000, '\0') + newer),
          folder.write("titled", replaced(std::string(100'000, '\n') + "A\nB\n" + newer, "\n", "\r\n"))}) {
        const RunPtr run = loadRuns(path).front().run;
        const std::string text = readSourceText(*run, run->compilations[compilationOf(*run, 2)].log);
        EXPECT_THAT(text, testing::AllOf(testing::StartsWith("<task compile_id='2' "), testing::EndsWith("</task>")));
    }
    const RunPtr run = loadRuns(folder / "hotspot.log").front().run;
    folder.write("hotspot.log", older);
    EXPECT_THAT([&] { readSourceText(*run, run->compilations[compilationOf(*run, 2)].log); },
                testing::ThrowsMessage<Error>(HasSubstr("overwritten")));
}

TEST_F(Loading, ReportsProgressAndCanBeCancelled) {
    const auto path = folder.write("hotspot.log", sampleText("hotspot/tour-jdk17.log.zst"));
    std::atomic<double> reached = 0;
    loadRuns(path, {.progress = [&reached](double share) { reached = share; }});
    EXPECT_EQ(reached, 1.0);
    std::stop_source stop;
    const auto stopHalfWay = [&stop](double share) {
        if (share > 0.3) {
            stop.request_stop();
        }
    };
    EXPECT_THROW(loadRuns(path, {.stop = stop.get_token(), .progress = stopHalfWay, .blockBytes = 4096}), Cancelled);
}

TEST(LoadingProperties, EveryPrefixOfEverySampleLoadsOrIsRefusedCleanly) {
    std::vector<std::string> samples;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(samplePath(""))) {
        if (entry.is_regular_file() && entry.file_size() < 30'000) {
            samples.push_back(std::filesystem::relative(entry.path(), samplePath("")).string());
        }
    }
    std::ranges::sort(samples);
    EXPECT_TRUE(rc::check([&] {
        const std::string name = *rc::gen::elementOf(samples);
        const std::string bytes = *rc::gen::arbitrary<bool>() ? sampleText(name) : readFile(samplePath(name));
        try {
            RC_ASSERT(
                !loadText(bytes.substr(0, *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size() + 1))))
                     .empty());
        } catch (const Error& error) {
            RC_ASSERT(std::string_view(error.what()).find("input.log") != std::string_view::npos);
        }
    }));
}

} // namespace jitlens::test
