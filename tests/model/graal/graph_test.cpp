#include "graal_support.h"

#include <jitlens/model/error.h>

#include <span>

namespace jitlens::test {
namespace {

constexpr std::string_view totalDump = "graal/graalvm23/dump/dumps/total-27.bgv.zst";

/// Writes what no real dump at hand has. Every constant is defined anew in slot 0, so that slot is always reused.
class DumpWriter {
public:
    explicit DumpWriter(int version) { raw("BIGV").number(version, 1).number(0, 1); }

    DumpWriter& raw(std::string_view bytes) {
        m_bytes += bytes;
        return *this;
    }
    DumpWriter& number(std::int64_t value, int size) {
        while (size-- > 0) {
            m_bytes += static_cast<char>(value >> (8 * size));
        }
        return *this;
    }
    DumpWriter& text(std::string_view value) { return number(std::ssize(value), 4).raw(value); }
    DumpWriter& constant(int kind) { return number(0, 3).number(kind, 1); }
    DumpWriter& null() { return number(5, 1); }
    DumpWriter& open(std::string_view name) { return number(0, 1).constant(1).text(name).null().null().number(0, 6); }
    DumpWriter& close() { return number(2, 1); }
    DumpWriter& title(std::string_view format) { return number(1, 1).number(0, 4).text(format).number(0, 4); }
    DumpWriter& nodes(int count) {
        number(count, 4);
        for (int node = 0; node < count; ++node) {
            // A class with one list of inputs, then a property that takes the class's slot.
            number(node, 4).constant(6).null().text("").number(1, 2).number(1, 1).null().null().number(0, 2);
            number(0, 1).number(1, 2).constant(1).text("key").number(5, 1);
            number(1, 2).number(0, 4);
        }
        return number(0, 4);
    }
    DumpWriter& graph(std::string_view format, int count) { return title(format).number(0, 2).nodes(count); }
    RunPtr load() const { return runOf(m_bytes); }

private:
    std::string m_bytes;
};

TEST(GraalGraphs, GivesAPhaseForEachGraphAfterOne) {
    const jitlens::Run& run = sampleRun(totalDump);
    const std::vector<std::string> sizes = sizesOf(run, 27);
    ASSERT_EQ(sizes.size(), 50U);
    EXPECT_EQ(sizes[0], "GraphBuilderPhase:42");
    EXPECT_EQ(sizes[4], "InliningPhase:107");
    EXPECT_EQ(sizes[49], "LowTier:185");
    EXPECT_EQ(run.phases[4].startLive, 41);
    EXPECT_EQ(run.compilations[0].phaseSource, PhaseSource::Nodes);
    EXPECT_THAT(viewRows("compilations", run, {"method"}),
                testing::ElementsAre("Shapes.total(Shapes$Shape[], String)"));
    EXPECT_THAT(diagnosticsOf(run), testing::IsEmpty());
}

TEST(GraalGraphs, ReadsJdk11) {
    const jitlens::Run& run = sampleRun("graal/jdk11/dump/spin-115.bgv.zst");
    EXPECT_EQ(run.compilations[0].osrBci, 4);
    EXPECT_THAT(sizesOf(run, 115), testing::IsSupersetOf({"HighTier:91", "MidTier:110"}));
}

TEST(GraalGraphs, ReadsJdk9WithoutThePhasesInsidePhases) {
    const jitlens::Run& run = sampleRun("graal/jdk9/dump");
    const std::vector<std::string> sizes = sizesOf(run, 91);
    ASSERT_GT(sizes.size(), 30U);
    EXPECT_THAT(std::span(sizes).first(6),
                testing::ElementsAre("GraphBuilderPhase:26", "OnStackReplacementPhase:30", "PhaseSuite:30",
                                     "DeadCodeEliminationPhase:30", "CanonicalizerPhase:28", "InliningPhase:66"));
    // The method metrics beside the dump have these as PhaseNodes_MidTier and PhaseNodes_LowTier.
    EXPECT_THAT(sizes, testing::IsSupersetOf({"HighTier:94", "MidTier:111"}));
    EXPECT_THAT(viewRows("phases", run, {"phase", "ms"}, {.compileId = 91}).at(5),
                testing::StartsWith("InliningPhase|7.52"));
    EXPECT_THAT(diagnosticsOf(run), testing::IsEmpty());
}

TEST(GraalGraphs, ReplaceTheCheckpointsOfTheFolderAbove) {
    const jitlens::Run& run = sampleRun("graal/graalvm23/dump");
    EXPECT_EQ(totalOf(run, "compilations"), 11.0);
    EXPECT_EQ(sizesOf(run, 27).size(), 50U);
    EXPECT_EQ(sizesOf(run, 34).size(), 4U);
}

TEST(GraalGraphs, TakeTheTimeOfAPhaseThatRanOnce) {
    TempFolder folder;
    folder.write("a.bgv", sampleText(totalDump));
    folder.write("metrics.csv", replaced("@PhaseCount_InliningPhase;1;\n@PhaseTime_InliningPhase_Flat;1500;us\n"
                                         "@PhaseCount_SchedulePhase;4;\n@PhaseTime_SchedulePhase_Flat;900;us\n",
                                         "@", "Shapes.total(Shapes$Shape[], String)int;1;0;HotSpotCompilation-27;"));
    const RunPtr run = loadRuns(folder.path()).at(0).run;
    EXPECT_EQ(run->phases[4].duration, Millis(1.5));
    EXPECT_EQ(std::ranges::count(run->phases, MaybeMillis(), &Phase::duration), 49);
}

TEST(GraalGraphs, KeepWhatCameBeforeACut) {
    const std::string bytes = sampleText(totalDump);
    const std::vector<std::string> whole = sizesOf(sampleRun(totalDump), 27);
    for (std::size_t size = 100'001; size < bytes.size(); size += 99'991) {
        const RunPtr run = runOf(std::string_view(bytes).substr(0, size));
        const std::vector<std::string> sizes = sizesOf(*run, 27);
        ASSERT_FALSE(sizes.empty());
        EXPECT_TRUE(std::equal(sizes.begin(), sizes.end(), whole.begin()));
        EXPECT_THAT(diagnosticsOf(*run), testing::ElementsAre("The graph dump is cut off"));
    }
}

TEST(GraalGraphs, LeaveOutTheGraphsOfCalleesAndProperties) {
    DumpWriter dump(8);
    dump.open("7%:p.A.f(int)").open("callee").graph("After phase Inner", 9).close().graph("After phase First", 2);
    dump.title("After phase Second").number(0xFFFF, 2).number(1, 4).null().number(8, 1).number(0, 2).nodes(5).nodes(3);
    const RunPtr run = dump.close().load();
    EXPECT_THAT(sizesOf(*run, 7), testing::ElementsAre("First:2", "Second:3"));
    EXPECT_TRUE(run->compilations[0].osr);
}

TEST(GraalGraphs, AreCheckpointsAtTheLowestDumpLevel) {
    const RunPtr run =
        DumpWriter(6).open("7:p.A.f(int)").graph("After parsing", 3).graph("After high tier", 2).close().load();
    EXPECT_THAT(sizesOf(*run, 7), testing::ElementsAre("After parsing:3", "After high tier:2"));
    EXPECT_EQ(run->compilations[0].phaseSource, PhaseSource::Checkpoints);
}

TEST(GraalGraphs, SayWhatIsWrongWithThem) {
    const auto firstDiagnostic = [](const DumpWriter& dump) { return diagnosticsOf(*dump.load()).at(0); };
    EXPECT_THAT(firstDiagnostic(DumpWriter(7)), testing::HasSubstr("no graph after a phase"));
    EXPECT_THAT(firstDiagnostic(DumpWriter(4)), testing::HasSubstr("known versions"));
    EXPECT_THAT(firstDiagnostic(DumpWriter(7).number(1, 1).number(0, 4).number(0x7FFFFFFF, 4)),
                testing::HasSubstr("cut off"));
    EXPECT_THAT(firstDiagnostic(DumpWriter(7).title("t").number(0, 2).number(-5, 4)), testing::HasSubstr("negative"));

    DumpWriter nested(7);
    nested.number(0, 1);
    for (int level = 0; level <= 1000; ++level) {
        nested.constant(2);
    }
    EXPECT_THAT([&] { nested.load(); }, testing::ThrowsMessage<Error>(testing::HasSubstr("limit")));
}

} // namespace
} // namespace jitlens::test
