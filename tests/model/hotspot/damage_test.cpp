#include "log_text.h"

#include <jitlens/model/error.h>

#include <rapidcheck.h>

namespace jitlens::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view memStatSample = "hotspot/memstat-quiet-jdk25.log.zst";

void expectSameAsClean(const std::string& edited) {
    const RunPtr run = runOf(edited);
    EXPECT_EQ(allRows(*run), allRows(sampleRun(memStatSample)));
    EXPECT_EQ(run->strings[run->vm.mainClass], "Osr");
}

} // namespace

TEST(HotSpotDamage, WindowsLineEndsAndCodePageChangeNothing) {
    expectSameAsClean(replaced(sampleText(memStatSample), "\n", "\r\n"));
    const RunPtr run = runOf(replaced(sampleText(memStatSample), "<command>\nOsr", "<command>\nGr\xf6\xdf"));
    EXPECT_EQ(run->strings[run->vm.mainClass].substr(0, 5), "Gr\uFFFD");
    EXPECT_EQ(allRows(*run), allRows(sampleRun(memStatSample)));
}

TEST(HotSpotDamage, IndentsAndAnnotationColumnsChangeNothing) {
    expectSameAsClean(replaced(sampleText(memStatSample), "\n<", "\n    <"));
    expectSameAsClean(replaced(sampleText(memStatSample), "\n    ", "\n  0.42%    0.31%      "));
    expectSameAsClean(replaced(sampleText(memStatSample), "\n<nmethod", "\n  0.42%    0.31%  <nmethod"));
}

TEST(HotSpotDamage, StrayMarkupDoesNotAffectLaterEvents) {
    expectSameAsClean(replaced(
        sampleText(memStatSample), "<task_queued ",
        "call Foo::<init> ; it's bare\nrunning <task name> <parse> now\n</print_nmethod>\n</stray>\n<opto_assembly "
        "compile_id='3'>\nB1: # out( B2 ) <- in\n<task_queued "));
}

TEST(HotSpotDamage, TextIsRejoinedAroundAnotherThreadsEvent) {
    const std::string text = sampleText(memStatSample);
    const std::size_t cut = text.find(" ccp ", text.find("timelime")) + 3;
    const std::size_t writer = text.rfind("<writer ", cut);
    const std::string resume = text.substr(writer, text.find('\n', writer) + 1 - writer);
    for (const char* lineEnd : {"", "\n"}) {
        const RunPtr run =
            runOf(text.substr(0, cut) + lineEnd +
                  "<writer thread='1'/>\nother text\n<code_cache_full free_code_cache='16' stamp='0.5'/>\n" + resume +
                  text.substr(cut));
        EXPECT_EQ(allRows(*run), allRows(sampleRun(memStatSample)));
        EXPECT_EQ(std::ranges::count(run->codeCache, true, &CodeCacheReading::full), 1);
    }
}

TEST(HotSpotDamage, Jdk7NumbersOsrCompilationsOnTheirOwn) {
    const std::string osr =
        "<task compile_id='1' compile_kind='osr' method='A loop ()V' osr_bci='5' stamp='2.000'>\n"
        "<phase name='parse' nodes='3' stamp='2.000'>\n<phase_done nodes='40' stamp='2.001'/>\n</phase>\n"
        "<task_done success='1' nmsize='32' stamp='2.004'/>\n</task>\n";
    const RunPtr run =
        runOf(logWith("<nmethod compile_id='1' compiler='C2' method='A root ()V' stamp='1.020'/>\n"
                      "<nmethod compile_id='1' compile_kind='osr' compiler='C2' method='A loop ()V' stamp='2.004'/>\n"
                      "<make_not_entrant thread='1' compile_id='1' compile_kind='osr' stamp='3.000'/>\n",
                      taskWith("") + osr));
    EXPECT_THAT(tableRows("compilations", *run, 1, {"method", "osr_bci", "compile_ms", "retired_ms"}),
                ElementsAre("A.root()|-|20|-", "A.loop()|5|4|3000"));
    EXPECT_THAT(tableRows("phases", *run, 1, {"start_nodes", "end_nodes", "start_live", "end_live"}),
                ElementsAre("3|40|-|-"));
}

