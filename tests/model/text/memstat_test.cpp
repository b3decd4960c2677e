#include "support/support.h"

#include <jitlens/model/method_names.h>

#include <absl/strings/str_format.h>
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
