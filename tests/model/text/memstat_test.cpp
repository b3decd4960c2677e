#include "support/support.h"

#include <jitlens/model/method_names.h>

#include <absl/strings/str_format.h>
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::ElementsAre;

std::vector<std::string> timelineOf(const std::string& rows) {
    const RunPtr run = runOf("c2 (7) (ok) Arena usage A::a((I)I): Total Usage: 610408 \n"
                             "    --- Allocation timelime by phase ---\n"
                             "        Phase seq. number                             Bytes                  Nodes\n" +
                             rows + "    ---\n");
    std::vector<std::string> lines;
    for (const Phase& phase : run->phases) {
        lines.push_back(absl::StrFormat("%d %s %d..%d", phase.depth, run->strings[phase.name],
                                        phase.startLive.valueOr(-1), phase.endLive.valueOr(-1)));
    }
    return lines;
}

TEST(MemStat, FoldsContinuationsAndKeepsChangesBetweenPhases) {
    EXPECT_THAT(
        timelineOf("        >0                (outside)    102120 (+102120)       3 (+3) \n"
                   "         >1                   parse    298488 (+196368)     204 (+201) \n"
                   "        <0 (cont.)        (outside)    298488 (+0)          226 (+22) \n"
                   "         >2                  output    298488 (+0)          228 (+2) \n"
                   "the program prints something\n"
                   "          >3       shorten branches    298488 (+0)          192 (-36)  significant temporary "
                   "peak: 5000000 (+4701512)\n"
                   "         <2 (cont.)          output    298488 (+0)          187 (-5) \n"
                   "        <0 (cont.)        (outside)     32728 (-372176)       0 (-187) \n"),
        ElementsAre("0 parse 3..204", "0 (between phases) 204..226", "0 output 226..187",
                    "1 shorten branches 228..192"));
}

TEST(MemStat, NamesAParentWhoseStartWasLost) {
    EXPECT_THAT(timelineOf("                 (41 older entries lost)\n"
                           "          >30             idealLoop    298488 (+0)          900 (+100) \n"
                           "         <2 (cont.)       optimizer    298488 (+0)          890 (-10) \n"
                           "         >31                matcher    298488 (+0)          700 (-190) \n"),
                ElementsAre("0 (earlier phases, not logged) -1..800", "0 optimizer 800..890", "1 idealLoop 800..900",
                            "0 matcher 890..700"));
}

TEST(MemStat, KeepsAPhaseThatHasNoName) {
    EXPECT_THAT(timelineOf("         >5                            2295256 (+32768)     2317 (-5) \n"),
                ElementsAre("0 (unnamed) 2322..2317"));
}

TEST(MemStat, TextBeforeEachLineChangesNothing) {
    const std::string clean = sampleText("text/memstat-stdout-jdk25.txt.zst");
    const std::vector<std::vector<std::string_view>> margins = {
        {"[java] "},
        {"> "},
        {"09:15:42  "},
        {"Nov  9 host app[7]: ", "Nov 10 host app[1234]: ", "Nov 10 h a[7]: "},
        {"  0.42%    0.31%  ", "                  ", " 11.00%           "}};
    for (const auto& margin : margins) {
        std::string text;
        std::size_t number = 0;
        for (const absl::string_view line : absl::StrSplit(clean, '\n')) {
            text.append(margin[number++ % margin.size()]).append(line.data(), line.size()).append("\n");
        }
        EXPECT_TRUE(dumpOf(*runOf(text)) == dumpOf(*runOf(clean))) << margin.front();
    }
}

TEST(MemStat, SaysThatRowsAreLost) {
    const std::string clean = sampleText("text/memstat-stdout-jdk25.txt.zst");
    EXPECT_THAT(diagnosticsOf(*runOf(clean)), testing::IsEmpty());
    for (const char* spoilt : {"294 (+291)", "Phase seq."}) {
        EXPECT_THAT(diagnosticsOf(*runOf(replaced(clean, spoilt, "?"))), ElementsAre(testing::HasSubstr("MemStat")));
    }
}

TEST(MemStat, PhasesOfARealRunFollowEachOther) {
    const jitlens::Run& run = sampleRun("text/memstat-stdout-jdk25.txt.zst");
    int timelines = 0;
    for (const Compilation& row : run.compilations) {
        EXPECT_GT(row.memoryBytes, 0);
        EXPECT_THAT(std::string(run.index<MethodNames>().full(row.method)), testing::MatchesRegex("Tour.*\\(.*\\)"));
        EXPECT_EQ(row.phaseSource == PhaseSource::Nodes, row.compiler == Compiler::C2);
        MaybeInt live;
        for (const PhaseId id : row.phases) {
            if (const Phase& phase = run.phases[id]; phase.depth == 0) {
                EXPECT_TRUE(!live || phase.startLive == live);
                live = phase.endLive;
                EXPECT_GT(live, 0);
            }
        }
        timelines += live ? 1 : 0;
    }
    EXPECT_EQ(timelines, 13);
}

} // namespace
} // namespace jitlens::test
