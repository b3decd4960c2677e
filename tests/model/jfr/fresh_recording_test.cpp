#include "support/support.h"
#include "support/workloads.h"

#include <jitlens/model/vm_flags.h>

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

// A recording made now by the JDK on the PATH, against what that JDK's own tool reads in it.
namespace jitlens::test {
namespace {

using Lines = std::multiset<std::string>;

class FreshRecording : public testing::Test {
protected:
    struct Recorded {
        Recorded() {
            const std::string settings = (sourceFolder() / "resources/jitlens.jfc").string();
            const ProcessResult java = runProcess(
                "java",
                {"-Xbatch", "-Xmn8m", "-XX:+UseG1GC", "-XX:+UnlockDiagnosticVMOptions", "-XX:+LogCompilation",
                 "-XX:LogFile=run.log", "-XX:StartFlightRecording=filename=run.jfr,settings=" + settings,
                 "-Dsecret=hunter2", "-cp", workloadClassPath("Tour"), "Tour"},
                {}, folder.path());
            EXPECT_EQ(java.status, 0) << java.err;
            const ProcessResult printed = runProcess(
                "jfr", {"print", "--json", "--stack-depth", "1", "--events",
                        "Compilation,CompilerPhase,CompilerInlining,Deoptimization,ExecutionSample,GCPhasePause",
                        (folder / "run.jfr").string()});
            const QJsonDocument document = QJsonDocument::fromJson(QByteArray::fromStdString(printed.out));
            for (const auto& event : document["recording"]["events"].toArray()) {
                events[event.toObject()["type"].toString()].push_back(event.toObject()["values"]);
            }
            run = loadRuns(folder / "run.jfr").at(0).run;
        }

        TempFolder folder;
        std::map<QString, std::vector<QJsonValue>> events;
        RunPtr run;
    };

    static Recorded& recorded() {
        static Recorded once;
        return once;
    }
    static const jitlens::Run& run() { return *recorded().run; }

    /// Leaves out the events of compilations that the recording does not hold whole.
    static Lines printed(const QString& type, const std::function<std::string(const QJsonValue&)>& describe) {
        std::set<int> whole;
        for (const QJsonValue& event : recorded().events["jdk.Compilation"]) {
            whole.insert(event["compileId"].toInt());
        }
        Lines lines;
        for (const QJsonValue& event : recorded().events[type]) {
            if (!type.startsWith("jdk.Compiler") || whole.contains(event["compileId"].toInt())) {
                lines.insert(describe(event));
            }
        }
        EXPECT_FALSE(lines.empty()) << type.toStdString();
        return lines;
    }

