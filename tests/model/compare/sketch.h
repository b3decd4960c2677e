#pragma once

#include "core/run_builder.h"

#include <jitlens/model/compare.h>

namespace jitlens::test {

/// A small run of one hot method, A.hot, for the cases that no recording shows on demand.
class Sketch {
public:
    struct Call {
        Verdict verdict = Verdict::Inlined;
        std::string_view reason = "inline (hot)";
        std::int32_t bytes = 20;
        std::int32_t bci = 1;
        std::vector<std::int32_t> profile; ///< all calls, then those on the two receivers
    };

    explicit Sketch(std::string_view arguments = {}, std::int32_t hotBytes = 50) {
        m_source = m_builder.source({.name = "sketch"}, "test");
        m_builder.setRecorded({Recorded::Compilations, Recorded::Nmethods, Recorded::Failures, Recorded::Traps,
                               Recorded::Invalidations, Recorded::Inlining});
        m_builder.setJvmArguments(arguments);
        run().vm.name = m_builder.string("OpenJDK 64-Bit Server VM");
        run().vm.version = m_builder.string("17.0.15+6");
        m_hot = m_builder.method("A", "hot", "()V");
        run().methods[m_hot].bytecodeBytes = hotBytes;
        // Something that every sketch has in common.
        const MethodId steady = m_builder.method("A", "steady", "()V");
        const MethodId callee = m_builder.method("A", "same", "()V");
        run().callSites.add({.compilation = addCode(steady, Tier::Optimised),
                             .caller = steady,
                             .callee = callee,
                             .declared = callee,
                             .bci = 0,
                             .verdict = Verdict::Inlined});
    }

    Sketch& compiled(Tier tier = Tier::Optimised, std::int32_t codeBytes = 100) {
        m_last = addCode(m_hot, tier);
        run().compilations[m_last].codeBytes = codeBytes;
        return *this;
    }
    Sketch& failed(std::string_view reason) {
        compiled();
        run().compilations[m_last].outcome = Outcome::Failed;
        run().compilations[m_last].failure = m_builder.string(reason);
        return *this;
    }
    Sketch& diagnosed(Remark remark) {
        m_builder.diagnose(m_source, remark);
        return *this;
    }
    /// Of B.callee, in the last compilation.
    Sketch& calls(const Call& call) {
        const MethodId callee = m_builder.method("B", "callee", "()V");
        run().methods[callee].bytecodeBytes = call.bytes;
        ProfileId profile;
        if (!call.profile.empty()) {
            profile = run().profiles.add(
                {call.profile[0], m_builder.string("B"), call.profile[1], m_builder.string("C"), call.profile[2]});
        }
        run().callSites.add({.compilation = m_last,
                             .caller = m_hot,
                             .callee = callee,
                             .declared = callee,
                             .reason = m_builder.string(call.reason),
                             .bci = call.bci,
                             .count = 9000,
                             .calleeBytes = call.bytes,
                             .profile = profile,
                             .verdict = call.verdict});
        return *this;
    }
    Sketch& deoptimised(int times) {
        for (int i = 0; i < times; ++i) {
            compiled();
            const MaybeInt id = run().compilations[m_last].compileId;
            const TrapId trap = run().traps.add({.compileId = id,
                                                 .compilation = m_last,
                                                 .at = Millis(i),
                                                 .reason = m_builder.string("unstable_if"),
                                                 .action = m_builder.string("reinterpret"),
                                                 .method = m_hot,
                                                 .bci = i});
            run().invalidations.add(
                {.compileId = id, .compilation = m_last, .at = Millis(i), .trap = trap, .cause = RetireCause::Trap});
        }
        return compiled();
    }

    operator RunPtr() const {
        Run copy = m_builder.run();
        finishRun(copy);
        return std::make_shared<const Run>(std::move(copy));
    }

private:
    Run& run() { return m_builder.run(); }
    CompilationId addCode(MethodId method, Tier tier) {
        const CompilationId id = m_builder.compilation(++m_compileId);
        Compilation& code = run().compilations[id];
        code.method = method;
        code.tier = tier;
        code.compiler = tier == Tier::Optimised ? Compiler::C2 : Compiler::C1;
        return id;
    }

    RunBuilder m_builder;
    SourceId m_source;
    MethodId m_hot;
    CompilationId m_last;
    std::int32_t m_compileId = 0;
};

inline Comparison compared(const std::vector<RunPtr>& base, const std::vector<RunPtr>& next) {
    std::vector<LabelledRun> runs;
    for (const auto* side : {&base, &next}) {
        for (const RunPtr& run : *side) {
            runs.push_back({run, "run " + std::to_string(runs.size()), side == &base ? RunGroup::Base : RunGroup::New});
        }
    }
    return compareRuns(runs);
}

/// "worse megamorphic" for each change, then "unstable call" for each unstable one.
inline std::vector<std::string> verdictsOf(const Comparison& comparison) {
    std::vector<std::string> verdicts;
    verdicts.reserve(comparison.changes.size() + comparison.unstable.size());
    for (const Change& change : comparison.changes) {
        verdicts.push_back(std::string(nameOf(change.direction)) + " " + std::string(nameOf(change.kind)));
    }
    for (const Change& change : comparison.unstable) {
        verdicts.push_back("unstable " + std::string(nameOf(change.kind)));
    }
    return verdicts;
}

} // namespace jitlens::test