TEST(HotSpotDamage, OddNamesAndBareMarkupInValuesAreKept) {
    const std::string task =
        taskWith("<failure reason='size < 5 & can't' phase='compile'/>\n<parse method='10'>\n</parse>\n");
    const RunPtr run = runOf(logWith("", replaced(task, "name='A'", "name='List${0=I} x'")));
    EXPECT_THAT(tableRows("compilations", *run, 1, {"method", "failure"}),
                ElementsAre("List${0=I} x.root()|size < 5 & can't"));
    EXPECT_THAT(diagnosticsOf(*run), IsEmpty());
}

TEST(HotSpotDamage, AHeaderAloneIsAnEmptyRunWithTheFlags) {
    const RunPtr run = runOf(logWith("", ""));
    EXPECT_EQ(totalOf(*run, "compilations"), 0);
    ASSERT_EQ(run->diagnostics.size(), 1U);
    EXPECT_THAT(std::string(run->strings[run->diagnostics[0].flags]), HasSubstr("-XX:+LogCompilation"));
}

TEST(HotSpotDamage, ManyDamagedLinesAreOneDiagnosticOfEachKind) {
    std::string damage;
    for (int count = 0; count < 100'000; ++count) {
        damage += "<call method='11' cou\ngarbage\n";
    }
    const RunPtr run = runOf(logWith("", taskWith("<parse method='10'>\n" + damage + "</parse>\n")));
    EXPECT_THAT(tableRows("diagnostics", *run, {}, {"first_line", "count"}), ElementsAre("16|100000", "17|100000"));
    EXPECT_EQ(totalOf(*run, "compile_ms"), 20);
}

TEST(HotSpotDamage, AHoleCostsOnlyTheTasksInIt) {
    std::string text = sampleText("hotspot/deopt-jdk17.log.zst");
    const std::size_t start = text.find("<task compile_id='9' ") - 200;
    text.replace(start, 400, std::string(400, '\0'));
    const RunPtr run = runOf(text);
    EXPECT_THAT(diagnosticsOf(*run), Contains(HasSubstr("lost")));
    EXPECT_EQ(totalOf(*run, "compilations"), 59);
    const jitlens::Run& clean = sampleRun("hotspot/deopt-jdk17.log.zst");
    for (int id = 10; id < 60; ++id) {
        EXPECT_EQ(tableRows("inlining", *run, id, {}), tableRows("inlining", clean, id, {}));
    }
}

TEST(HotSpotDamage, AKilledJvmsLogBringsInItsThreadFiles) {
    for (const char* name : {"hotspot/killed", "hotspot/killed/killed-jdk21.log.zst"}) {
        const jitlens::Run& run = sampleRun(name);
        EXPECT_EQ(totalOf(run, "compilations"), 269);
        EXPECT_EQ(totalOf(run, "compile_ms"), 2263);
        EXPECT_EQ(totalOf(run, "inlined_calls"), 760);
        EXPECT_THAT(diagnosticsOf(run), Contains(HasSubstr("ends early")));
    }
    const RunPtr alone = runOf(sampleText("hotspot/killed/killed-jdk21.log.zst"));
    EXPECT_FALSE(totalOf(*alone, "compile_ms"));
    EXPECT_FALSE(totalOf(*alone, "inlined_calls"));
    EXPECT_THAT(diagnosticsOf(*alone), Contains(HasSubstr("hs_c<thread>_pid<pid>.log")));
}

TEST(HotSpotDamage, ALogLeadsOnlyToItsOwnThreadFiles) {
    const TempFolder folder;
    const auto sourcesWith = [&](const std::filesystem::path& named) {
        return runOf("<hotspot_log process='7' time_ms='1'>\n<tty>\n<thread_logfile thread='8' filename='" +
                     named.string() + "'/>\n")
            ->sources.size();
    };
    const std::string threadFile =
        "<start_compile_thread name='C2 CompilerThread0' thread='8' process='7'/>\n" + taskWith("");
    EXPECT_EQ(sourcesWith(folder.write("hs_c8_pid7.log", threadFile)), 2U);
    EXPECT_EQ(sourcesWith(folder.write("secret.log", threadFile)), 1U);
    EXPECT_EQ(sourcesWith(folder.write("other/hs_c8_pid7.log", replaced(threadFile, "process='7'", "process='9'"))),
              1U);
    std::filesystem::create_directory(folder / "link");
    std::filesystem::create_symlink(folder / "secret.log", folder / "link/hs_c8_pid7.log");
    EXPECT_EQ(sourcesWith(folder / "link/hs_c8_pid7.log"), 1U);
}

