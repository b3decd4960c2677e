#include "readers/hotspot/process_log.h"

#include "readers/lines/quick_text.h"

#include <jitlens/model/query.h>
#include <jitlens/model/vm_flags.h>

#include <algorithm>

namespace jitlens::hotspot {
namespace {

/// The JVM leaves out `level` where it is the run's highest.
void settleTiers(ProcessLog& log) {
    Run& run = log.run();
    const int stopLevel = std::clamp(parseInteger(flagValue(run, "TieredStopAtLevel").value_or("")).valueOr(4), 1, 4);
    for (const CompilationId id : run.compilations.ids()) {
        Compilation& each = run.compilations[id];
        const ProcessLog::Seen& seen = log.seen[id.index()];
        if (each.outcome == Outcome::Wrapper) {
            continue;
        }
        if (each.tier == Tier::Unknown && !seen.task && !seen.nmethod) {
            each.tier = seen.queuedTier;
        }
        if (each.tier == Tier::Unknown) {
            const bool onlyC1 = each.compiler == Compiler::C1 && stopLevel == 4; // a client VM, or quick-only mode
            each.tier = onlyC1                         ? Tier::C1Plain
                        : each.compiler > Compiler::C1 ? Tier::Optimised
                                                       : static_cast<Tier>(stopLevel);
        }
        if (each.compiler == Compiler::Unknown && each.tier != Tier::Optimised) {
            each.compiler = Compiler::C1;
        }
    }
}

void addParseOnlyPhases(ProcessLog& log) {
    for (const Phase& phase : log.parseOnlyPhases) {
        PhaseSource& source = log.run().compilations[phase.compilation].phaseSource;
        if (source == PhaseSource::None) {
            source = PhaseSource::ParseOnly;
            log.run().phases.push_back(phase);
        }
    }
}

/// Code is replaced at the moment that newer code of its method is installed.
void inferReplacements(ProcessLog& log) {
    constexpr double nearbyMs = 250;
    Run& run = log.run();
    using Installed = std::tuple<std::uint32_t, double, std::uint32_t>;
    std::vector<Installed> installs;
    for (const CompilationId id : log.unexplained.empty() ? IdRange<Compilation>() : run.compilations.ids()) {
        if (const Compilation& each = run.compilations[id]; each.installed) {
            installs.emplace_back(each.method.index(), (*each.installed).count(), id.index());
        }
    }
    std::ranges::sort(installs);
    for (const ProcessLog::Unexplained& unexplained : log.unexplained) {
        Invalidation& invalidation = run.invalidations[unexplained.invalidation];
        if (!invalidation.compilation || !invalidation.at) {
            continue;
        }
        const Compilation& old = run.compilations[invalidation.compilation];
        const double at = (*invalidation.at).count();
        const Installed itself(old.method.index(), old.installed.valueOr({}).count(), invalidation.compilation.index());
        const auto newer =
            std::ranges::upper_bound(installs, std::max(itself, Installed(old.method.index(), at - nearbyMs, 0)));
        const bool replaced = newer != installs.end() && std::get<0>(*newer) == old.method.index() &&
                              std::get<1>(*newer) <= at + nearbyMs;
        if (replaced && (unexplained.byCompilerThread || invalidation.cause == RetireCause::Unknown)) {
            invalidation.cause = RetireCause::Replaced;
            invalidation.detail = {};
        }
        invalidation.inferred = invalidation.cause != RetireCause::Unknown;
    }
}

void noteWhatIsMissing(ProcessLog& log) {
    RunBuilder& builder = log.builder;
    const bool empty = log.run().compilations.empty();
    builder.setRecorded({Recorded::Compilations});
    if (log.hasTasks || empty) {
        builder.setRecorded({Recorded::Failures, Recorded::StaleTasks, Recorded::Inlining, Recorded::Annotations});
    }
    if (!log.mainLog) {
        builder.diagnose(
            SourceId(0),
            "this is a compiler thread's file without its main log, which holds the traps and invalidations");
        return;
    }
    builder.setRecorded({Recorded::Nmethods, Recorded::Traps, Recorded::Invalidations});
    if (!log.ended) {
        builder.diagnose(log.mainLog,
                         lostPart("the log ends early: the JVM is still running or was killed, or the file was cut"));
        if (std::ranges::any_of(log.threadFiles,
                                [&log](const auto& file) { return !log.threadsRead.contains(file.first); })) {
            builder.diagnose(log.mainLog,
                             "compile times and inlining are missing for some compiler threads: put their "
                             "hs_c<thread>_pid<pid>.log files from the JVM's temporary folder beside the log");
        }
    }
    if (empty) {
        builder.diagnose(log.mainLog, "the log holds no compilation: logging was off, or nothing was compiled", {},
                         logCompilationFlags);
    }
}

} // namespace

Compiler compilerNamed(std::string_view name) {
    const auto startsWith = [name](std::string_view lower, std::string_view upper) {
        return name.starts_with(lower) || name.starts_with(upper);
    };
    return startsWith("c1", "C1")         ? Compiler::C1
           : startsWith("c2", "C2")       ? Compiler::C2
           : startsWith("jvmci", "JVMCI") ? Compiler::Graal
                                          : Compiler::Unknown;
}

CompilationId ProcessLog::compilation(std::int32_t compileId, bool osr) {
    const std::size_t known = run().compilations.size();
    CompilationId id = builder.compilation(compileId);
    if (id.index() < seen.size() && seen[id.index()].kind && run().compilations[id].osr != osr) {
        CompilationId& second = secondOfId[compileId];
        id = second = second ? second : run().compilations.add({.compileId = compileId});
    }
    seen.resize(run().compilations.size());
    seen[id.index()].kind = true;
    Compilation& found = run().compilations[id];
    found.osr = osr;
    found.outcome = id.index() == known ? Outcome::Queued : found.outcome;
    return id;
}

CompilationId ProcessLog::findCompilation(std::int32_t compileId, bool osr) const {
    const CompilationId first = builder.findCompilation(compileId);
    const auto second = secondOfId.find(compileId);
    return second != secondOfId.end() && builder.run().compilations[first].osr != osr ? second->second : first;
}

MethodId ProcessLog::method(std::string_view text, MaybeInt bytecodeBytes) {
    std::string decoded = decodeName(text);
    // The name between them may hold spaces itself.
    const std::size_t first = decoded.find(' ');
    const std::size_t last = findLast(decoded, ' ');
    if (first == last) {
        return {};
    }
    std::ranges::replace(std::span(decoded).subspan(last), '.', '/'); // before a hidden class's address
    text = decoded;
    return builder.method({.holder = builder.string(dottedClassName(text.substr(0, first))),
                           .name = builder.string(text.substr(first + 1, last - first - 1)),
                           .descriptor = builder.string(text.substr(last + 1)),
                           .bytecodeBytes = bytecodeBytes});
}

MethodId ProcessLog::method(const TagScanner& tag) {
    const std::string_view text = tag.text("method");
    const MaybeInt bytes = tag.integer("bytes");
    if (!bytes) { // a later event may give them
        return method(text, bytes);
    }
    MethodId& known = methodsOfEvents[fingerprintOf(text)];
    return known ? known : known = method(text, bytes);
}

RunPart ProcessLog::finish() && {
    seen.resize(run().compilations.size());
    settleTiers(*this);
    addParseOnlyPhases(*this);
    inferReplacements(*this);
    noteWhatIsMissing(*this);
    const bool onlyThreads = !mainLog;
    return {.run = builder.take(),
            .kind = onlyThreads ? "HotSpot thread files" : "HotSpot log",
            .detail = detail::compilationLog - (onlyThreads ? 1 : 0),
            .joinsParentFolder = onlyThreads};
}

} // namespace jitlens::hotspot