    static std::string textOf(const QJsonValue& value) { return value.toString().toStdString(); }
    static std::string memberOf(const QJsonValue& method) {
        return textOf(method["name"]) + textOf(method["descriptor"]);
    }
    static std::string memberOf(MethodId id) {
        const Method& method = run().methods[id];
        return std::string(run().strings[method.name]).append(run().strings[method.descriptor]);
    }
    static int idOf(CompilationId id) { return *run().compilations[id].compileId; }
    /// From "PT0.000333517S".
    static double millisOf(const QJsonValue& duration) {
        return duration.toString().mid(2).chopped(1).toDouble() * 1000;
    }
};

TEST_F(FreshRecording, HasTheCompilations) {
    Lines ours;
    for (const Compilation& row : run().compilations) {
        ours.insert(absl::StrFormat("%d %s %d %d %d %d", *row.compileId, memberOf(row.method),
                                    static_cast<int>(row.tier), row.osr, row.outcome == Outcome::Installed,
                                    row.codeBytes.valueOr(0)));
    }
    EXPECT_EQ(ours, printed("jdk.Compilation", [](const QJsonValue& event) {
                  return absl::StrFormat("%d %s %d %d %d %d", event["compileId"].toInt(), memberOf(event["method"]),
                                         event["compileLevel"].toInt(), event["isOsr"].toBool(),
                                         event["succeded"].toBool(), event["codeSize"].toInt());
              }));
    for (const QJsonValue& event : recorded().events["jdk.Compilation"]) {
        const Compilation& row = run().compilations[compilationOf(run(), event["compileId"].toInt())];
        EXPECT_NEAR((*row.duration).count(), millisOf(event["duration"]), 1e-3);
    }
    EXPECT_THAT(diagnosticsOf(run()), testing::IsEmpty());
}

TEST_F(FreshRecording, HasThePhases) {
    Lines ours;
    for (const Phase& phase : run().phases) {
        ours.insert(absl::StrFormat("%d %s", idOf(phase.compilation), run().strings[phase.name]));
    }
    EXPECT_EQ(ours, printed("jdk.CompilerPhase", [](const QJsonValue& event) {
                  return absl::StrFormat("%d %s", event["compileId"].toInt(), textOf(event["phase"]));
              }));
}

TEST_F(FreshRecording, HasTheInliningDecisions) {
    Lines ours;
    for (const CallSite& site : run().callSites) {
        const MethodId frame =
            site.parent ? run().callSites[site.parent].callee : run().compilations[site.compilation].method;
        ours.insert(absl::StrFormat("%d %s@%d %s %s", idOf(site.compilation), memberOf(frame), *site.bci,
                                    memberOf(site.callee), run().strings[site.reason]));
    }
    const Lines theirs = printed("jdk.CompilerInlining", [](const QJsonValue& event) {
        return absl::StrFormat("%d %s@%d %s %s", event["compileId"].toInt(), memberOf(event["caller"]),
                               event["bci"].toInt(), memberOf(event["callee"]), textOf(event["message"]));
    });
    // Only the last attempt of a compilation that started again is kept.
    if (std::ranges::any_of(run().compilations, [](const Compilation& row) { return row.retries > 0; })) {
        EXPECT_TRUE(std::ranges::includes(theirs, ours));
    } else {
        EXPECT_EQ(ours, theirs);
    }
}

TEST_F(FreshRecording, HasTheTraps) {
    Lines ours;
    for (const Trap& trap : run().traps) {
        ours.insert(absl::StrFormat("%d %s@%d %s %s", *trap.compileId, memberOf(trap.method), *trap.bci,
                                    run().strings[trap.reason], run().strings[trap.action]));
    }
    EXPECT_EQ(ours, printed("jdk.Deoptimization", [](const QJsonValue& event) {
                  return absl::StrFormat("%d %s@%d %s %s", event["compileId"].toInt(), memberOf(event["method"]),
                                         event["bci"].toInt(), textOf(event["reason"]), textOf(event["action"]));
              }));
}

TEST_F(FreshRecording, HasTheSamplesAndPauses) {
    Lines samples;
    for (const MethodId id : run().methods.ids()) {
        for (int i = 0; i < run().methods[id].samples.valueOr(0); ++i) {
            samples.insert(memberOf(id));
        }
    }
    EXPECT_EQ(samples, printed("jdk.ExecutionSample", [](const QJsonValue& event) {
                  return memberOf(event["stackTrace"]["frames"][0]["method"]);
              }));
    Lines pauses;
    for (const Pause& pause : run().pauses) {
        pauses.insert(std::to_string(*pause.gcId));
    }
    EXPECT_EQ(pauses, printed("jdk.GCPhasePause",
                              [](const QJsonValue& event) { return std::to_string(event["gcId"].toInt()); }));
}

TEST_F(FreshRecording, KeepsNothingPrivate) {
    EXPECT_EQ(run().strings[run().vm.mainClass], "Tour");
    EXPECT_EQ(flagValue(run(), "UseG1GC"), "true");
    EXPECT_THAT(dumpOf(run()), testing::Not(testing::HasSubstr("hunter2")));
    EXPECT_THAT(dumpOf(run()), testing::Not(testing::HasSubstr(sourceFolder().string())));
}

TEST_F(FreshRecording, AddsPhaseTimesToTheLogOfTheSameProcess) {
    const RunPtr log = loadRuns(recorded().folder / "run.log").at(0).run;
    const std::vector<LabelledRun> runs = loadRuns(recorded().folder.path());
    ASSERT_EQ(runs.size(), 1U);
    const jitlens::Run& joined = *runs[0].run;
    for (const std::string_view total : {"compilations", "traps", "inlined_calls"}) {
        EXPECT_EQ(totalOf(joined, total), totalOf(*log, total)) << total;
    }
    for (const Compilation& row : run().compilations) {
        const Compilation& logged = log->compilations[compilationOf(*log, *row.compileId)];
        EXPECT_NEAR((*row.start).count(), (*logged.start).count(), 250) << "the clocks of the two differ";
        EXPECT_GE(joined.compilations[compilationOf(joined, *row.compileId)].phases.size(), row.phases.size());
    }
}

} // namespace
} // namespace jitlens::test