TEST(HotSpotDamage, NestingPastTheLimitIsRefused) {
    std::string deep;
    for (int count = 0; count < 1001; ++count) {
        deep += "<parse method='10'>\n";
    }
    EXPECT_THAT([&] { loadText(logWith("", taskWith(deep))); },
                testing::ThrowsMessage<Error>(HasSubstr("input.log: a compilation is nested more than 1000 deep")));
}

TEST(HotSpotDamage, ALogRewrittenWithDoubleQuotesIsRefusedByName) {
    EXPECT_THAT([] { loadText(replaced(logWith("", taskWith("")), "'", "\"")); },
                testing::ThrowsMessage<Error>(HasSubstr("double quotes")));
}

TEST(HotSpotDamage, AnEndlessNameIsRefused) {
    EXPECT_THAT(
        [] { loadText(logWith("", replaced(taskWith(""), "name='A'", "name='" + std::string(70'000, 'A') + "'"))); },
        testing::ThrowsMessage<Error>(HasSubstr("64 KiB")));
}

TEST(HotSpotDamage, PhasesWithoutLiveCountsChartAllNodes) {
    const std::vector<LabelledRun> runs =
        loadText(replaced(sampleText("hotspot/osr-jdk8.log.zst"), " live='", " other='"));
    const Chart chart = chartView("node-growth").make(runs, {});
    EXPECT_EQ(chart.panels.back().values.unit, Unit::Nodes);
    EXPECT_THAT(chart.note, HasSubstr("dead ones included"));
}

TEST(HotSpotDamage, TwoLogsInOneFileAreTwoRuns) {
    const std::vector<LabelledRun> runs =
        loadText(sampleText("hotspot/osr-jdk8.log.zst") + sampleText("hotspot/osr-jdk21.log.zst"));
    ASSERT_EQ(runs.size(), 2U);
    EXPECT_EQ(allRows(*runs[0].run), allRows(sampleRun("hotspot/osr-jdk8.log.zst")));
    EXPECT_EQ(allRows(*runs[1].run), allRows(sampleRun("hotspot/osr-jdk21.log.zst")));
    EXPECT_EQ(runs[1].label, "input.log #2");
}

TEST(HotSpotProperties, AnyBlockSizeAndThreadCountGiveTheSameRun) {
    std::vector<std::pair<std::string, std::string>> logs;
    for (const char* name :
         {"hotspot/memstat-quiet-jdk25.log.zst", "hotspot/escape-jdk8.log.zst", "hotspot/asm-hsdis-jdk11.log.zst"}) {
        logs.emplace_back(sampleText(name), dumpOf(sampleRun(name)));
    }
    EXPECT_TRUE(rc::check([&] {
        const auto& log = logs.at(*rc::gen::inRange<std::size_t>(0, logs.size()));
        const LoadOptions options{.threads = *rc::gen::inRange(1U, 6U),
                                  .blockBytes = *rc::gen::inRange<std::size_t>(1, 30'000)};
        RC_ASSERT(dumpOf(*runOf(log.first, options)) == log.second);
    }));
}

TEST(HotSpotProperties, ACutLogKeepsEveryWholeTask) {
    const std::string text = sampleText("hotspot/osr-jdk21.log.zst");
    EXPECT_TRUE(rc::check([&] {
        const std::string cut =
            text.substr(0, *rc::gen::resize(100, rc::gen::inRange<std::size_t>(100, text.rfind("<hotspot_log_done"))));
        const RunPtr run = runOf(cut);
        const auto timed =
            std::ranges::count_if(run->compilations, [](const Compilation& each) { return bool(each.duration); });
        RC_ASSERT(static_cast<std::size_t>(timed) >= occurrences(cut, "</task>"));
        RC_ASSERT(!run->diagnostics.empty());
    }));
}

} // namespace jitlens::test
