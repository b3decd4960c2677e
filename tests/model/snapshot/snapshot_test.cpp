#include "snapshot/format.h"
#include "support/support.h"

#include <jitlens/model/error.h>
#include <jitlens/model/snapshot.h>
#include <jitlens/model/views.h>

#include <gmock/gmock.h>

#include <random>

namespace jitlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Run& smallRun() {
    return sampleRun("hotspot/deopt-jdk17.log.zst");
}

std::string snapshotOf(const Run& run) {
    return snapshotBytes(std::vector{LabelledRun{RunPtr(RunPtr(), &run), "label"}});
}

std::string errorOf(std::string_view file) {
    try {
        loadText(file);
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

void showEveryView(const LabelledRun& run) {
    for (const TableView& view : views().tables) {
        rowsOf(view.make(*run.run, {}));
    }
    for (const ChartView& view : views().charts) {
        view.make({&run, 1}, {});
    }
}

TEST(Snapshot, KeepsEveryFieldOfEverySample) {
    std::size_t checked = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(samplePath(""))) {
        if (entry.path().extension() != ".zst" || entry.file_size() > 20'000) {
            continue;
        }
        std::vector<LabelledRun> runs;
        try {
            runs = loadRuns(entry.path());
        } catch (const Error&) {
            continue; // not every sample is a log
        }
        const std::vector<LabelledRun> loaded = loadText(snapshotBytes(runs));
        ASSERT_EQ(loaded.size(), runs.size()) << entry.path();
        for (std::size_t i = 0; i < runs.size(); ++i) {
            EXPECT_EQ(loaded[i].label, runs[i].label);
            EXPECT_TRUE(dumpOf(*loaded[i].run) == dumpOf(*runs[i].run)) << entry.path();
            ++checked;
        }
    }
    EXPECT_GT(checked, 20);
}

TEST(Snapshot, GivesTheSameTablesAndCharts) {
    const std::vector<LabelledRun> runs = loadRuns(samplePath("hotspot/deopt-jdk8.log.zst"));
    const std::vector<LabelledRun> loaded = loadText(snapshotBytes(runs));
    for (const TableView& view : views().tables) {
        if (view.name != "assembly" && view.name != "bytecode") {
            EXPECT_EQ(rowsOf(view.make(*loaded[0].run, {})), rowsOf(view.make(*runs[0].run, {}))) << view.name;
        }
    }
    for (const ChartView& view : views().charts) {
        EXPECT_EQ(rowsOf(chartData(view.make(loaded, {}))), rowsOf(chartData(view.make(runs, {})))) << view.name;
    }
    EXPECT_THROW(readSourceText(*loaded[0].run, loaded[0].run->compilations[0].log), Error);
}

TEST(Snapshot, KeepsOrderLabelsAndGroups) {
    const RunPtr late(RunPtr(), &sampleRun("hotspot/compare/compare-changed-3-jdk25.log.zst"));
    const RunPtr early(RunPtr(), &sampleRun("hotspot/compare/compare-base-1-jdk25.log.zst"));
    const auto loaded = loadText(snapshotBytes(
        std::vector<LabelledRun>{{late, "zü/z", RunGroup::New}, {early, "a", RunGroup::Base}, {early, "again"}}));
    const auto is = [](const char* label, RunGroup group) {
        return testing::FieldsAre(testing::_, label, group, testing::_);
    };
    EXPECT_THAT(loaded, ElementsAre(is("zü/z", RunGroup::New), is("a", RunGroup::Base), is("again", RunGroup::None)));
}

TEST(Snapshot, ReadsTheKeptFileOfVersionOne) {
    const std::vector<LabelledRun> runs = loadRuns(samplePath("snapshots/version-1.jitlens"));
    const auto sources = {"hotspot/deopt-jdk8.log.zst", "compare/graal-inline15", "systemds/basic.txt.zst",
                          "g1/dec-all.log.zst"};
    ASSERT_EQ(runs.size(), sources.size());
    const LabelledRun* saved = runs.data();
    for (const char* source : sources) {
        for (const char* key :
             {"compilations", "traps", "inlined_calls", "graal_inlining_runs", "hop_recompiled_sb", "refined_cards"}) {
            EXPECT_EQ(totalOf(*saved->run, key), totalOf(sampleRun(source), key)) << source << " " << key;
        }
        ++saved;
    }
    EXPECT_EQ(runs[0].label, "deopt-jdk8.log.zst");
}

TEST(Snapshot, KnowsTheGapsOfRunsSavedWithoutThem) {
    const std::vector<LabelledRun> runs = loadRuns(samplePath("snapshots/version-1-gaps.jitlens"));
    ASSERT_EQ(runs.size(), 2U);
    EXPECT_THAT(std::string(runs[0].run->messageAbout(Gap::LostPart)), HasSubstr("the log ends early"));
    EXPECT_EQ(runs[0].run->messageAbout(Gap::HiddenCompilations), "");
    EXPECT_EQ(runs[1].run->messageAbout(Gap::LostPart), "");
    EXPECT_THAT(std::string(runs[1].run->messageAbout(Gap::HiddenCompilations)), HasSubstr("hid most compilations"));
}

TEST(Snapshot, KeepsExtremeValuesAcrossBlocks) {
    jitlens::Run run = smallRun();
    std::mt19937_64 random(1); // NOLINT(cert-msc51-cpp): repeatable on purpose
    constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
    const std::array<MaybeLong, 6> longs = {std::nullopt, 0, -1, most, -most, most / 2 + 1};
    const std::array<MaybeMillis, 4> times = {std::nullopt, Millis(0.1), Millis(-3), Millis(1e300)};
    for (std::size_t i = 0; i < 2 * snapshot::blockRows + 1; ++i) {
        const bool whole = i < snapshot::blockRows;
        run.pauses.add({.gcId = static_cast<std::int32_t>(random()),
                        .start = whole ? Millis(i) : times[random() % times.size()],
                        .heapBeforeBytes = longs[random() % longs.size()],
                        .heapAfterBytes = i % 3 == 0 ? MaybeLong() : most - static_cast<std::int64_t>(i)});
    }
    const auto same = [](const Pause& one, const Pause& other) {
        return one.gcId == other.gcId && one.start == other.start && one.heapBeforeBytes == other.heapBeforeBytes &&
               one.heapAfterBytes == other.heapAfterBytes;
    };
    for (const unsigned threads : {1U, 3U}) {
        EXPECT_TRUE(std::ranges::equal(runOf(snapshotOf(run), {.threads = threads})->pauses, run.pauses, same));
    }
}

TEST(Snapshot, SaysThatItIsDamagedWhateverByteChanges) {
    const std::string file = snapshotOf(smallRun());
    for (std::size_t at = snapshot::magic.size(); at < file.size(); at += at < 40 ? 1 : 211) {
        std::string changed = file;
        changed[at] = static_cast<char>(changed[at] ^ 0x44);
        EXPECT_THAT(errorOf(changed), HasSubstr("damaged")) << at;
        EXPECT_THAT(errorOf(file.substr(0, at)), HasSubstr("damaged")) << at;
    }
    EXPECT_THAT(errorOf(file + "x"), HasSubstr("damaged"));
}

TEST(Snapshot, SaysThatItIsNewer) {
    EXPECT_THAT(errorOf(snapshotOf(smallRun()).replace(snapshot::magic.size(), 4, "\x02\x00\xFD\xFF", 4)),
                HasSubstr("newer jitlens: its format is version 2"));
}

TEST(Snapshot, RefusesRowsThatDoNotFitTogether) {
    const std::vector<std::function<void(jitlens::Run&)>> edits = {
        [](jitlens::Run& run) { run.compilations[0].method = MethodId(run.methods.size()); },
        [](jitlens::Run& run) { run.methods[0].name = StringId(run.strings.size()); },
        [](jitlens::Run& run) { run.vm.name = StringId(run.strings.size()); },
        [](jitlens::Run& run) { run.compilations[0].tier = static_cast<Tier>(5); },
        [](jitlens::Run& run) { run.callSites[0].parent = CallSiteId(0); },
        [](jitlens::Run& run) { run.callSites[0].depth = 2; },
        [](jitlens::Run& run) { run.callSites[0].compilation = {}; },
        [](jitlens::Run& run) { run.phases[0].depth = 1; },
        [](jitlens::Run& run) { run.trapFrames[0].trap = {}; },
        [](jitlens::Run& run) { run.scopes.add({.parent = ScopeId(0)}); },
        [](jitlens::Run& run) { run.metricValues.add({}); },
        [](jitlens::Run& run) { run.strings.add("\xFF"); },
    };
    for (std::size_t i = 0; i < edits.size(); ++i) {
        jitlens::Run run = smallRun();
        edits[i](run);
        EXPECT_THAT(errorOf(snapshotOf(run)), HasSubstr("damaged")) << i;
    }
}

TEST(Snapshot, SurvivesChangesUnderAValidChecksum) {
    const std::string body = snapshot::unwrap(snapshotOf(sampleRun("hotspot/osr-jdk8.log.zst")));
    std::mt19937 random(1); // NOLINT(cert-msc51-cpp): repeatable on purpose
    int refused = 0;
    for (int round = 0; round < 300; ++round) {
        std::string changed = body;
        changed[random() % changed.size()] = static_cast<char>(random());
        try {
            showEveryView(loadText(snapshot::wrap(changed)).front());
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 50);
}

TEST(Snapshot, SkipsUnknownColumnsAndDefaultsMissingOnes) {
    const std::string body = replaced(snapshot::unwrap(snapshotOf(smallRun())), "code_bytes", "from_later");
    const RunPtr run = runOf(snapshot::wrap(body));
    ASSERT_TRUE(smallRun().compilations[0].codeBytes);
    EXPECT_FALSE(run->compilations[0].codeBytes);
    EXPECT_EQ(run->compilations[0].blobBytes, smallRun().compilations[0].blobBytes);
}

} // namespace
} // namespace jitlens::test
